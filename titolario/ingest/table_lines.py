"""The lines of a table of any length."""

import io
from collections.abc import Iterator
from typing import IO, Any

from titolario.errors import InputError
from titolario.ingest import limits
from titolario.ingest.items import decode

TOO_LONG = f"longer than the limit of {limits.ROW_CHARACTERS // limits.MB} MB"


def decoded_lines(stream: IO[bytes]) -> Iterator[str]:
    """Decode a stream by the encoding of its first lines. Rows with bytes outside it are refused later."""
    head = stream.read(limits.MB) + stream.readline(limits.ROW_CHARACTERS)
    _, encoding = decode(head[: (head.rfind(b"\n") + 1) & ~1] or head)  # an even length, for UTF-16
    text = io.TextIOWrapper(
        io.BufferedReader(_Resumed(head, stream)), encoding, errors="surrogateescape", newline=""
    )
    try:
        line = text.readline(limits.ROW_CHARACTERS).removeprefix("\ufeff")
        while line:
            if len(line) >= limits.ROW_CHARACTERS:
                raise InputError(f"a line is {TOO_LONG}")
            yield line
            line = text.readline(limits.ROW_CHARACTERS)
    except UnicodeError as error:
        raise InputError(f"is not valid {encoding}: save it as UTF-8") from error


class _Resumed(io.RawIOBase):
    """A stream with its first bytes put back."""

    def __init__(self, head: bytes, rest: Any) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto(buffer)
