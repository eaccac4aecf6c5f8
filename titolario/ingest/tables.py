"""The records of JSON Lines, JSON, CSV and Parquet files."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any
from unicodedata import normalize

from titolario.errors import InputError
from titolario.ingest import formats, limits
from titolario.ingest.archives import DAMAGE, decompressed
from titolario.ingest.cells import cell_text
from titolario.ingest.items import Row, decode
from titolario.ingest.rows import (
    MissingColumnsError,
    Naming,
    Record,
    column_name,
    has_required_columns,
    to_rows,
)
from titolario.model.documents import Failure

_LINES_ABOVE_HEADER = 50
_LONGEST_HEADER = 100_000
_TOO_LONG = f"longer than the limit of {limits.ROW_CHARACTERS // limits.MB} MB"
_PARQUET_BATCH = 256
_PARQUET_ROW_BYTES = 50  # rows that are all alike take no room in the file
_WHOLE_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:\[|\{[ \r]*+\n)")  # an array, or indented objects
_ID_HEADER = re.compile(r"[iI][dD](?:entificativo|ENTIFICATIVO)?\b")
_JSON_START = re.compile(r"[^\s,]")


def read_table(source: str, suffix: str, stream: IO[bytes]) -> Iterator[Row | Failure]:
    return to_rows(source, READERS[suffix](stream, column_name))


def read_column(path: Path, column: str) -> dict[str, Any]:
    """The raw cells of one column by `id`, from a table that need have no `text`."""

    def naming(header: str) -> str:
        if header.strip().lower() == column.lower():
            return "text"
        return "id" if column_name(header) == "id" else ""

    found = {}
    with suppress(MissingColumnsError), open_table(path) as (suffix, stream):
        if suffix not in READERS and suffix != ".txt":
            raise formats.unsupported(suffix, "use a JSONL, JSON, CSV, TSV or Parquet table")
        for number, record in READERS.get(suffix, _delimited)(stream, naming):
            if isinstance(record, InputError):
                raise InputError(f"row {number}: {record}")
            cells = {naming(key): cell for key, cell in record.items()} if isinstance(record, dict) else {}
            if cells.get("id") not in (None, "") and "text" in cells:
                cell = cells["text"]
                found[cell_text(cells, "id")] = (
                    normalize("NFC", cell).strip() if isinstance(cell, str) else cell
                )
    if not found:
        raise InputError(f"has no row with both `id` and `{column}`")
    return found


@contextmanager
def open_table(path: Path) -> Iterator[tuple[str, Any]]:
    """The kind and the bytes of a table or a vocabulary that is given on its own."""
    try:
        with path.open("rb") as file:
            stream: Any = decompressed(file, limits.Allowance(path.stat().st_size)) or file
            yield formats.suffix_of(formats.inner_name(path.name), stream.peek(formats.START_BYTES)), stream
    except (OSError, *DAMAGE) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}") from error


def starts_as_table(start: bytes) -> bool:
    """Spreadsheets save tab-separated tables as `.txt`."""
    text = start[:2000].replace(b"\0", b"").decode("ascii", "ignore")
    lines = text.splitlines()[:_LINES_ABOVE_HEADER] if _ID_HEADER.search(text) else []
    return any(has_required_columns(re.split(r"[,;\t|]", line)) for line in lines)


def _lines(stream: IO[bytes]) -> Iterator[str]:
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
                raise InputError(f"a line is {_TOO_LONG}")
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


def _jsonl(stream: Any, naming: Naming) -> Iterator[Record]:
    return _json(stream, naming) if _WHOLE_JSON.match(stream.peek(8)) else _json_lines(stream)


def _json_lines(stream: IO[bytes]) -> Iterator[Record]:
    for number, line in enumerate(_lines(stream), 1):
        if line.isspace():
            continue
        try:
            value = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            yield number, InputError(_json_cause(error))
        else:
            yield from enumerate(value, 1) if isinstance(value, list) else [(number, value)]


def _json(stream: IO[bytes], naming: Naming) -> Iterator[Record]:
    data = limits.read_whole(stream)
    if data.count(b"[") + data.count(b"{") > limits.JSON_VALUES:
        raise InputError(
            f"holds more than the limit of {limits.JSON_VALUES:,} lists and objects: save it as JSON Lines"
        )
    text = decode(data)[0]
    decoder = json.JSONDecoder(strict=False)
    records: list[Any] = []
    end = 0
    while more := _JSON_START.search(text, end):
        try:
            value, end = decoder.raw_decode(text, more.start())
        except (ValueError, RecursionError) as error:
            if not end:
                raise InputError(_json_cause(error)) from error
            if text.count("\n", 0, end) < len(records):  # JSON Lines, whose other lines can still load
                return _json_lines(io.BytesIO(data))
            records.append(InputError(f"{_json_cause(error)}; the rest of the file is not read"))
            break
        is_all = not records and not _JSON_START.search(text, end)
        records += value if isinstance(value, list) else _table_in(value, naming) if is_all else [value]
    return enumerate(records, 1)


def _table_in(value: Any, naming: Naming) -> list[Any]:
    """The records of a file that is one object: a record, `{"acts": [...]}`, or a data frame of pandas."""
    if not isinstance(value, dict):
        return [value]
    if has_required_columns(value, naming):
        if not all(isinstance(column, dict) for column in value.values()):
            return [value]
        rows: dict[str, dict[str, Any]] = {}
        for header, column in value.items():
            for index, cell in column.items():
                rows.setdefault(index, {})[header] = cell
        return list(rows.values())
    lists = {key: item for key, item in value.items() if isinstance(item, list)}
    if lists.keys() >= {"columns", "data"} and all(isinstance(row, list) for row in lists["data"]):
        return [dict(zip(map(str, lists["columns"]), row, strict=False)) for row in lists["data"]]
    if len(lists) != 1:
        raise MissingColumnsError
    return lists.popitem()[1]


def _json_cause(error: Exception) -> str:
    return (
        "the JSON is nested too deeply" if isinstance(error, RecursionError) else f"not valid JSON: {error}"
    )


def _delimited(stream: IO[bytes], naming: Naming) -> Iterator[Record]:
    csv.field_size_limit(limits.ROW_CHARACTERS)
    lines = _lines(stream)
    number, delimiter, header = _find_header(lines, naming)
    names = [naming(cell) for cell in header]
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise InputError(f"two columns stand for `{repeated[0]}`: rename one")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        number += 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise InputError(f"row {number} is {_TOO_LONG}, or never closes a quotation mark") from error
            yield number, InputError(f"its quotation marks do not pair up ({error})")
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            yield (
                number,
                InputError(f"has more cells than the header: quote a text that contains {delimiter!r}"),
            )
        elif cells != header and not (len(cells) == 1 and cells[0].startswith("```")):
            yield number, dict(zip(header, chain(cells, [""] * len(names)), strict=False))


def _find_header(lines: Iterator[str], naming: Naming) -> tuple[int, str, list[str]]:
    """The first line that names the required columns, and the separator with which it does."""
    for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER), 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True), [])
            if has_required_columns(cells, naming):
                return number, delimiter, cells
    raise MissingColumnsError


def _parquet(stream: IO[bytes], naming: Naming) -> Iterator[Record]:
    import pyarrow
    import pyarrow.parquet

    try:
        metadata = pyarrow.parquet.read_metadata(stream)
        leaves = {at: metadata.schema.column(at).path for at in range(metadata.num_columns)}
        wanted = {at: path for at, path in leaves.items() if naming(path.partition(".")[0])}
        # As dictionaries, so that a text which many rows share is spelt out a few rows at a time.
        table = pyarrow.parquet.ParquetFile(stream, metadata=metadata, read_dictionary=list(wanted.values()))
        if not has_required_columns(table.schema_arrow.names, naming):
            raise MissingColumnsError
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        unpacked = sum(group.column(at).total_uncompressed_size for group in groups for at in wanted)
        limits.Allowance(stream.seek(0, io.SEEK_END)).spend(unpacked + metadata.num_rows * _PARQUET_ROW_BYTES)
        columns = [name for name in table.schema_arrow.names if naming(name)]
        batches = table.iter_batches(_PARQUET_BATCH, columns=columns, use_threads=False)
        yield from enumerate(chain.from_iterable(map(_spelt_out, batches)), 1)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError("is not a readable Parquet file") from error


def _spelt_out(batch: Any) -> Iterator[dict[str, Any]]:
    step = max(1, limits.ROW_CHARACTERS // max(1, batch.nbytes))
    for start in range(0, len(batch), step):
        yield from batch.slice(start, step).to_pylist()


READERS: dict[str, Callable[[Any, Naming], Iterator[Record]]] = {
    ".jsonl": _jsonl,
    ".ndjson": _jsonl,
    ".json": _json,
    ".csv": _delimited,
    ".tsv": _delimited,
    ".parquet": _parquet,
}
