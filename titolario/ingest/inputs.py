"""From paths to inputs: folders and archives are walked in memory, and nothing is extracted."""

import io
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import IO, Any, cast

from titolario.errors import InputError
from titolario.ingest import archives, formats, limits
from titolario.ingest.formats import PAGE_SUFFIXES, TEXT_SUFFIXES
from titolario.ingest.items import Bundle, File, Input, Row
from titolario.ingest.signatures import unwrap
from titolario.ingest.tables import read_table, starts_as_table
from titolario.model.documents import STORE_FOLDER, Failure

__all__ = ["PAGE_SUFFIXES", "TEXT_SUFFIXES", "Bundle", "File", "Input", "Row", "find_inputs"]

_NOT_A_DOCUMENT = re.compile(
    rf"(?:\.[^.].*|~\$.*|{STORE_FOLDER}|__macosx|thumbs\.db|desktop\.ini|_success"
    r"|_(?:common_)?metadata|icon\r|@eadir|\$recycle\.bin|system volume information|.*\Wzone\.identifier"
    r"|(?:readme|leggimi|licen[cs]e|copying|notice|changelog)(?:\.\w+)?)",
    re.IGNORECASE,
)
_INDEX = "_index.md"
_PART_OF_ACT = re.compile(r"(?:_index|art.*)\.md", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Entry:
    """A file on disk or inside an archive."""

    source: str
    open: Callable[[], Any]
    allowance: limits.Allowance | None = None  # shared by all that comes out of one file on disk
    depth: int = 0


def as_sources(given: Iterable[str | os.PathLike[str] | File]) -> list[Path | File]:
    """A File is one that was never on this disk, such as an upload."""
    return [source if isinstance(source, File) else Path(source) for source in given]


def find_inputs(paths: Sequence[Path | File]) -> Iterator[Input | Failure]:
    """Every document under the paths, lazily and in a stable order, and a Failure for what cannot be read."""
    for is_folder, group in groupby(paths, key=_is_folder):
        if is_folder:
            for folder in cast(Iterator[Path], group):
                yield from _or_failure(_folder(folder, set()), _printable(folder), "the folder")
        else:
            yield from _entries(_in_memory(it) if isinstance(it, File) else _on_disk(it) for it in group)


def _is_folder(path: Path | File) -> bool:
    return isinstance(path, Path) and os.path.isdir(path)  # noqa: PTH112, as Path.is_dir can raise


def _printable(path: Path | str) -> str:
    return os.fsencode(path).decode(errors="replace")


def _on_disk(path: Path) -> _Entry:
    return _Entry(_printable(path), partial(open, path, "rb"))


def _in_memory(file: File) -> _Entry:
    allowance = limits.Allowance(len(file.data))
    return _Entry(file.source, partial(_stream_of, file.data), allowance)


def _stream_of(data: bytes) -> IO[bytes]:
    return io.BufferedReader(io.BytesIO(data))


def _or_failure(items: Iterator[Input | Failure], source: str, what: str) -> Iterator[Input | Failure]:
    yield next(items, None) or Failure(source, f"{what} holds no documents")
    yield from items


def _is_skipped(name: str) -> bool:
    return any(_NOT_A_DOCUMENT.fullmatch(part) for part in name.split("/"))


def _folder(folder: Path, seen: set[Path]) -> Iterator[Input | Failure]:
    pending = [folder]
    while pending:
        folder = pending.pop()
        if folder.resolve() in seen:  # a link back to a folder above
            continue
        seen.add(folder.resolve())
        try:
            names = sorted(name for name in os.listdir(folder) if not _is_skipped(name))  # noqa: PTH208
            paths = {path: path.is_file() or not path.exists() for path in map(folder.joinpath, names)}
            files = [path for path, is_file in paths.items() if is_file]
            pending += (path for path in reversed(paths) if not paths[path] and path.is_dir())
        except OSError as error:
            yield Failure(_printable(folder), _cause(error))
        else:
            yield from _entries(map(_on_disk, files))


def _entries(entries: Iterable[_Entry]) -> Iterator[Input | Failure]:
    """Read each entry, holding back the files that may be the articles of one act."""
    held: dict[str, list[File]] = defaultdict(list)
    for entry in entries:
        for item in _guarded(entry):
            if isinstance(item, File) and _PART_OF_ACT.fullmatch(item.name):
                held[item.source.rpartition("/")[0] or "."].append(item)
            else:
                yield item
    for folder, files in held.items():
        index = next((file for file in files if file.name.lower() == _INDEX), None)
        others = [file for file in files if file.name.lower() != _INDEX]
        articles = {file.name: file for file in others if index or _names_its_act(file)}
        if index or articles:
            yield Bundle(folder, index, tuple(articles.values()))
        yield from (file for file in others if file.name not in articles)


def _names_its_act(file: File) -> bool:
    return b"\natto:" in file.data[:200]


def _guarded(entry: _Entry) -> Iterator[Input | Failure]:
    try:
        with entry.open() as stream:
            allowance = entry.allowance or limits.Allowance(os.fstat(stream.fileno()).st_size)
            yield from _contents(entry.source, stream, allowance, entry.depth)
    except (InputError, OSError, *archives.DAMAGE) as error:
        if isinstance(error, limits.ExpansionError) and entry.depth:
            raise
        yield Failure(entry.source, _cause(error))


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return f"the archive is damaged or cut short ({error})"


def _contents(source: str, stream: Any, allowance: limits.Allowance, depth: int) -> Iterator[Input | Failure]:
    if depth > limits.NESTING:
        raise InputError(f"archives are nested deeper than the limit of {limits.NESTING}")
    if unpacked := archives.decompressed(stream, allowance):
        yield from _contents(source, unpacked, allowance, depth + 1)
        return
    given = source.rpartition("/")[2]
    name = formats.inner_name(given)
    if ".p7m" in given[len(name) :].lower():
        stream = _stream_of(unwrap(limits.read_whole(stream)))
    start = stream.peek(formats.START_BYTES)
    if not start:
        raise InputError("the file is empty")
    suffix = formats.suffix_of(name, start)
    if suffix in formats.PLAIN_SUFFIXES and starts_as_table(start):
        suffix = ".tsv"
    if depth and suffix in (".zip", ".parquet"):  # these are read from their end
        stream = _stream_of(limits.read_whole(stream))
    if suffix == ".zip":
        yield from _or_failure(_zip(source, stream, allowance, depth + 1), source, "the archive")
    elif suffix in formats.TAR_SUFFIXES:
        members = _inside(source, archives.tar_members(stream, allowance), allowance, depth + 1)
        yield from _or_failure(members, source, "the archive")
    elif suffix in formats.TABLE_SUFFIXES:
        yield from _or_failure(read_table(source, suffix, stream), source, "the table")
    elif suffix in TEXT_SUFFIXES:
        yield File(source, limits.read_whole(stream, limits.ACT_BYTES))
    elif suffix in PAGE_SUFFIXES:
        yield File(source, limits.read_whole(stream))
    else:
        raise formats.unsupported(
            suffix, "use XML, Markdown, text, JSONL, CSV, Parquet, PDF or an image, or a zip or tar of them"
        )


def _zip(
    source: str, stream: IO[bytes], allowance: limits.Allowance, depth: int
) -> Iterator[Input | Failure]:
    with archives.open_zip(stream, allowance) as archive:
        members = sorted(archives.zip_members(archive, allowance), key=lambda it: it[0].rpartition("/"))
        for _, siblings in groupby(members, key=lambda member: member[0].rpartition("/")[0]):
            yield from _inside(source, siblings, allowance, depth)


def _inside(
    source: str, members: Iterable[archives.Member], allowance: limits.Allowance, depth: int
) -> Iterator[Input | Failure]:
    return _entries(
        _Entry(f"{source}/{_printable(name)}", opener, allowance, depth)
        for name, opener in members
        if not _is_skipped(name)
    )
