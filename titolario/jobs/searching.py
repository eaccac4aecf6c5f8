"""Searching by text, and by example."""

from titolario.errors import NotFoundError
from titolario.graph import search_texts
from titolario.graph.connection import Row, Transaction
from titolario.jobs.asking import find_document
from titolario.jobs.indexing import entry_of
from titolario.jobs.search_page import Request, page
from titolario.jobs.search_view import View
from titolario.model.documents import Kind
from titolario.model.filters import Filters
from titolario.model.identifiers import article_id
from titolario.search import ranking
from titolario.search.query import Query, parse
from titolario.search.segments import FOR_EVER, Role
from titolario.search.words import citation_words


def search(transaction: Transaction, view: View, request: Request) -> Row:
    wording, existing = view.period(transaction, request.filters)

    def rank(query: Query) -> ranking.Ranking:
        found = ranking.by_words(
            view.index, query, view.places(transaction, query.words()), wording, existing
        )
        ranking.fuse(found, query, view.corpora)
        return found

    found = rank(query := parse(request.text))
    if view.corpora and not (found.hits.any() or query.is_literal):
        from titolario.search.relatives import in_same_field

        found = rank(query := in_same_field(request.text, search_texts.keywords(transaction)))
    return page(transaction, view, request, query, found, wording)


def similar(transaction: Transaction, view: View, request: Request) -> Row:
    from titolario.search import likeness

    index = view.index
    identifier, part_name, article = _example(transaction, view, request.text)
    document, records = index.numbers.get(identifier), search_texts.records(transaction, [identifier])
    if document is None or not records:
        raise NotFoundError(f"{identifier} is cited but not loaded, so there is no text to compare")
    title, *parts = entry_of(records[0]).parts
    if part_name:
        parts, headline, labels = [part for part in parts if part.name == part_name], "", list[str]()
        if not parts:
            raise NotFoundError(f"the store has no article or paragraph {request.text!r}")
    else:
        parts = [part for part in parts if part.role == Role.BODY and part.until == FOR_EVER]
        # A judgment's title tends to name its court, not its subject.
        headline, labels = title.text * (records[0].label == "Law"), view.filed(document)[1]
    query = likeness.query_like(parts, headline, labels, citation_words(identifier, article)[0])

    wording, existing = view.period(transaction, request.filters)
    places, rankings = view.places(transaction, query.words()), []
    for kind in Kind:
        others = existing & view.passing(transaction, Filters(kind=kind))
        is_own_kind, others[document] = kind == records[0].label.lower(), False
        if is_own_kind or others.any():
            rankings.append(ranking.by_words(index, query, places, wording, others))
            likeness.fuse(rankings[-1], view.corpora, document if is_own_kind and not part_name else None)
    return page(transaction, view, request, query, likeness.interleaved(rankings), wording)


def _example(transaction: Transaction, view: View, text: str) -> tuple[str, str, str]:
    """The document's id, the name of the part that is meant if any, and the number of that article."""
    if text in view.index.numbers:
        return text, "", ""
    if (owner := text.rpartition("~")[0]) in view.index.numbers:
        name = text.removeprefix(owner)
        return owner, name, name.removeprefix("~art")
    if not (found := find_document(transaction, text)):
        raise NotFoundError(f"the store has no document {text!r}")
    identifier, annex, article = found
    return identifier, article_id("", annex, article) if article else "", article
