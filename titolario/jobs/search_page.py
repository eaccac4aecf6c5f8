"""One page of a ranking, with what the graph says of each hit."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from titolario.errors import UsageError
from titolario.graph import search_texts
from titolario.graph.connection import Row, Transaction
from titolario.graph.records import PARTS
from titolario.jobs.search_view import View
from titolario.model.filters import Filters
from titolario.search.facets import facets
from titolario.search.index import Index, Wording
from titolario.search.passages import Highlighter, best_parts
from titolario.search.query import Query
from titolario.search.ranking import Ranking, best
from titolario.search.segments import Mask

LONGEST_TEXT, LARGEST_LIMIT, LARGEST_OFFSET = 1_000, 100, 10_000
_LABELS_SHOWN = 3


class Request(NamedTuple):
    text: str
    filters: Filters
    limit: int
    offset: int
    facets: bool

    def checked(self) -> "Request":
        if not isinstance(self.text, str) or not self.text.strip() or len(self.text) > LONGEST_TEXT:
            raise UsageError(f"what to search for must be a text of 1 to {LONGEST_TEXT:,} characters")
        for name, lowest, highest in (("limit", 1, LARGEST_LIMIT), ("offset", 0, LARGEST_OFFSET)):
            if not isinstance(value := getattr(self, name), int) or not lowest <= value <= highest:
                raise UsageError(f"{name} must be a whole number from {lowest} to {highest:,}")
        return self._replace(text=self.text.encode(errors="replace").decode().strip())


def page(
    transaction: Transaction, view: View, request: Request, query: Query, ranking: Ranking, wording: Wording
) -> Row:
    hits = ranking.hits & view.passing(transaction, request.filters)
    rows = _headers(transaction, view.index, request, ranking, hits)
    _add_passages(transaction, view.index, rows, query, ranking, wording)
    for document, row in rows.items():
        topic, labels = view.filed(document)
        row |= {"topic": topic and {"id": topic}, "labels": labels[:_LABELS_SHOWN]}
    counted = facets(view.index, view.corpora, hits) if request.facets else {}

    topics = [(row["topic"]["id"], row["topic"]) for row in rows.values() if row["topic"]]
    topics += ((value["value"], value) for value in counted.get("topic", ()))
    names = search_texts.topic_names(transaction, [topic for topic, _ in topics])
    for topic, holder in topics:
        holder["name"] = names.get(topic) or topic
    paging = {"total": int(np.count_nonzero(hits)), "offset": request.offset, "limit": request.limit}
    return paging | {"hits": list(rows.values()), "facets": counted}


def _headers(
    transaction: Transaction, index: Index, request: Request, ranking: Ranking, hits: Mask
) -> dict[int, Row]:
    """Takes out of `hits` those of the page that somebody has deleted with Cypher."""
    while True:
        first = best(ranking.scores, hits, request.offset + request.limit, ranking.ids)
        shown = first[request.offset :].tolist()
        ids = [index.catalogue.ids[document] for document in shown]
        stored = search_texts.headers(transaction, ids)
        if len(stored) == len(ids):
            break
        hits &= ~index.mask(set(ids) - stored.keys())
    return {
        document: {
            "id": identifier,
            "kind": index.catalogue.sorts[index.documents["sort"][document]].kind,
            **stored[identifier],
            "score": round(float(ranking.scores[document]), 4),
            "cited": bool(ranking.named[document]),
        }
        for document, identifier in zip(shown, ids, strict=True)
    }


def _add_passages(
    transaction: Transaction,
    index: Index,
    rows: dict[int, Row],
    query: Query,
    ranking: Ranking,
    wording: Wording,
) -> None:
    # In the act that a query cites, the words of the citation point to no passage.
    of_subject = [own for own in ranking.evidence if query.subject.issuperset(own.clause.words)]
    articles_of_others = [] if ranking.named.any() else query.articles
    chosen, wanted = {}, defaultdict(list)
    for document, row in rows.items():
        evidence, articles = (
            (of_subject, query.articles) if row["cited"] else (ranking.evidence, articles_of_others)
        )
        names = best_parts(index, document, evidence, wording, articles)
        chosen[document] = [row["id"] + name for name in names]
        for name in names:
            label = "ArticleVersion" if "@" in name else PARTS[row["kind"].title()][1] if name else "Document"
            wanted[label].append(row["id"] + name)
    texts: dict[str, Row] = {}
    for label, ids in wanted.items():
        texts |= search_texts.wordings(transaction, label, ids)

    of_all = Highlighter(query.words(), query.subject)
    of_cited = Highlighter(query.subject, query.subject) if ranking.named.any() else of_all
    for document, row in rows.items():
        highlighter = of_cited if row["cited"] else of_all
        parts = (texts[part] for part in chosen[document] if texts.get(part, {}).get("text"))
        row["title_highlights"] = of_all.spans(row["title"] or "")
        row["passages"] = [part | highlighter.excerpt(part["text"])._asdict() for part in parts]
