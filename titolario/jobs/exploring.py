"""What the page needs beyond the named queries: the map, and the names of what it lists."""

import threading
from collections.abc import Sequence
from urllib.parse import quote

from titolario.errors import NotFoundError, UsageError
from titolario.export.atlas import Atlas, read_topics
from titolario.graph.connection import Row, Transaction
from titolario.graph.current_run import current_run
from titolario.model.identifiers import describe
from titolario.model.topics import CORPORA

_HEADING = ("id", "title", "type", "number", "date", "year", "authority", "court", "stub")
_IN_NORMATTIVA = ("stato", "presidente.", "ministero", "luogotenente", "capo.")  # how authorities start


class Maps:
    """Each corpus's map, laid out once for a run."""

    def __init__(self) -> None:
        self._laying_out = threading.Lock()
        self._kept: dict[str, tuple[object, Atlas]] = {}

    def drawn(self, transaction: Transaction, corpus: str) -> Row:
        run, topics, atlas = self._current(transaction, corpus)
        return {"run": run, "corpus": corpus, **atlas.drawn(topics)}

    def document_at(self, transaction: Transaction, corpus: str, run: str, point: int) -> Row:
        current, _, atlas = self._current(transaction, corpus)
        if run == current and 0 <= point < len(atlas.ids):
            for heading in headings(transaction, [atlas.ids[point]]):
                return heading
        raise NotFoundError(f"the current map has no point {point} of {run!r}: load the map again")

    def _current(self, transaction: Transaction, corpus: str) -> tuple[str | None, list[Row], Atlas]:
        if corpus not in CORPORA:
            raise UsageError(f"corpus must be {' or '.join(CORPORA)}, not {corpus!r}")
        run = current_run(transaction)
        topics = read_topics(transaction, corpus)
        # The whole run, not its id: a restored store can use the same id for another.
        key = run, [(topic["id"], topic["size"], topic["parent"]) for topic in topics]
        with self._laying_out:
            if corpus not in self._kept or self._kept[corpus][0] != key:
                self._kept[corpus] = key, Atlas.of(transaction, corpus, topics)
            return run["id"] if run else None, topics, self._kept[corpus][1]


def corpora(transaction: Transaction) -> list[str]:
    found = transaction.rows("MATCH (t:Topic) RETURN DISTINCT t.corpus AS corpus")
    return [corpus for corpus in CORPORA if {"corpus": corpus} in found]


def headings(transaction: Transaction, ids: Sequence[str]) -> list[Row]:
    """How to name each of these documents that the store holds, stubs too."""
    columns = ", ".join(f"d.{name} AS {name}" for name in _HEADING)
    rows = transaction.rows(
        f"UNWIND $ids AS wanted MATCH (d:Document {{id: wanted}}) RETURN {columns}, d:Judgment AS judgment",
        ids=list(dict.fromkeys(ids)),
    )
    for row in rows:
        row["kind"] = "judgment" if row.pop("judgment") else "law"
        row["link"] = official_link(row["id"])
    return rows


def displays(transaction: Transaction, labels: Sequence[str]) -> dict[str, str]:
    match = "UNWIND $names AS name MATCH (l:Label {name: name})"
    return transaction.pairs(match, "name, coalesce(l.display, name)", names=list(labels))


def official_link(identifier: str) -> str | None:
    """The act on Normattiva or on EUR-Lex."""
    address = quote(identifier, safe=":;()")
    if identifier.startswith("CELEX:"):
        return f"https://eur-lex.europa.eu/legal-content/IT/TXT/?uri={address}"
    authority = str(describe(identifier).get("authority", ""))
    if identifier.startswith("urn:nir:") and authority.startswith(_IN_NORMATTIVA):
        return f"https://www.normattiva.it/uri-res/N2Ls?{address}"
    return None
