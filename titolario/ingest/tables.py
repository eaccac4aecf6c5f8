"""Tables in any format, and the records of CSV and Parquet files."""

import csv
import io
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
from titolario.ingest.items import Row
from titolario.ingest.json_tables import read_json, read_jsonl
from titolario.ingest.rows import (
    MissingColumnsError,
    Naming,
    Record,
    column_name,
    has_required_columns,
    to_rows,
)
from titolario.ingest.table_lines import TOO_LONG, decoded_lines
from titolario.model.documents import Failure

_LINES_ABOVE_HEADER = 50
_LONGEST_HEADER = 100_000
_PARQUET_BATCH = 256
_PARQUET_ROW_BYTES = 50  # rows that are all alike take no room in the file
_ID_HEADER = re.compile(r"[iI][dD](?:entificativo|ENTIFICATIVO)?\b")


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


def _delimited(stream: IO[bytes], naming: Naming) -> Iterator[Record]:
    csv.field_size_limit(limits.ROW_CHARACTERS)
    lines = decoded_lines(stream)
    number, delimiter, header = _find_header(lines, naming)
    names = [naming(cell) for cell in header]
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise InputError(f"two columns stand for `{repeated[0]}`: rename one")
    known = {header[at]: at for at, name in enumerate(names) if name}
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        number += 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise InputError(f"row {number} is {TOO_LONG}, or never closes a quotation mark") from error
            yield number, InputError(f"its quotation marks do not pair up ({error})")
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            yield (
                number,
                InputError(f"has more cells than the header: quote a text that contains {delimiter!r}"),
            )
        elif cells != header and not (len(cells) == 1 and cells[0].startswith("```")):
            yield number, {title: cells[at] if at < len(cells) else "" for title, at in known.items()}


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
    ".jsonl": read_jsonl,
    ".ndjson": read_jsonl,
    ".json": read_json,
    ".csv": _delimited,
    ".tsv": _delimited,
    ".parquet": _parquet,
}
