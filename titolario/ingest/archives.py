"""The members of zip and tar archives, and compressed streams. Nothing is ever written to disk."""

import bz2
import copy
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any, Self

from titolario.errors import InputError
from titolario.ingest import limits

# A member's path, and what opens it.
Member = tuple[str, Callable[[], Any]]

DAMAGE = (
    EOFError,
    NotImplementedError,
    ValueError,
    OverflowError,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_SIP = 1 << 14  # zipfile unpacks all that it reads of an LZMA member at once
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DIRECTORY_BYTES_EACH = 250
_TAR_METADATA = (b"L", b"K", b"x", b"X", b"g")  # tarfile reads these long names and attributes whole


def decompressed(stream: Any, allowance: limits.Allowance) -> IO[bytes] | None:
    """What a gzip, bzip2 or xz stream holds; None for any other stream."""
    start = stream.peek(8)
    opener = next((opener for magic, opener in _DECOMPRESSORS.items() if start.startswith(magic)), None)
    return io.BufferedReader(_Metered(opener(stream), allowance), _SIP) if opener else None


def open_zip(stream: IO[bytes], allowance: limits.Allowance) -> zipfile.ZipFile:
    # ZipFile loads the whole directory before it can be asked how long that is.
    if end := zipfile._EndRecData(stream):  # type: ignore[attr-defined]
        members, directory_bytes = end[4:6]
        if max(members, directory_bytes // _DIRECTORY_BYTES_EACH) > limits.ZIP_MEMBERS:
            raise InputError(f"holds more than the limit of {limits.ZIP_MEMBERS:,} files for a zip: use tar")
    archive = zipfile.ZipFile(stream)
    allowance.spend(sum(member.file_size for member in archive.infolist()))
    return archive


def zip_members(archive: zipfile.ZipFile, allowance: limits.Allowance) -> list[Member]:
    named = ((_zip_name(member), member) for member in archive.infolist())
    return [(name, partial(_open, archive, member, allowance)) for name, member in named if name[-1:] != "/"]


def _zip_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            return name.encode("cp437").decode()
    return name


def _open(archive: zipfile.ZipFile, member: zipfile.ZipInfo, allowance: limits.Allowance) -> Any:
    if member.flag_bits & _ENCRYPTED:
        raise InputError("is protected by a password")
    if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return archive.open(member)
    if member.compress_type == zipfile.ZIP_LZMA:
        return io.BufferedReader(_Metered(archive.open(member), allowance))
    if member.compress_type != zipfile.ZIP_BZIP2:
        raise InputError("is packed in a way that cannot be read, such as Deflate64: unpack the zip first")
    # zipfile unpacks bzip2 with no bound on memory, so the member is given as the .bz2 file that it is.
    packed = copy.copy(member)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, member.compress_size
    del packed.CRC
    return archive.open(packed)


def tar_members(stream: IO[bytes], allowance: limits.Allowance) -> Iterator[Member]:
    """Links and devices are passed over."""
    with tarfile.open(fileobj=stream, mode="r|", tarinfo=_CheckedHeader) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]
            allowance.check(member.size)
            if member.issparse():  # its holes are not in the stream
                allowance.spend(member.size)
            if member.isfile():
                yield member.name.removeprefix("./"), partial(archive.extractfile, member)
    while stream.read(limits.MB):  # to the end, where the checksum of a compressed tar is compared
        pass


class _CheckedHeader(tarfile.TarInfo):
    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
        try:
            header = super().frombuf(buf, encoding, errors)
        except tarfile.HeaderError as error:
            if buf == bytes(tarfile.BLOCKSIZE):
                raise
            # tarfile would take a broken header for the end, and drop the rest in silence.
            raise tarfile.ReadError(error) from None
        if header.size < 0 or (header.type in _TAR_METADATA and header.size > limits.TAR_HEADER_BYTES):
            raise tarfile.ReadError("a header has an impossible size")
        return header


class _Metered(io.RawIOBase):
    """A decompressed stream that is charged to its file's allowance."""

    def __init__(self, stream: Any, allowance: limits.Allowance) -> None:
        self._stream = stream
        self._allowance = allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._stream.readinto(memoryview(buffer)[:_SIP])
        self._allowance.spend(size)
        return size
