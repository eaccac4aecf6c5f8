"""Sizes past which an input is refused. For scale: the Codice penale is 4 MB of XML."""

from typing import IO

from titolario.errors import InputError

MB = 1 << 20
FILE_BYTES = 256 * MB  # of anything that is read whole; JSONL and CSV are streamed, and may be longer
ACT_BYTES = 64 * MB  # of XML, Markdown or text
LINES = 500_000
XML_TAGS = 4_000_000  # with the entities; each takes over 100 bytes once parsed
ROW_CHARACTERS = 64 * MB
JSON_VALUES = 5_000_000  # lists and objects in a JSON file, which is read whole
FRONT_MATTER_CHARACTERS = MB
ID_CHARACTERS = 500
NESTING = 5  # archives and compressed files inside one another
SIGNATURES = 8  # envelopes around one document
ZIP_MEMBERS = 1_000_000  # a tar is streamed, and may hold more
TAR_HEADER_BYTES = 1 << 16
EXPANSION = 300  # what an archive unpacks to, as a multiple of its size; FILE_BYTES is always allowed


def read_whole(stream: IO[bytes], limit: int = FILE_BYTES) -> bytes:
    chunks = []
    size = 0
    while chunk := stream.read(MB):
        size += len(chunk)
        if size > limit:
            raise InputError(f"is larger than the limit of {limit // MB} MB for one file of its kind")
        chunks.append(chunk)
    return b"".join(chunks)


def split_lines(text: str) -> list[str]:
    if text.count("\n") > LINES:
        raise InputError(f"has more than the limit of {LINES:,} lines for one act")
    return text.split("\n")


class ExpansionError(InputError):
    """Ends the whole archive, not just the member that was being read."""


class Allowance:
    """The bytes that one file on disk may still unpack to."""

    def __init__(self, size: int) -> None:
        self._left = max(FILE_BYTES, EXPANSION * size)

    def check(self, size: int) -> None:
        if size > self._left:
            raise ExpansionError(f"unpacks to more than the limit of {EXPANSION} times its size")

    def spend(self, size: int) -> None:
        self.check(size)
        self._left -= size
