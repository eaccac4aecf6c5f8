"""From a table's records, whatever their spelling, to rows."""

import datetime
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from titolario.errors import InputError
from titolario.ingest import limits
from titolario.ingest.cells import (
    as_list,
    cell_date,
    cell_text,
    is_year,
    optional_text,
    read_labels,
    whole_number,
)
from titolario.ingest.dates import parse_date
from titolario.ingest.items import Row, RowArticle
from titolario.model.documents import Failure

# The row's number, and its cells by column or the InputError that reading it gave.
Record = tuple[int, Any]
# The column that a header stands for; nothing for one that is not wanted.
Naming = Callable[[str], str]

_ITALIAN = {
    "id": "identificativo",
    "text": "testo",
    "title": "titolo",
    "heading": "rubrica",
    "date": "data",
    "articles": "articoli",
    "labels": "etichette",
    "type": "tipo",
    "number": "numero",
    "year": "anno",
    "annex": "allegato",
    "authority": "emanante",
    "version": "vigenza",
    "court": "corte",
    "section": "sezione",
}
_COLUMNS = {name: name for name in (*_ITALIAN, "eli", "ecli")} | {it: en for en, it in _ITALIAN.items()}
_ROWS_SAMPLED = 500
_DATES = ("date", "version")


class MissingColumnsError(InputError):
    def __str__(self) -> str:
        return "a table needs the columns `id` and `text`, and this one does not have both"


@lru_cache(maxsize=1024)
def column_name(header: str) -> str:
    """The known column that a header stands for, or nothing."""
    return _COLUMNS.get(header.strip().strip("'\"#\ufeff ").lower(), "")


def has_required_columns(headers: Iterable[str], naming: Naming = column_name) -> bool:
    names = {naming(header) for header in headers if len(header) < 100}
    return "id" in names and not names.isdisjoint(("text", "articles"))


def to_rows(source: str, records: Iterator[Record]) -> Iterator[Row | Failure]:
    """A row or a failure for each record that is not empty. A record repeated exactly is read once."""
    records = _known_cells(records)
    sample = _first(records)
    if len(sample) == _ROWS_SAMPLED and all(isinstance(cells, InputError) for _, cells in sample):
        raise InputError(
            f"none of its first {_ROWS_SAMPLED} rows can be read: row {sample[0][0]} {sample[0][1]}"
        )
    if len(sample) > 1 and all(
        isinstance(cells, dict) and not has_required_columns(cells) for _, cells in sample
    ):
        raise MissingColumnsError  # once, not for each row
    month_first = _is_month_first(sample)
    seen: dict[tuple[str, datetime.date | None], tuple[int, int]] = {}
    for number, cells in chain(sample, records):
        place = f"{source}, row {number}" if number else source
        try:
            if isinstance(cells, InputError):
                raise cells
            row = _row(place, cells, month_first)
            content = hash((row.text, row.title, row.date, row.articles, row.labels))
            first, first_content = seen.setdefault((row.id, row.version), (number, content))
            if content != first_content:
                raise InputError(f"has the same id as row {first} but different content")
        except InputError as error:
            yield Failure(place, str(error))
        else:
            if first == number:
                yield row


def _first(records: Iterator[Record]) -> list[Record]:
    sample, size = [], 0
    for number, cells in records:
        sample.append((number, cells))
        size += len(str(cells.get("text") or cells.get("articles"))) if isinstance(cells, dict) else 0
        if len(sample) == _ROWS_SAMPLED or size > limits.ROW_CHARACTERS:
            break
    return sample


def _known_cells(records: Iterator[Record]) -> Iterator[Record]:
    try:
        for number, record in records:
            if isinstance(record, dict):
                if any(str(cell).strip() for cell in record.values() if cell is not None):
                    yield number, _by_column(record)
            elif isinstance(record, InputError):
                yield number, record
            elif record is not None:
                yield number, InputError("is not an object with `id` and `text`")
    except limits.ExpansionError:
        raise
    except InputError as error:  # the rows read before it still load
        yield 0, error


def _by_column(record: dict[str, Any]) -> dict[str, Any]:
    return {column_name(str(key)): cell for key, cell in record.items() if cell is not None}


def _is_month_first(sample: list[Record]) -> bool:
    """Day first, as in Italy, unless some dates make sense only month first and none only day first."""
    dates = {str(cells.get(name)) for _, cells in sample if isinstance(cells, dict) for name in _DATES}
    readings = {(bool(parse_date(date)), bool(parse_date(date, month_first=True))) for date in dates}
    return (False, True) in readings and (True, False) not in readings


def _row(source: str, cells: dict[str, Any], month_first: bool) -> Row:
    identifier, text, articles = (
        cell_text(cells, "id"),
        cell_text(cells, "text"),
        _articles(cells.get("articles")),
    )
    if not identifier:
        raise InputError("has no `id`")
    if len(identifier) > limits.ID_CHARACTERS:
        raise InputError(f"its `id` is longer than the limit of {limits.ID_CHARACTERS} characters")
    if not text and not articles:
        raise InputError("has no `text`")
    if len(text) + sum(len(article.text) for article in articles) > limits.ROW_CHARACTERS:
        raise InputError(f"its text is longer than the limit of {limits.ROW_CHARACTERS // limits.MB} MB")
    years = (whole_number(cells, name) for name in ("date", "year"))
    date = cell_date(cells, "date", month_first)
    return Row(
        source,
        identifier,
        text,
        title=optional_text(cells, "title") or optional_text(cells, "heading"),
        date=date,
        articles=articles,
        labels=read_labels(cells.get("labels")),
        type=optional_text(cells, "type"),
        number=whole_number(cells, "number"),
        year=date.year if date else next((int(year) for year in years if is_year(year)), None),
        authority=optional_text(cells, "authority"),
        version=cell_date(cells, "version", month_first),
        eli=optional_text(cells, "eli"),
        ecli=optional_text(cells, "ecli"),
        court=optional_text(cells, "court"),
        section=optional_text(cells, "section"),
    )


def _articles(cell: Any) -> tuple[RowArticle, ...]:
    entries = as_list(cell)
    if not isinstance(entries, list):
        if isinstance(entries, str | dict) and len(str(entries)) > 10:  # shorter: a count, or a dash
            raise InputError("its `articles` is not a list of objects with `number`, `heading` and `text`")
        return ()
    articles = []
    for position, entry in enumerate(entries, 1):
        cells = _by_column(entry) if isinstance(entry, dict) else {"text": entry or ""}
        heading = optional_text(cells, "heading") or optional_text(cells, "title")
        number = cell_text(cells, "number") or str(position)
        articles.append(RowArticle(number, cell_text(cells, "text"), heading, optional_text(cells, "annex")))
    return tuple(articles) if any(article.text for article in articles) else ()
