"""Documents, labels and runs, a page at a time."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter
from typing import Any

from titolario.errors import NotFoundError, UsageError
from titolario.graph import validity
from titolario.graph.connection import Row, Transaction
from titolario.graph.memory import Memory
from titolario.jobs.asking import find_document, find_label, named
from titolario.jobs.filtering import Sort, passing
from titolario.model.filters import Filters
from titolario.model.folding import fold
from titolario.model.topics import CORPORA

_HEADING = ("id", "title", "type", "number", "date", "year", "authority", "court")
_PARAGRAPH = ("id", "position", "part", "kind", "page", "text")
_RUN = ("id", "previous", "created", "recipe", "seed")
_SHOWN = 20
_KIND = "CASE WHEN d:Judgment THEN 'judgment' ELSE 'law' END"
# Topics are counted too, and taken off later: both engines know a degree without visiting the other ends.
_CARRIERS = "OPTIONAL MATCH (l)<-[:RANKED_AS]-(other) WITH l, count(other) AS carriers"


@dataclass(frozen=True)
class Window:
    limit: int
    offset: int

    def __post_init__(self) -> None:
        if self.limit < 1 or self.offset < 0:
            raise UsageError("limit must be 1 or more, and offset 0 or more")

    def cut(self, everything: Sequence[Any]) -> list[Any]:
        return list(everything[self.offset : self.offset + self.limit])

    def page(self, items: list[Row], total: int) -> Row:
        return {"items": items, "total": total, "limit": self.limit, "offset": self.offset}

    def of(self, rows: list[Row]) -> Row:
        return self.page(self.cut(rows), len(rows))


class _Shelf:
    """Every loaded document's place, newest first, and those with no date last."""

    def __init__(self, transaction: Transaction) -> None:
        rows = transaction.tuples(
            "MATCH (d:Document) WHERE d.stub = false",
            f"d.id, coalesce(toString(d.date), toString(d.year), ''), {_KIND}, d.year, "
            "d.type, d.authority, d.court",
        )
        rows.sort(key=itemgetter(0))
        rows.sort(key=itemgetter(1), reverse=True)
        self.ids = [row[0] for row in rows]
        self._places = {identifier: place for place, identifier in enumerate(self.ids)}
        self._alike: defaultdict[tuple, list[int]] = defaultdict(list)
        for place, row in enumerate(rows):
            self._alike[tuple(row[2:])].append(place)

    def places(self, transaction: Transaction, filters: Filters) -> list[int]:
        if filters.topic or filters.label or filters.as_of or filters.in_force:
            return sorted(
                self._places[name] for name in passing(transaction, filters) if name in self._places
            )
        # The other filters would have the store scan every document.
        sort, first, last = Sort.of(filters), filters.from_year, filters.to_year
        return sorted(
            chain.from_iterable(
                places
                for (kind, year, *issued), places in self._alike.items()
                if filters.kind in (None, kind)
                and (not (first or last) or (year and (first or year) <= year <= (last or year)))
                and sort.admits(*issued)
            )
        )


def documents(transaction: Transaction, memory: Memory, filters: Filters, window: Window) -> Row:
    def ordered() -> list[str]:
        shelf = memory.recall("shelf", lambda: _Shelf(transaction))
        return [shelf.ids[place] for place in shelf.places(transaction, filters)]

    ids = memory.recall((filters, datetime.date.today()), ordered)  # what is in force depends on the day
    return window.page(_headings(transaction, window.cut(ids)), len(ids))


def parts(transaction: Transaction, text: str, filters: Filters, window: Window) -> Row:
    found = find_document(transaction, text)
    if found is None:
        raise NotFoundError(f"the store has no document {text!r}")
    identifier = found[0]
    rows = validity.articles(transaction, [identifier], filters.as_of, filters.in_force)[identifier]
    rows = rows or transaction.rows(
        "MATCH (:Document {id: $id})-[:HAS_PARAGRAPH]->(p:Paragraph) "
        f"RETURN {_columns('p', _PARAGRAPH)} ORDER BY position",
        id=identifier,
    )
    return window.of(rows)


def labels(transaction: Transaction, memory: Memory, start: str, window: Window) -> Row:
    """The labels with a word that starts so, most used first."""
    found = memory.recall("labels", lambda: _by_use(transaction))
    if wanted := _words(start).rstrip():
        found = [entry for entry in found if wanted in entry[0]]
    rows = [
        dict(zip(("name", "display", "documents"), entry[1:], strict=True)) for entry in window.cut(found)
    ]
    return window.page(rows, len(found))


def label(transaction: Transaction, text: str, when: Filters) -> Row:
    """`when` narrows the documents that are listed, not their count."""
    name = find_label(transaction, text)
    if name is None:
        raise NotFoundError(f"the store has no label {text!r}")
    start = "MATCH (l:Label {name: $name})"
    columns = _columns("l", ("name", "display", "concept", "eurovoc"))
    [own] = transaction.rows(f"{start} {_CARRIERS} RETURN {columns}, carriers AS documents", name=name)
    own["topics"] = transaction.rows(
        f"{start}<-[r:RANKED_AS]-(t:Topic) "
        "RETURN t.id AS id, t.name AS name, r.rank AS rank ORDER BY rank, id",
        name=name,
    )
    own["documents"] -= len(own["topics"])
    for kind in CORPORA:
        own[kind] = named(
            transaction,
            f"{kind}-by-label",
            label=name,
            limit=_SHOWN,
            as_of=when.as_of,
            in_force=when.in_force,
        )
    return own


def runs(transaction: Transaction) -> list[Row]:
    """The current one first."""
    rows = [
        row
        for kind in ("Run", "PastRun")
        for row in transaction.rows(
            f"MATCH (r:{kind}) WHERE r.id =~ 'run-[0-9]+' RETURN {_columns('r', _RUN)}"
        )
    ]
    return sorted(rows, key=lambda row: -int(row["id"].removeprefix("run-")))


def _columns(node: str, names: Sequence[str]) -> str:
    return ", ".join(f"{node}.{name} AS {name}" for name in names)


def _headings(transaction: Transaction, ids: list[str]) -> list[Row]:
    rows = transaction.rows(
        "UNWIND $ids AS wanted MATCH (d:Document {id: wanted}) "
        "OPTIONAL MATCH (d)-[r:HAS_TOPIC]->(t:Topic) WHERE r.rank = 1 AND r.derived "
        f"RETURN {_columns('d', _HEADING)}, {_KIND} AS kind, "
        "t.id AS topic, t.name AS topic_name",
        ids=ids,
    )
    by_id = {row["id"]: row for row in rows}
    return [by_id[identifier] for identifier in ids if identifier in by_id]


def _words(text: str) -> str:
    """Each word after a space, so that a search for one finds only its start."""
    return " " + " ".join(fold(text).replace("'", " ").split())


def _by_use(transaction: Transaction) -> list[tuple[str, str, str, int]]:
    topics = transaction.pairs("MATCH (t:Topic)-[:RANKED_AS]->(l:Label) WITH l, count(t) AS n", "l.name, n")
    entries = [
        (_words(name), name, display, carriers - topics.get(name, 0))
        for name, display, carriers in transaction.tuples(
            f"MATCH (l:Label) {_CARRIERS}", "l.name, l.display, carriers"
        )
        if name
    ]
    return sorted(entries, key=lambda entry: (-entry[3], entry[1]))
