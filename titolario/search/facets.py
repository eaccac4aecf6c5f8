"""How the hits divide. Each count is what the filter with that value would leave."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from titolario.search.index import Index
from titolario.search.ranking import best
from titolario.search.segments import Mask
from titolario.search.subjects import Ranked, Subjects

_SHOWN = 12


def facets(index: Index, corpora: Sequence[Subjects], hits: Mask) -> dict[str, list[dict[str, Any]]]:
    """All the years, newest first, and the commonest values of the others."""
    documents = index.documents[hits]
    counts: dict[str, Counter] = {name: Counter() for name in ("kind", "type", "court")}
    for number, count in zip(*np.unique(documents["sort"], return_counts=True), strict=True):
        for name, counter in counts.items():
            if value := getattr(index.catalogue.sorts[number], name):
                counter[value] += int(count)
    counts["topic"] = _commonest([subjects.topics for subjects in corpora], hits)
    counts["label"] = _commonest([subjects.labels for subjects in corpora], hits)
    shown = {
        name: sorted(own.items(), key=lambda pair: (-pair[1], pair[0]))[:_SHOWN]
        for name, own in counts.items()
    }
    years = np.unique(documents["year"][documents["year"] > 0], return_counts=True)
    shown["year"] = list(zip(*(column[::-1].tolist() for column in years), strict=True))

    def name_of(facet: str, value: Any) -> str:
        return value.replace(".", " ") if facet == "type" else str(value)

    return {
        facet: [{"value": value, "name": name_of(facet, value), "count": count} for value, count in pairs]
        for facet, pairs in shown.items()
    }


def _commonest(corpora: Sequence[Ranked], hits: Mask) -> Counter[str]:
    """A label may be common in one corpus and present in the other."""
    counts = [ranked.counts(hits) for ranked in corpora]
    names = {
        ranked.names[number]
        for ranked, own in zip(corpora, counts, strict=True)
        for number in best(own, own > 0, _SHOWN, ranked.names)
    }
    totals: Counter[str] = Counter()
    for ranked, own in zip(corpora, counts, strict=True):
        totals.update(
            {ranked.names[number]: int(own[number]) for number in ranked.called(names) if own[number]}
        )
    return totals
