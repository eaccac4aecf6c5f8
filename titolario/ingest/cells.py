"""The value of a table's cell, as spreadsheets, data frames and databases spell it."""

import ast
import datetime
import json
import re
from typing import Any
from unicodedata import normalize

from titolario.errors import InputError
from titolario.ingest import limits
from titolario.ingest.dates import parse_date

_NOTHING = frozenset({"", "-", "na", "n/a", "n.d.", "nd", "nan", "nat", "null", "none", "#n/a", "\\n"})
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_LONGEST_LITERAL = 4 * limits.MB  # Python's parser takes hundreds of times the room of its input
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[.,\s]\d{3})+")
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")  # a spreadsheet's count of days, and the time of day
_NUMERIC_DATE = re.compile(r"\d\d?[/-]\d\d?[/-]\d{2,4}")
_SPACED_STRINGS = re.compile(r"""(?<=[^\s,]['"])\s+(?=['"]\w)""")


def cell_text(cells: dict[str, Any], column: str) -> str:
    text = _as_text(cells.get(column, ""), column)
    # A spreadsheet or a data frame turns a column of whole numbers into 12.0, 13.0.
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text


def _as_text(cell: Any, column: str) -> str:
    if isinstance(cell, float):
        return "" if cell != cell else str(cell)
    if isinstance(cell, list) and column == "text" and all(isinstance(line, str) for line in cell):
        cell = "\n".join(cell)
    if isinstance(cell, list | dict):
        raise InputError(f"its `{column}` is not text")
    try:
        text = cell.decode() if isinstance(cell, bytes) else str(cell)
        text.encode()
    except UnicodeError as error:
        raise InputError(f"its `{column}` has bytes in another encoding: save the file as UTF-8") from error
    if column == "text" and "\n" not in text and "\\n" in text:  # as databases write line breaks
        text = text.replace("\\r", "").replace("\\n", "\n").replace("\\t", " ")
    return text.replace("_x000D_", "").strip()  # how libraries for Excel spell a carriage return


def optional_text(cells: dict[str, Any], column: str) -> str:
    if column not in cells:
        return ""
    text = cell_text(cells, column)
    return "" if text.lower() in _NOTHING else normalize("NFC", text)


def whole_number(cells: dict[str, Any], column: str) -> str:
    text = optional_text(cells, column)
    return re.sub(r"\D", "", text) if _THOUSANDS.fullmatch(text) else text


def is_year(text: str) -> bool:
    return len(text) == 4 and text.isdecimal()


def cell_date(cells: dict[str, Any], column: str, month_first: bool) -> datetime.date | None:
    text = optional_text(cells, column)
    if not text or is_year(text) or text == "0000-00-00":
        return None
    if serial := _SERIAL.fullmatch(text):
        return _SPREADSHEET_EPOCH + datetime.timedelta(int(serial[1]))
    if re.fullmatch(r"-?\d{11,13}", text):  # milliseconds, as pandas writes JSON
        return datetime.date(1970, 1, 1) + datetime.timedelta(milliseconds=int(text))
    if date := parse_date(text, month_first=month_first):
        return date
    if column == "version" and not _NUMERIC_DATE.fullmatch(text):  # "vigente", "v2"
        return None
    # A misplaced cell may hold a person's name, so only what looks like a date is quoted.
    shown = f" {text!r}" if re.fullmatch(r"[\d\W]{1,12}", text) else ""
    raise InputError(f"its `{column}`{shown} is not a clear date: write it as 1990-08-07")


def as_list(cell: Any) -> Any:
    """A list that a flat file holds as JSON, or as Python prints it; any other cell as it is."""
    if isinstance(cell, str) and cell.lstrip().startswith("["):
        for load in (json.loads, _literal):
            try:
                return load(cell.strip())
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
    return cell


def _literal(text: str) -> Any:
    if len(text) > _LONGEST_LITERAL:
        raise ValueError
    # NumPy prints ['a' 'b'], which Python would read as ['ab'].
    return ast.literal_eval(text if "{" in text else _SPACED_STRINGS.sub(", ", text))


def read_labels(cell: Any) -> tuple[str, ...]:
    """Labels given as a list, or as one text. A comma separates them only where nothing stronger does."""
    labels = as_list(cell)
    if not isinstance(labels, list):
        text = "" if labels is None else _as_text(labels, "labels")
        if text.startswith("{") and text.endswith("}"):  # an array of PostgreSQL's
            labels = [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|([^,]+)', text[1:-1])]
        else:
            labels = re.split(r"[;|\n]" if re.search(r"[;|\n]", text) else ",", text)
    names = (" ".join(_as_text(label, "labels").split()) for label in labels if label is not None)
    return tuple(dict.fromkeys(normalize("NFC", name) for name in names if name.lower() not in _NOTHING))
