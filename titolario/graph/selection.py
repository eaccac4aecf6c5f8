"""Reading some documents whole, a page at a time, so that memory does not grow with the corpus."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any, TypeVar

from titolario.batching import batches
from titolario.graph import validity
from titolario.graph.connection import Connection, Row, Transaction
from titolario.graph.current_run import current_run
from titolario.graph.records import PARTS
from titolario.model.exports import (
    ExportedDocument,
    ExportedLabel,
    ExportedPart,
    ExportedTopic,
    Placement,
    Ranking,
    Reference,
)
from titolario.model.filters import Filters
from titolario.progress import Progress, silent

T = TypeVar("T")

_PAGE = 200
_NAMES_PAGE = 2_000
_DOCUMENTS = "UNWIND $ids AS id MATCH (d:Document {id: id})"
_HEAD = (
    "d.id, CASE WHEN d:Judgment THEN 'judgment' ELSE 'law' END, d.stub, d.title, d.type, d.number, "
    "toString(d.date), d.year, d.authority, d.eli, toString(d.version), d.court, d.section, d.preamble, "
    "d.given_labels, d.repealed, toString(d.repealed_on)"
)
_DATES = [ExportedDocument._fields.index(name) for name in ("date", "version", "repealed_on")]
_PART_COLUMNS = {
    "Law": "p.number, p.annex, p.heading, p.notes, p.repealed",
    "Judgment": "null, null, null, null, null, p.kind, p.part, p.page, p.box",
}


class Selection:
    """What one export holds. `transaction` is for whatever else a format needs to read."""

    def __init__(
        self,
        connection: Connection,
        transaction: Transaction,
        ids: list[str],
        filters: Filters,
        progress: Progress = silent,
    ) -> None:
        self.transaction = transaction
        self.ids = ids
        self.filters = filters
        self.written: int | None = None  # how many documents the format has taken, if it holds any
        self._connection = connection
        self._progress = progress

    def documents(self, text: bool = True) -> Iterator[ExportedDocument]:
        """In the order of `ids`, each with its parts, links, topics and labels in order."""

        def read(transaction: Transaction, ids: list[str]) -> list[ExportedDocument]:
            page = _whole(transaction, ids, text)
            dated = self.filters.as_of or self.filters.in_force
            return _reworded(transaction, page, self.filters, text) if dated else page

        self.written = 0
        for page in self._ahead(batches(self.ids, _PAGE), read):
            self._progress("Exporting", self.written, len(self.ids))
            self.written += len(page)
            yield from page

    def outlines(self, ids: Iterable[str]) -> Iterator[ExportedDocument]:
        """Any documents, stubs too, without parts, links, topics or labels."""
        for page in self._ahead(batches(ids, _NAMES_PAGE), _heads):
            yield from page

    def labels(self, names: Iterable[str]) -> Iterator[ExportedLabel]:
        def read(transaction: Transaction, page: list[str]) -> list[list[Any]]:
            match = "UNWIND $names AS name MATCH (l:Label {name: name})"
            return sorted(transaction.tuples(match, "name, l.display, l.concept, l.eurovoc", names=page))

        for page in self._ahead(batches(names, _NAMES_PAGE), read):
            yield from map(ExportedLabel._make, page)

    @cached_property
    def topics(self) -> dict[str, ExportedTopic]:
        """Every topic and subject of the run, by id."""
        own = "MATCH (t:Topic) WHERE t.corpus IS NOT NULL"
        tuples = self.transaction.tuples
        parents = self.transaction.pairs(
            f"{own} MATCH (t)-[r:SUBTOPIC_OF]->(p:Topic) WHERE r.derived", "t.id, p.id"
        )
        elected = f"{own} MATCH (t)-[r:RANKED_AS]->(l:Label) WHERE r.derived"
        labels = _grouped(tuples(elected, "t.id, r.rank, l.name, r.weight, null, r.votes"), Ranking)
        columns = (
            "t.id, coalesce(t.name, t.id), t.corpus, t.level, t.size, t.summary, "
            "coalesce(t.keywords, []), coalesce(t.keyword_weights, [])"
        )
        return {
            row[0]: ExportedTopic._make([*row, parents.get(row[0]), labels.get(row[0], [])])
            for row in sorted(tuples(own, columns), key=lambda row: (row[2], len(row[0]), row[0]))
        }

    def topics_in_use(self) -> list[ExportedTopic]:
        """Those of the selected documents and their paragraphs, with the subjects above them."""
        if self.filters == Filters():
            return list(self.topics.values())
        match = f"{_DOCUMENTS} MATCH (d)-[:HAS_PARAGRAPH*0..1]->()-[:HAS_TOPIC]->(t:Topic) WITH DISTINCT t"
        used = {
            topic
            for page in batches(self.ids, _NAMES_PAGE)
            for [topic] in self.transaction.tuples(match, "t.id", ids=page)
        }
        used |= {topic.parent for topic in self.topics.values() if topic.id in used}
        return [topic for topic in self.topics.values() if topic.id in used]

    def elis(self) -> dict[str, str]:
        """The ELI of every act whose source gives one, selected or not."""
        return self.transaction.pairs("MATCH (d:Law) WHERE d.eli IS NOT NULL", "d.id, d.eli")

    @cached_property
    def run(self) -> Row | None:
        return current_run(self.transaction)

    def _ahead(self, pages: Iterator[list[str]], read: Callable[[Transaction, list[str]], T]) -> Iterator[T]:
        """The store prepares the next page while the caller writes this one."""

        def alone(page: list[str]) -> T:
            with self._connection.transaction() as transaction:
                return read(transaction, page)

        with ThreadPoolExecutor(1) as reader:
            current = None
            for page in pages:
                following = reader.submit(alone, page)
                if current:
                    yield current.result()
                current = following
            if current:
                yield current.result()


def _grouped(rows: list[list[Any]], make: Callable[..., Any]) -> dict[str, list[Any]]:
    """By each row's first value, in an order that is the same on both engines."""
    groups = defaultdict(list)
    for owner, *values in rows:
        groups[owner].append(make(*values))
    for group in groups.values():
        group.sort(key=_link_order if make is _reference else lambda value: value[:2])
    return groups


