"""The parts of a document that answer a query best, and the stretch of each to show."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from titolario.search.index import Index, Wording
from titolario.search.ranking import Evidence
from titolario.search.segments import Role
from titolario.search.words import is_citation, letters, root

Span = list[int]  # start and end, in characters

_PARTS_SHOWN = 2
_LENGTH, _LEAD = 280, 60  # characters
_NEAR = 6
_MOST_MARKS = 400
_TYPICAL_WORDS = 100


class Excerpt(NamedTuple):
    text: str
    highlights: list[Span]


def best_parts(
    index: Index, document: int, evidence: Sequence[Evidence], wording: Wording, articles: Sequence[str]
) -> list[str]:
    """Their names. Where no part has the words, the first stands for the document."""
    first, last = index.first_parts[document : document + 2]
    starts, parts = index.part_starts[first : last + 1], index.parts[first:last]
    damping = 0.5 + 0.5 * parts["size"] / _TYPICAL_WORDS
    scores = np.zeros(len(parts))
    for _, weight, places in evidence:
        ends = places.positions.searchsorted(starts)
        counts = ends[1:] - ends[:-1]
        scores += weight * np.where(counts, 1 + counts / (counts + damping), 0)
    names, weights = index.part_names(document), wording.weights[first:last] * (parts["role"] != Role.TITLE)
    if articles:
        meant = np.array([name.partition("@")[0].endswith(tuple(articles)) for name in names]) & (weights > 0)
        scores = meant * (scores + 1) if meant.any() else scores
    scores *= weights
    chosen = [at for at in np.argsort(-scores, kind="stable")[:_PARTS_SHOWN] if scores[at] > scores.max() / 2]
    return [names[at] for at in chosen or [weights.argmax()] * bool(weights.any())]


class Highlighter:
    """Marks `words` and their relatives. One outside `subject`, as "art" or "2", only beside another."""

    def __init__(self, words: Collection[bytes], subject: Collection[bytes]) -> None:
        self._telling = {
            root(word) for word in words if word in subject or len(word) > (2 if word.isdigit() else 8)
        }
        self._roots = {root(word) for word in words if not is_citation(word)}
        # The space that leads the pattern makes it several times quicker than a look behind.
        self._candidates = re.compile(b" ((?:%s)[^ ]*)" % b"|".join(sorted(self._roots)))

    def marks(self, text: str) -> list[tuple[int, int, bytes]]:
        found = []
        for match in self._candidates.finditer(b" " + letters(text)) if self._roots else ():
            if (own := root(match[1])) in self._roots:
                found.append((match.start(), match.end() - 1, own))
                if len(found) == _MOST_MARKS:
                    break
        gaps = [_NEAR + 1, *(after[0] - before[1] for before, after in pairwise(found)), _NEAR + 1]
        return [
            mark
            for at, mark in enumerate(found)
            if mark[2] in self._telling or min(gaps[at : at + 2]) <= _NEAR
        ]

    def spans(self, text: str) -> list[Span]:
        return [[start, end] for start, end, _ in self.marks(text)]

    def excerpt(self, text: str) -> Excerpt:
        """The stretch with the most different words of the query, cut between words."""
        start = 0 if len(text) <= _LENGTH else max(0, _densest(self.marks(text)) - _LEAD)
        start = min(start, max(0, len(text) - _LENGTH))
        words = text[start : start + _LENGTH].split()
        is_cut = start + _LENGTH < len(text)
        if len(words) > 2:
            words = words[bool(start) : len(words) - is_cut]
        shown = "… " * bool(start) + " ".join(words) + " …" * is_cut
        return Excerpt(shown, self.spans(shown))


def _densest(marks: list[tuple[int, int, bytes]]) -> int:
    """Where it starts. A word counts for less the more often the text has it."""
    worth = {word: 1 + 1 / uses for word, uses in Counter(word for _, _, word in marks).items()}
    inside: Counter[bytes] = Counter()
    best, best_start, last = 0.0, 0, 0
    for start, _, word in marks:
        has_gained = False
        while last < len(marks) and marks[last][1] <= start + _LENGTH - _LEAD:
            inside[marks[last][2]] += 1
            has_gained |= inside[marks[last][2]] == 1
            last += 1
        if has_gained and (score := sum(worth[own] for own, count in inside.items() if count > 0)) > best:
            best, best_start = score, start
        inside[word] -= 1
    return best_start
