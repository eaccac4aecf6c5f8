"""Running named queries, with their arguments as people type them."""

from functools import partial
from typing import Any

from titolario import queries
from titolario.errors import NotFoundError, UsageError
from titolario.graph import validity
from titolario.graph.connection import Row, Transaction
from titolario.model.documents import LinkKind
from titolario.model.identifiers import annex_key, article_key, document_key, parse_reference

Found = tuple[str, str, str]  # a document's id, an annex and an article


def ask(transaction: Transaction, query: queries.Query, values: dict[str, Any]) -> list[Row]:
    values = dict(values)
    if values.get("topic"):
        values["topic"] = _or_missing(find_topic(transaction, values["topic"]), "topic", values["topic"])
    if "label" in values:
        values["label"] = find_label(transaction, values["label"]) or values["label"]
    if "law" in values:
        values["law"], annex, article = _or_missing(
            find_document(transaction, values["law"]), "document", values["law"]
        )
        if "article" in values:
            values["article"] = article_key(values["article"]) or article
        if "annex" in values:
            values["annex"] = annex_key(values["law"], values["annex"]) or annex
    if relation := values.get("relation"):
        if relation.upper() not in list(LinkKind):
            raise UsageError(f"relation must be one of {', '.join(LinkKind)}, not {relation!r}")
        values["relation"] = relation.upper()
    as_of, in_force = values.pop("as_of", None) or None, values.pop("in_force", False)
    condition = partial(validity.condition, as_of=as_of, in_force=in_force) if as_of or in_force else None
    return transaction.table(query.statement(values.pop("limit"), condition), query.columns, **values)


def named(transaction: Transaction, name: str, **arguments: Any) -> list[Row]:
    query = queries.find(name)
    return ask(transaction, query, query.bind(arguments))


def find_topic(transaction: Transaction, text: str) -> str | None:
    """A subject can share its name with a topic under it; the name then means the topic."""
    found = transaction.rows(
        "MATCH (t:Topic) WHERE t.id = $text OR toLower(t.name) = toLower($text) "
        "RETURN t.id AS id, t.level AS level, t.size AS size ORDER BY level, size DESC, id LIMIT 1",
        text=text.strip(),
    )
    return found[0]["id"] if found else None


def find_label(transaction: Transaction, text: str) -> str | None:
    found = transaction.rows("MATCH (l:Label {name: $name}) RETURN l.name AS name", name=text.strip().lower())
    if not found:
        from titolario.enrich.labels import label_key

        found = transaction.rows("MATCH (l:Label {key: $key}) RETURN l.name AS name", key=label_key(text))
    return found[0]["name"] if found else None


def find_document(transaction: Transaction, text: str) -> Found | None:
    return find_cited(transaction, text) or find_by_short_name(transaction, text)


def find_cited(transaction: Transaction, text: str) -> Found | None:
    """What `text` names as an id, with or without its date, or as a citation in words."""
    if found := _stored_id(transaction, text.strip()):
        return found, "", ""
    act, is_article, article = text.strip().rpartition("~art")
    if is_article and not text.lower().startswith("urn:nir:"):  # the article of an act with an id of its own
        for law, annex in ((act, ""), act.rpartition(":")[::2]):
            if found := _stored_id(transaction, law):
                return found, annex, article
    target = parse_reference(text)
    if target is None:
        from titolario.ingest.citations import find_citations

        target = next((citation.target for citation in find_citations(text) if citation.target), None)
    if target is None:
        return None
    found = _in_either_branch(transaction, target.document) or _stored_id(transaction, target.document)
    return (found, target.annex, target.article) if found else None


def find_by_short_name(transaction: Transaction, text: str) -> Found | None:
    """A name such as "c.p.c." is a citation only after an article."""
    from titolario.ingest.citations import find_citations

    written = f"art. 1 {text.strip()}"
    for citation in find_citations(written)[:1]:
        if citation.target and citation.end >= len(written.rstrip(".")):
            found = _stored_id(transaction, citation.target.document)
            return (found, "", "") if found else None
    return None


def _in_either_branch(transaction: Transaction, identifier: str) -> str | None:
    """The loaded decision of the Cassazione that a citation with neither "civ." nor "pen." means."""
    if not identifier.startswith("ECLI:IT:CASS:"):
        return None
    match = "UNWIND $ids AS id MATCH (d:Document {id: id}) WHERE d.stub = false"
    found = sorted(transaction.pairs(match, "id, true", ids=[f"{identifier}CIV", f"{identifier}PEN"]))
    if len(found) > 1:
        raise UsageError(f"that is the number of both {' and '.join(found)}: give one of these ids")
    return found[0] if found else None


def _stored_id(transaction: Transaction, identifier: str) -> str | None:
    found = transaction.rows("MATCH (d:Document {key: $key}) RETURN d.id AS id", key=document_key(identifier))
    return min((row["id"] for row in found), key=lambda stored: (stored != identifier, stored), default=None)


def _or_missing(found: Any, kind: str, text: str) -> Any:
    if found is None:
        raise NotFoundError(f"the store has no {kind} {text!r}")
    return found
