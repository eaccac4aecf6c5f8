"""The records of JSON Lines and JSON files."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from titolario.errors import InputError
from titolario.ingest import limits
from titolario.ingest.items import decode
from titolario.ingest.rows import (
    MissingColumnsError,
    Naming,
    Record,
    has_required_columns,
)
from titolario.ingest.table_lines import decoded_lines

_WHOLE_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:\[|\{[ \r]*+\n)")  # an array, or indented objects
_JSON_START = re.compile(r"[^\s,]")


def read_jsonl(stream: Any, naming: Naming) -> Iterator[Record]:
    return read_json(stream, naming) if _WHOLE_JSON.match(stream.peek(8)) else _json_lines(stream)


def _json_lines(stream: IO[bytes]) -> Iterator[Record]:
    for number, line in enumerate(decoded_lines(stream), 1):
        if line.isspace():
            continue
        try:
            value = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            yield number, InputError(_json_cause(error))
        else:
            yield from enumerate(value, 1) if isinstance(value, list) else [(number, value)]


def read_json(stream: IO[bytes], naming: Naming) -> Iterator[Record]:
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
