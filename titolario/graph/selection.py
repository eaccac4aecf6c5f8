"""Reading some documents whole, a page at a time, so that memory does not grow with the corpus."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import Any, TypeVar

from titolario.batching import batches
from titolario.graph import exported
from titolario.graph.connection import Connection, Row, Transaction
from titolario.graph.current_run import current_run
from titolario.model.exports import (
    ExportedDocument,
    ExportedLabel,
    ExportedTopic,
    Ranking,
)
from titolario.model.filters import Filters
from titolario.progress import Progress, silent

T = TypeVar("T")

_PAGE = 100
_NAMES_PAGE = 1_000
_READERS = 2  # with one, the store would idle while each reply is decoded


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
            page = exported.whole(transaction, ids, text)
            dated = self.filters.as_of or self.filters.in_force
            return exported.reworded(transaction, page, self.filters, text) if dated else page

        self.written = 0
        for page in self._ahead(batches(self.ids, _PAGE), read):
            self._progress("Exporting", self.written, len(self.ids))
            self.written += len(page)
            yield from page

    def outlines(self, ids: Iterable[str]) -> Iterator[ExportedDocument]:
        """Any documents, stubs too, without parts, links, topics or labels."""
        for page in self._ahead(batches(ids, _NAMES_PAGE), exported.heads):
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
        rows = self.transaction.tuples(
            "MATCH (t:Topic) WHERE t.corpus IS NOT NULL",
            "t.id, coalesce(t.name, t.id), t.corpus, t.level, t.size, t.summary, "
            "coalesce(t.keywords, []), coalesce(t.keyword_weights, []), "
            "[(t)-[r:SUBTOPIC_OF]->(p:Topic) WHERE r.derived | p.id][0], "
            "[(t)-[r:RANKED_AS]->(l:Label) WHERE r.derived | [r.rank, l.name, r.weight, null, r.votes]]",
        )
        return {
            row[0]: ExportedTopic._make([*row, exported.ranked(labels, Ranking)])
            for *row, labels in sorted(rows, key=lambda row: (row[2], len(row[0]), row[0]))
        }

    def topics_in_use(self) -> list[ExportedTopic]:
        """Those of the selected documents and their paragraphs, with the subjects above them."""
        if self.filters == Filters():
            return list(self.topics.values())
        match = (
            f"{exported.DOCUMENTS} MATCH (d)-[:HAS_PARAGRAPH*0..1]->()-[:HAS_TOPIC]->(t:Topic) "
            "WITH DISTINCT t"
        )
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
        """The store prepares the next pages while the caller writes this one."""

        def alone(page: list[str]) -> T:
            with self._connection.transaction() as transaction:
                return read(transaction, page)

        with ThreadPoolExecutor(_READERS) as readers:
            pending: deque[Future[T]] = deque()
            for page in pages:
                pending.append(readers.submit(alone, page))
                if len(pending) > _READERS:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
