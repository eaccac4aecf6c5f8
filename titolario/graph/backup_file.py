"""A backup's bytes: a line with the format, MessagePack frames compressed with Zstandard, and a SHA-256."""

import hashlib
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import IO, Any

import msgpack
import pyarrow
from neo4j import spatial, time

from titolario.errors import InputError, StoreError

FORMAT = 1
NODES, RELATIONSHIPS, SUMMARY = "nodes", "relationships", "summary"

_FIRST_LINE = re.compile(rb"Titolario backup (\d{1,6})\n")
_DIGEST_BYTES = 32
_FRAME_BYTES = 4 << 20
_LARGEST_FRAME = 1 << 30
_DATE, _TIME, _DATE_TIME, _DURATION, _POINT = range(5)
_DAMAGED = "is damaged or cut short: its checksum does not match"


class BackupWriter:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._digest = hashlib.sha256()
        self._packer = msgpack.Packer(default=_encode, strict_types=True)
        self._pending = {kind: bytearray() for kind in (NODES, RELATIONSHIPS, SUMMARY)}
        self._write(b"Titolario backup %d\n" % FORMAT)

    def add(self, kind: str, row: Any) -> None:
        self._pending[kind] += self._packer.pack(row)
        if len(self._pending[kind]) >= _FRAME_BYTES:
            self._flush(kind)

    def finish(self) -> str:
        """The checksum."""
        for kind in self._pending:
            self._flush(kind)
        self._stream.write(self._digest.digest())
        return self._digest.hexdigest()

    def _flush(self, kind: str) -> None:
        if data := self._pending[kind]:
            self._write(msgpack.packb([kind, len(data), pyarrow.compress(data, "zstd", asbytes=True)]))
            self._pending[kind] = bytearray()

    def _write(self, data: bytes) -> None:
        self._digest.update(data)
        self._stream.write(data)


class BackupReader:
    """Checks the whole file first. Its errors give the cause, and the caller adds the name."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        first = _FIRST_LINE.fullmatch(stream.readline(64))
        if not first:
            raise InputError("is not a backup: `titolario backup` writes one")
        if int(first[1]) > FORMAT:
            raise InputError(f"has format {int(first[1])}, newer than {FORMAT}: upgrade Titolario")
        self._start = first.end()
        self.size = stream.seek(0, os.SEEK_END)
        self._end = self.size - _DIGEST_BYTES
        stream.seek(0)
        digest = hashlib.sha256()
        while chunk := stream.read(max(0, min(_FRAME_BYTES, self._end - stream.tell()))):
            digest.update(chunk)
        if stream.read() != digest.digest():
            raise InputError(_DAMAGED)
        self.checksum = digest.hexdigest()

    def frames(self, kind: str) -> Iterator[Iterator[Any]]:
        """The rows of that kind, a few megabytes at a time."""
        self._stream.seek(self._start)
        frames = msgpack.Unpacker(self._stream, max_buffer_size=_LARGEST_FRAME)
        while self._start + frames.tell() < self._end:
            found, size, data = frames.unpack()
            if size > _LARGEST_FRAME:
                raise InputError(f"holds a value larger than the limit of {_LARGEST_FRAME >> 30} GB")
            if found == kind:
                rows = msgpack.Unpacker(ext_hook=_decode, max_buffer_size=_LARGEST_FRAME)
                rows.feed(pyarrow.decompress(data, size, "zstd"))
                yield rows


def _encode(value: Any) -> msgpack.ExtType:
    parts: list[Any]
    match value:
        case time.Date():
            code, parts = _DATE, list(value.year_month_day)
        case time.Time():
            code, parts = _TIME, [value.iso_format()]
        case time.DateTime():
            code, parts = _DATE_TIME, [value.iso_format(), getattr(value.tzinfo, "zone", None)]
        case time.Duration():
            code, parts = _DURATION, [value.months, value.days, value.seconds, value.nanoseconds]
        case spatial.CartesianPoint() | spatial.WGS84Point():
            code, parts = _POINT, [isinstance(value, spatial.WGS84Point), *value]
        case _:
            raise StoreError(f"a property of type {type(value).__name__} cannot be backed up")
    return msgpack.ExtType(code, msgpack.packb(parts))


@lru_cache(maxsize=65536)
def _decode(code: int, data: bytes) -> Any:
    parts = msgpack.unpackb(data)
    if code == _DATE:
        return time.Date(*parts)
    if code == _TIME:
        return time.Time.from_iso_format(parts[0])
    if code == _DATE_TIME:
        import pytz  # the driver's own zones

        moment = time.DateTime.from_iso_format(parts[0])
        return moment.as_timezone(pytz.timezone(parts[1])) if parts[1] else moment
    if code == _DURATION:
        return time.Duration(**dict(zip(("months", "days", "seconds", "nanoseconds"), parts, strict=True)))
    return (spatial.WGS84Point if parts[0] else spatial.CartesianPoint)(parts[1:])
