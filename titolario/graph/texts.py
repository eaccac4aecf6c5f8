"""Reading the texts to enrich: Titolario's own documents, or the nodes of somebody else's graph."""

import hashlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from titolario.batching import batches
from titolario.errors import UsageError
from titolario.graph.connection import Connection
from titolario.graph.lost_words import is_written
from titolario.graph.records import PARTS
from titolario.model.judgments import caption

_PAGE = 500


class Subject(NamedTuple):
    """A node that results are written onto."""

    node: str  # its element id
    key: str  # the name of its identifying property
    value: Any


class StoredPart(NamedTuple):
    position: int
    heading: str | None
    text: str
    repealed: bool | None = None
    kind: str | None = None
    part: str | None = None
    id: str | None = None
    node: str | None = None


class StoredText(NamedTuple):
    id: str
    title: str
    labels: list[str]
    parts: list[StoredPart]


class Source(Protocol):
    corpus: str
    subjects: dict[str, Subject]
    digests: dict[str, str]

    def texts(self, ids: Sequence[str]) -> Iterator[StoredText]:
        """In the order of `ids`."""


class OwnDocuments:
    def __init__(self, connection: Connection, corpus: str) -> None:
        self.corpus = corpus
        self._connection = connection
        self._label = {"laws": "Law", "judgments": "Judgment"}[corpus]
        with connection.transaction() as transaction:
            found = transaction.tuples(
                f"MATCH (d:{self._label}) WHERE d:Document AND d.stub = false AND d.digest IS NOT NULL",
                "d.id, elementId(d), d.digest",
            )
        self.subjects = {identifier: Subject(node, "id", identifier) for identifier, node, _ in found}
        self.digests = {identifier: digest for identifier, _, digest in found}

    def unwritten(self, words: set[str]) -> set[str]:
        """Those that no article, or no paragraph, of this corpus has."""
        with self._connection.transaction() as transaction:
            return {word for word in words if not is_written(transaction, PARTS[self._label][1], word)}

    def texts(self, ids: Sequence[str]) -> Iterator[StoredText]:
        # The store prepares the next page while the caller reads this one.
        with ThreadPoolExecutor(1) as reader:
            current = None
            for page in batches(ids, _PAGE):
                following = reader.submit(self._page, page)
                yield from current.result() if current else ()
                current = following
            yield from current.result() if current else ()

    def _page(self, ids: list[str]) -> list[StoredText]:
        relationship, part = PARTS[self._label]
        columns = (
            "p.heading, p.text, p.repealed" if part == "Article" else "null, p.text, null, p.kind, p.part"
        )
        address = ", p.id, elementId(p)" if part == "Paragraph" else ""
        facts = "[d.court, d.type, d.number, d.year]" if part == "Paragraph" else "null"
        with self._connection.transaction() as transaction:
            found = transaction.tuples(
                f"UNWIND $ids AS id MATCH (d:Document {{id: id}}) "
                f"OPTIONAL MATCH (d)-[:{relationship}]->(p:{part}) "
                f"WITH id, d.title AS title, d.given_labels AS labels, {facts} AS facts, "
                f"collect([p.position, {columns}{address}]) AS parts",
                "id, title, labels, facts, parts",
                ids=ids,
            )
        texts = {
            identifier: StoredText(identifier, _subject(title, facts), labels or [], _in_order(parts))
            for identifier, title, labels, facts, parts in found
        }
        return [texts.get(identifier) or StoredText(identifier, "", [], []) for identifier in ids]


def _subject(title: str | None, facts: list[Any] | None) -> str:
    return "" if facts and title == caption(*facts) else title or ""


def _in_order(parts: list[list[Any]]) -> list[StoredPart]:
    return sorted((StoredPart(*part) for part in parts if part[2]), key=lambda part: part.position or 0)


@dataclass(frozen=True)
class ForeignGraph:
    """Where the documents are in a graph that Titolario did not build."""

    label: str
    key: str
    text: str  # Cypher that returns `id` and `text` (a string or a list), and may return `title` and `labels`


class ForeignDocuments:
    def __init__(self, connection: Connection, graph: ForeignGraph) -> None:
        self.corpus = f"graph:{graph.label}"
        with connection.transaction() as transaction:
            label = graph.label.replace("\\u0060", "`").replace("`", "``")
            nodes = transaction.tuples(
                f"MATCH (d:`{label}`) WHERE d[$key] IS NOT NULL", "d[$key], elementId(d)", key=graph.key
            )
            rows = transaction.rows(graph.text)
            transaction.discard()
        self.subjects = {str(value): Subject(node, graph.key, value) for value, node in nodes}
        if not nodes:
            raise UsageError(f"no node has the label {graph.label!r} and the property {graph.key!r}")
        if len(self.subjects) < len(nodes):
            raise UsageError(f"{graph.key!r} is no key: several {graph.label} nodes share a value")
        self._texts: dict[str, StoredText] = {}
        for row in rows:
            self._add(row, graph)
        # Sorted, because a query without ORDER BY may collect a document's parts in any order.
        self._texts = {name: text._replace(parts=sorted(text.parts)) for name, text in self._texts.items()}
        self.digests = {
            name: hashlib.blake2b(repr(text).encode(), digest_size=8).hexdigest()
            for name, text in self._texts.items()
        }

    def _add(self, row: dict[str, Any], graph: ForeignGraph) -> None:
        if not {"id", "text"} <= row.keys():
            raise UsageError(f"the text query must return `id` and `text`, and returned: {', '.join(row)}")
        identifier = str(row["id"])
        if identifier not in self.subjects:
            raise UsageError(
                f"the text query returned the id {identifier!r}, which is no {graph.label}'s {graph.key}"
            )
        empty = StoredText(identifier, str(row.get("title") or ""), sorted(_strings(row.get("labels"))), [])
        self._texts.setdefault(identifier, empty).parts.extend(
            StoredPart(0, "", text) for text in _strings(row["text"])
        )

    def texts(self, ids: Sequence[str]) -> Iterator[StoredText]:
        return map(self._texts.__getitem__, ids)


def sources_of(connection: Connection, graph: ForeignGraph | None) -> list[Source]:
    if graph:
        return [ForeignDocuments(connection, graph)]
    return [OwnDocuments(connection, corpus) for corpus in ("laws", "judgments")]


def _strings(value: Any) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list) else [value]) if item]
