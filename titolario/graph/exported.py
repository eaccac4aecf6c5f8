"""Some documents as exports hold them, each page in one statement: finding a node again costs the most."""

import datetime
from collections.abc import Callable
from typing import Any, TypeVar

from titolario.graph import validity
from titolario.graph.connection import Row, Transaction
from titolario.model.exports import ExportedDocument, ExportedPart, Placement, Ranking, Reference
from titolario.model.filters import Filters

T = TypeVar("T", bound=tuple)

DOCUMENTS = "UNWIND $ids AS id MATCH (d:Document {id: id})"
_HEAD = (
    "d.id, CASE WHEN d:Judgment THEN 'judgment' ELSE 'law' END, d.stub, d.title, d.type, d.number, "
    "toString(d.date), d.year, d.authority, d.eli, toString(d.version), d.court, d.section, d.preamble, "
    "d.given_labels, d.repealed, toString(d.repealed_on)"
)
_DATES = [ExportedDocument._fields.index(name) for name in ("date", "version", "repealed_on")]
_LABELS = "[(d)-[r:RANKED_AS]->(l:Label) WHERE r.derived | [r.rank, l.name, r.weight, r.source]]"


def heads(transaction: Transaction, ids: list[str]) -> list[ExportedDocument]:
    """Without parts, links, topics or labels."""
    found = [_document(head, [], [], [], []) for head in transaction.tuples(DOCUMENTS, _HEAD, ids=ids)]
    return _in_order(found, ids)


def whole(transaction: Transaction, ids: list[str], text: bool) -> list[ExportedDocument]:
    part = f"p.position, p.id, {'p.text' if text else 'null'}, {_links_of('p')}"
    article = f"{part}, [], p.number, p.annex, p.heading, p.notes, p.repealed"
    paragraph = f"{part}, {_topics_of('p')}, null, null, null, null, null, p.kind, p.part, p.page, p.box"
    parts = (
        f"CASE WHEN d:Judgment THEN [(d)-[:HAS_PARAGRAPH]->(p:Paragraph) | [{paragraph}]] "
        f"ELSE [(d)-[:HAS_ARTICLE]->(p:Article) | [{article}]] END"
    )
    columns = f"[{_HEAD}], {parts}, {_links_of('d')}, {_topics_of('d')}, {_LABELS}"
    found = _in_order([_document(*row) for row in transaction.tuples(DOCUMENTS, columns, ids=ids)], ids)
    return found if text else [document._replace(preamble=None) for document in found]


def reworded(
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


def ranked(rows: list[list[Any]], make: Callable[..., T]) -> list[T]:
    """By rank and then by name, which is the same order on both engines."""
    return sorted((make(*row) for row in rows), key=lambda value: value[:2])


def _links_of(node: str) -> str:
    return (
        f"[({node})-[r:CITES|AMENDS|REPEALS]->(t) WHERE r.derived | "
        "[type(r), t.id, NOT t:Document, r.annex, r.article, r.fragment, r.count, r.cited]]"
    )


def _topics_of(node: str) -> str:
    return f"[({node})-[r:HAS_TOPIC]->(t:Topic) WHERE r.derived | [r.rank, t.id, r.weight, r.core]]"


def _in_order(documents: list[ExportedDocument], ids: list[str]) -> list[ExportedDocument]:
    found = {document.id: document for document in documents}
    return [found[identifier] for identifier in ids if identifier in found]


def _document(head: list, parts: list, links: list, topics: list, labels: list) -> ExportedDocument:
    for at in _DATES:  # the driver's own dates are slow to decode
        head[at] = head[at] and datetime.date.fromisoformat(head[at][:10])
    ordered = sorted((_part(*row) for row in parts), key=lambda part: part.position or 0)
    return ExportedDocument._make(
        [*head, ordered, _references(links), ranked(topics, Placement), ranked(labels, Ranking)]
    )


def _part(position: int, name: str, text: str | None, links: list, topics: list, *rest: Any) -> ExportedPart:
    return ExportedPart(position, name, text, _references(links), ranked(topics, Placement), *rest)


def _references(rows: list[list[Any]]) -> list[Reference]:
    return sorted((_reference(*row) for row in rows), key=_link_order)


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
