"""One score from three: the query's words, the labels that it spells, and the meaning of its best hits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from titolario.search.index import Floats, Index, Numbers, Places, Wording
from titolario.search.query import Clause, Query, Use
from titolario.search.segments import Mask
from titolario.search.subjects import Subjects

_LEAST_COVERAGE = 0.35  # of the query's words, by rarity, beside the document that has the most
_BEST_PART_WEIGHT = 2.0
_LABEL_WEIGHT = 0.2
_MEANING_WEIGHT = 2.0
_VERBATIM_WEIGHT = 1.0
_SEEDS, _FEWEST_SEEDS = 40, 3
_SEED_POWER = 3
# With such a cosine, and such a share of the seeds' own, a document is a hit without the words.
_ALIKE, _SHARE_OF_SEEDS = 0.5, 0.85
_FIRST = 10.0  # above any other score


class Evidence(NamedTuple):
    clause: Clause
    weight: float
    places: Places


@dataclass
class Ranking:
    scores: Floats
    hits: Mask
    possible: Mask  # has the phrases that the query quotes
    named: Mask
    verbatim: Floats  # for having the whole query word for word, the more so if few do
    evidence: list[Evidence]
    best_words: float  # the highest BM25, before it was scaled
    ids: Sequence[str]


def by_words(
    index: Index, query: Query, places: dict[bytes, Places], wording: Wording, allowed: Mask
) -> Ranking:
    """BM25, with the best at 1."""
    scores, coverage, verbatim = np.zeros((3, len(index)), dtype=np.float32)
    of_parts = np.zeros(len(index.parts), dtype=np.float32)
    possible, evidence = allowed.copy(), []
    for clause in query.clauses:
        exactly = clause.use == Use.REQUIRED
        found = index.places(clause.words, places, exactly)
        matches = index.matches((clause.words, exactly), found, wording)
        weight = clause.weight * index.rarity(matches)
        evidence.append(Evidence(clause, weight, found))
        if clause.use == Use.WHOLE:
            verbatim[matches.documents] = matches.strengths / max(len(matches.documents), 1) ** 0.5
            continue
        np.add.at(scores, matches.documents, weight * matches.strengths)
        np.add.at(of_parts, matches.parts, weight * matches.part_strengths)
        if clause.use != Use.BONUS:
            np.add.at(coverage, matches.documents, np.float32(weight))
        if exactly:
            possible &= np.bincount(matches.documents, minlength=len(index)) > 0
    hits = possible & (coverage > _LEAST_COVERAGE * (coverage * possible).max(initial=0))
    # A long act has every word somewhere: they count most where one article has them together.
    scores += _BEST_PART_WEIGHT * index.highest(of_parts)
    highest = (scores * hits).max(initial=0)
    scores *= possible / np.float32(highest or 1)
    named = np.zeros(len(index), dtype=bool)
    for name in query.names:
        named[index.owners[index.parts_at(places[name].positions)]] = True
    return Ranking(
        scores, hits, possible, named & possible, verbatim, evidence, float(highest), index.catalogue.ids
    )


def fuse(ranking: Ranking, query: Query, corpora: Sequence[Subjects]) -> None:
    for subjects in corpora:
        for label, key in subjects.labels.spelt(query.labels).items():
            documents, ranks = subjects.labels.holders(label)
            usable = subjects.current[documents] & ranking.possible[documents]
            ranking.scores[documents[usable]] += _LABEL_WEIGHT * query.labels[key] / np.sqrt(ranks[usable])
            ranking.hits[documents[usable]] |= query.labels[key] == 1 and not query.is_literal
    add_meaning(ranking, corpora, ranking.possible & (not query.is_literal))
    ranking.scores += _VERBATIM_WEIGHT * ranking.verbatim
    ranking.scores[ranking.named] += _FIRST
    ranking.hits |= ranking.named


def add_meaning(ranking: Ranking, corpora: Sequence[Subjects], may_join: Mask) -> None:
    """The best hits of each corpus say what the query means there."""
    meaning = np.zeros_like(ranking.scores)
    measured, typical = np.zeros_like(ranking.hits), 0.0
    for subjects in corpora:
        seeds = best(ranking.scores, ranking.hits & subjects.has_vector, _SEEDS, ranking.ids)
        if len(seeds) >= _FEWEST_SEEDS:
            weights = ranking.scores[seeds] ** _SEED_POWER + np.float32(1e-9)
            cosines = subjects.likeness(seeds, weights)
            of_seeds = float(np.average(cosines[seeds], weights=weights))
            meaning += ranking.scores[seeds[0]] * cosines
            measured, typical = measured | subjects.has_vector, max(typical, of_seeds)
            ranking.hits |= may_join & (cosines >= max(_ALIKE, _SHARE_OF_SEEDS * of_seeds))
    # The others, such as those that no run has read yet, are taken to mean what their words say.
    ranking.scores += _MEANING_WEIGHT * np.where(measured, meaning, typical * ranking.scores)


def best(scores: Floats | Numbers, among: Mask, count: int, names: Sequence[str]) -> Numbers:
    """The highest first. Equal scores go by name, because the index's own order depends on its history."""
    [found] = np.nonzero(among)
    if len(found) > count:
        found = found[scores[found] >= np.partition(scores[found], -count)[-count]]
    found = np.array(sorted(found.tolist(), key=names.__getitem__), dtype=np.intp)
    return found[np.argsort(-scores[found], kind="stable")[:count]]