def _link_order(link: Reference) -> tuple[str, ...]:
    return link.document, link.annex or "", link.fragment or "", link.relation, link.cited or ""


def _reference(
    relation: str,
    target: str,
    loaded: bool,
    annex: str | None,
    article: str | None,
    fragment: str | None,
    times: int,
    cited: str,
) -> Reference:
    # An article's id starts with its act's, which saves walking back from much-cited articles.
    document = target.rpartition("~art")[0].removesuffix(f":{annex}" if annex else "") if loaded else target
    return Reference(relation, document, target, annex, article, fragment, times, cited)


def _heads(transaction: Transaction, ids: list[str]) -> list[ExportedDocument]:
    found = {}
    for row in transaction.tuples(_DOCUMENTS, _HEAD, ids=ids):
        for at in _DATES:  # the driver's own dates are slow to decode
            row[at] = row[at] and datetime.date.fromisoformat(row[at][:10])
        found[row[0]] = ExportedDocument._make([*row, [], [], [], []])
    return [found[identifier] for identifier in ids if identifier in found]


def _whole(transaction: Transaction, ids: list[str], text: bool) -> list[ExportedDocument]:
    def links(match: str, node: str, ids: list[str]) -> dict[str, list[Reference]]:
        match += f" MATCH ({node})-[r:CITES|AMENDS|REPEALS]->(t) WHERE r.derived"
        columns = (
            f"{node}.id, type(r), t.id, NOT t:Document, r.annex, r.article, r.fragment, r.count, r.cited"
        )
        return _grouped(transaction.tuples(match, columns, ids=ids), _reference)

    def topics(match: str, node: str, ids: list[str]) -> dict[str, list[Placement]]:
        match += f" MATCH ({node})-[r:HAS_TOPIC]->(t:Topic) WHERE r.derived"
        columns = f"{node}.id, r.rank, t.id, r.weight, r.core"
        return _grouped(transaction.tuples(match, columns, ids=ids), Placement)

    documents = _heads(transaction, ids)
    ranked = f"{_DOCUMENTS} MATCH (d)-[r:RANKED_AS]->(l:Label) WHERE r.derived"
    labels = _grouped(transaction.tuples(ranked, "id, r.rank, l.name, r.weight, r.source", ids=ids), Ranking)
    own_links, own_topics = links(_DOCUMENTS, "d", ids), topics(_DOCUMENTS, "d", ids)
    parts = defaultdict(list)
    for label, (relationship, part) in PARTS.items():
        if of_kind := [document.id for document in documents if document.kind == label.lower()]:
            match = f"{_DOCUMENTS} MATCH (d)-[:{relationship}]->(p:{part})"
            cited = links(match, "p", of_kind)
            placed = topics(match, "p", of_kind) if part == "Paragraph" else {}
            columns = f"id, p.position, p.id, {'p.text' if text else 'null'}, {_PART_COLUMNS[label]}"
            for owner, position, name, wording, *rest in transaction.tuples(match, columns, ids=of_kind):
                parts[owner].append(
                    ExportedPart(position, name, wording, cited.get(name, []), placed.get(name, []), *rest)
                )
    for document in documents:
        document.parts.extend(sorted(parts[document.id], key=lambda part: part.position or 0))
        document.links.extend(own_links.get(document.id, ()))
        document.topics.extend(own_topics.get(document.id, ()))
        document.labels.extend(labels.get(document.id, ()))
    return documents if text else [document._replace(preamble=None) for document in documents]


def _reworded(
    transaction: Transaction, documents: list[ExportedDocument], filters: Filters, text: bool
) -> list[ExportedDocument]:
    """Each act as it stood on the day asked for. Links stay those of the newest wording."""
    laws = [document.id for document in documents if document.kind == "law"]
    worded = validity.articles(transaction, laws, filters.as_of, filters.in_force)
    day = filters.as_of or datetime.date.today()

    def then(law: ExportedDocument, articles: list[Row]) -> ExportedDocument:
        links = {part.id: part.links for part in law.parts}
        parts = [
            ExportedPart(
                *(row["position"], row["id"], row["text"] if text else None, links.get(row["id"], []), []),
                *(row["number"], row["annex"], row["heading"], row["notes"], row["repealed"]),
            )
            for row in articles
        ]
        version = law.version
        if version and version > day:
            version = max((row["valid_from"] for row in articles), default=version)
        repealed = law.repealed_on <= day if law.repealed_on else law.repealed
        return law._replace(parts=parts, version=version, repealed=repealed)

    return [then(one, worded[one.id]) if one.id in worded else one for one in documents]
