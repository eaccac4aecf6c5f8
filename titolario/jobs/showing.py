"""What `show` tells of a document, an article, a paragraph, a topic, a label or a run."""

import datetime
import json
from typing import NamedTuple

from titolario.errors import NotFoundError
from titolario.graph import validity
from titolario.graph.connection import Row, Transaction
from titolario.graph.records import PARTS
from titolario.jobs.asking import find_by_short_name, find_cited, find_label, find_topic, named
from titolario.model.identifiers import article_id
from titolario.model.topics import CORPORA

_BOOKKEEPING = {"key", "digest", "source_digest", "generated_name", "generated_by", "given_labels"}
_JSON_PROPERTIES = ("parameters", "models", "changes", "metrics", "timings", "libraries", "source")
_PART_COLUMNS: dict[str, tuple[str, ...]] = {
    "Article": ("id", "number", "heading", "repealed"),
    "Paragraph": ("id", "part", "text"),
}
_SHOWN = 20


class When(NamedTuple):
    as_of: datetime.date | None = None
    in_force: bool = False


def show(transaction: Transaction, text: str, when: When) -> Row:
    if node := _node(transaction, "Document", text):
        return _document(transaction, node, when)
    if "~" in text:
        for label in ("Paragraph", "ArticleVersion"):
            if node := _node(transaction, label, text):
                return _part(transaction, label, node, when)
        owner = "MATCH (:Article {id: $id})<-[:HAS_ARTICLE]-(d:Law) RETURN d.id AS id"
        if laws := transaction.rows(owner, id=text):
            return _article(transaction, laws[0]["id"], text, when)
    if topic := find_topic(transaction, text):
        return _topic(transaction, topic, when)
    if run := _node(transaction, "Run", text) or _node(transaction, "PastRun", text):
        return {"node": "Run", **run_record(run)}
    if found := find_cited(transaction, text):
        document, annex, number = found
        if number and (article := _article(transaction, document, article_id(document, annex, number), when)):
            return article
        return _document(transaction, _node(transaction, "Document", document), when)
    if name := find_label(transaction, text):
        documents = {
            kind: named(transaction, f"{kind}-by-label", label=name, limit=_SHOWN, **when._asdict())
            for kind in CORPORA
        }
        return {"node": "Label", "name": name, **_node(transaction, "Label", name, "name"), **documents}
    if found := find_by_short_name(transaction, text):
        return _document(transaction, _node(transaction, "Document", found[0]), when)
    raise NotFoundError(f"the store has no document, article, topic, label or run {text!r}")


def _node(transaction: Transaction, label: str, identifier: str, key: str = "id") -> Row:
    found = transaction.rows(f"MATCH (n:{label} {{{key}: $id}}) RETURN n", id=identifier)
    properties = found[0]["n"] if found else {}
    return {
        name: properties[name]
        for name in sorted(properties.keys() - _BOOKKEEPING, key=lambda n: (n != "id", n))
    }


def run_record(run: Row) -> Row:
    return {
        name: json.loads(value) if name in _JSON_PROPERTIES else value for name, value in sorted(run.items())
    }


def _placements(transaction: Transaction, label: str, identifier: str) -> list[Row]:
    return transaction.rows(
        f"MATCH (:{label} {{id: $id}})-[r:HAS_TOPIC]->(t:Topic) "
        "RETURN r.rank AS rank, t.id AS id, t.name AS name, "
        "r.weight AS weight, r.core AS core, r.terms AS terms, r.neighbours AS neighbours ORDER BY rank, id",
        id=identifier,
    )


def _document(transaction: Transaction, node: Row, when: When) -> Row:
    identifier = node["id"]
    start = "MATCH (d:Document {id: $id})"
    _must_have_existed(transaction, identifier, when)
    [kind] = transaction.rows(f"{start} RETURN d:Judgment AS judgment", id=identifier)
    label = "Judgment" if kind["judgment"] else "Law"
    relationship, part = PARTS[label]
    names = _PART_COLUMNS[part]
    if label == "Law" and any(when):
        names += ("valid_from", "valid_to", "text") if when.as_of else ()
        worded = validity.articles(transaction, [identifier], **when._asdict())[identifier]
        parts = [{name: row[name] for name in names} for row in worded]
        node = node | _as_on(node, validity.version_on(node, when.as_of), when)
    else:
        columns = ", ".join(f"p.{name}" for name in ("position", *names))
        found = transaction.tuples(f"{start}-[:{relationship}]->(p:{part})", columns, id=identifier)
        parts = [dict(zip(names, row[1:], strict=True)) for row in sorted(found, key=lambda row: row[0] or 0)]
    changes = zip(node.pop("changed_on", ()), node.pop("changed_by", ()), strict=False)
    cites = transaction.table(
        f"{start}-[:HAS_ARTICLE|HAS_PARAGRAPH*0..1]->()-[r:CITES|AMENDS|REPEALS]->(target) "
        "WITH target, type(r) AS relation, sum(r.count) AS times "
        "MATCH (target)<-[:HAS_ARTICLE*0..1]-(other:Document) WHERE other.id <> $id "
        f"AND {validity.condition('other', when.as_of, False)} "
        "WITH relation, other.id AS id, sum(times) AS count ORDER BY count DESC, id, relation",
        ("relation", "id", "count"),
        id=identifier,
    )
    return {
        "node": label,
        **node,
        "topics": _placements(transaction, "Document", identifier),
        "labels": named(transaction, "law-profile", law=identifier),
        f"{part.lower()}s": parts,
        "changes": [{"date": day, "by": act} for day, act in changes if day <= (when.as_of or day)],
        "cites": cites,
        "cited_by": named(transaction, "what-cites", law=identifier, limit=_SHOWN, **when._asdict()),
    }


def _must_have_existed(transaction: Transaction, document: str, when: When) -> None:
    passes = f"MATCH (d:Document {{id: $id}}) WHERE {validity.condition('d', when.as_of, False)} RETURN d.id"
    if when.as_of and not transaction.rows(passes, id=document):
        raise NotFoundError(f"{document} did not exist yet on {when.as_of}")


def _as_on(law: Row, version: datetime.date | None, when: When) -> Row:
    """What differs on that day from what the node says of the newest version."""
    if not when.as_of:
        return {}
    since = law.get("repealed_on")
    repealed = {"repealed": since <= when.as_of} if since else {}
    return {"version": version, **repealed, **_caveat(version, when.as_of)}


def _caveat(valid_from: datetime.date | None, as_of: datetime.date) -> Row:
    if valid_from and valid_from <= as_of:
        return {"as_of": as_of}
    known = f"that of {valid_from}" if valid_from else "one with no date"
    return {"as_of": as_of, "notice": f"The wording of {as_of} is not loaded: this is {known}."}


def _article(transaction: Transaction, law: str, identifier: str, when: When) -> Row:
    """Empty if no version of the act has that article."""
    node = _node(transaction, "Article", identifier)
    if not any(when):
        return node and _part(transaction, "Article", node, when)
    _must_have_existed(transaction, law, when)
    worded = validity.articles(transaction, [law], when.as_of, only=identifier)[law]
    if not worded:
        if node:
            raise NotFoundError(f"{identifier} was not in its act on {when.as_of}")
        return {}
    [row] = worded
    if when.in_force and row["repealed"]:
        raise NotFoundError(
            f"{identifier} is repealed" + (f" by {row['repealed_by']}" * bool(row["repealed_by"]))
        )
    node = {name: value for name, value in (node | row).items() if value is not None}
    return _part(
        transaction, "Article", node | (_caveat(row["valid_from"], when.as_of) if when.as_of else {}), when
    )


def _part(transaction: Transaction, label: str, node: Row, when: When) -> Row:
    narrowed = (
        f"MATCH (other)<-[:HAS_ARTICLE|HAS_PARAGRAPH*0..1]-(d:Document) "
        f"WHERE {validity.condition('d', **when._asdict())}"
        if any(when)
        else ""
    )

    def links(pattern: str) -> list[Row]:
        return transaction.table(
            f"MATCH (:{label} {{id: $id}}){pattern}(other) {narrowed} WITH type(r) AS relation, "
            "other.id AS id, r.fragment AS fragment, r.count AS count ORDER BY id, relation, fragment",
            ("relation", "id", "fragment", "count"),
            id=node["id"],
        )

    earlier = transaction.rows(
        f"MATCH (:{label} {{id: $id}})-[:HAS_VERSION]->(v:ArticleVersion) "
        "RETURN v.id AS id, v.valid_from AS valid_from, v.valid_to AS valid_to ORDER BY valid_from",
        id=node["id"],
    )
    return {
        "node": label,
        **node,
        **({"earlier": earlier} if earlier else {}),
        "topics": _placements(transaction, label, node["id"]),
        "cites": links("-[r:CITES|AMENDS|REPEALS]->"),
        "cited_by": links("<-[r:CITES|AMENDS|REPEALS]-"),
    }


def _topic(transaction: Transaction, identifier: str, when: When) -> Row:
    node = _node(transaction, "Topic", identifier)

    def related(pattern: str) -> list[Row]:
        return transaction.rows(
            f"MATCH (:Topic {{id: $id}}){pattern}(t:Topic) "
            "RETURN t.id AS id, t.name AS name, t.size AS size ORDER BY size DESC, id",
            id=identifier,
        )

    kind = "judgments" if node.get("corpus") == "judgments" else "laws"
    return {
        "node": "Topic",
        **node,
        "labels": named(transaction, "topic-labels", topic=identifier),
        "subject": related("-[:SUBTOPIC_OF]->"),
        "subtopics": related("<-[:SUBTOPIC_OF]-"),
        kind: named(transaction, f"{kind}-by-topic", topic=identifier, limit=_SHOWN, **when._asdict()),
    }
