"""Scoring a document's candidates against the corpus, and choosing its labels among them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from titolario.enrich.corpus import Corpus
from titolario.enrich.labels.candidates import Candidates
from titolario.enrich.labels.spans import best_of_runs, longer_than, run_starts, top_rows
from titolario.enrich.labels.vocabulary import Vocabulary
from titolario.enrich.labels.words import Role
from titolario.enrich.words import look_up

FEWEST, _USUAL, MOST = 3, 5, 10
_SHORTLIST = 40
_MOST_TERMS = 120_000


class Terms(NamedTuple):
    """The phrases that recur in the fitted corpus, in order of key."""

    keys: NDArray[np.uint64]
    documents: NDArray[np.int32]  # how many have it among their candidates
    stress: NDArray[np.uint8]  # its mean prominence there; 64 is that of all phrases
    corpus_size: int


def count_terms(blocks: list[Candidates], corpus_size: int) -> Terms:
    packed = np.concatenate(
        [
            np.zeros(0, np.uint64),
            *(block.key << np.uint64(8) | _relative_prominence(block) for block in blocks),
        ]
    )
    packed.sort()
    starts = run_starts(packed >> np.uint64(8))
    documents = np.diff(starts, append=len(packed))
    prominence = np.add.reduceat(packed.astype(np.uint8), starts, dtype=np.int64)
    mean = max(prominence.sum() / max(len(packed), 1), 1)
    kept = np.flatnonzero(documents > 1)
    kept = np.sort(kept[np.argsort(-documents[kept], kind="stable")[:_MOST_TERMS]])
    stress = 64 * (prominence[kept] / mean + 3) / (documents[kept] + 3)
    keys = packed[starts[kept]] >> np.uint64(8)
    return Terms(
        keys, documents[kept].astype(np.int32), np.minimum(stress, 255).astype(np.uint8), corpus_size
    )


def _relative_prominence(block: Candidates) -> NDArray[np.uint8]:
    return np.minimum(40 * (block.in_title + block.in_text), 255).astype(np.uint8)


def score(block: Candidates, terms: Terms) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each row's score, and its support: how often the phrase recurs, in the corpus and in its document."""
    found = look_up(terms.keys, block.key)
    documents = np.append(terms.documents, 1)[found]
    stress = np.append(terms.stress, 64)[found] / 64
    support = documents - 1 + 0.5 * (block.occurrences - 1)
    established = 1 - block.doubt * 2 / (2 + support)
    distinctive = 1 / (1 + (documents / (12 + 0.05 * terms.corpus_size)) ** 1.5)
    prominence = block.in_title * np.sqrt(distinctive) + block.in_text * distinctive
    in_passing = (block.length == 1) & (block.occurrences == 1) & (block.in_title < 0.5)
    familiar = np.minimum((1 + support) / 16, 1) ** 0.2
    standing = np.maximum(established, 0.1) * familiar * np.sqrt(stress) * np.where(in_passing, 0.5, 1)
    return prominence * block.form * standing, support


def deserved(lengths: NDArray[np.int64]) -> NDArray[np.float64]:
    """Five labels up to the length of a headnote, and one more each time the length doubles."""
    return np.minimum(_USUAL + np.floor(np.log2(np.maximum(lengths / 200, 1))), MOST)


def choose(
    block: Candidates,
    scores: NDArray[np.float64],
    support: NDArray[np.float64],
    corpus: Corpus,
    vocabulary: Vocabulary,
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """The rows that become labels, and their saliences.

    Each round takes the best phrase of every document, then marks down those that are like it.
    """
    rows = top_rows(block.document, scores, _SHORTLIST)
    listed, scores, support = block.take(rows), scores[rows], support[rows]
    words = _word_sets(listed, corpus, vocabulary)
    starts = run_starts(listed.document)
    sizes = np.diff(starts, append=len(rows))
    room = deserved(corpus.lengths()[listed.document[starts]])
    floors = np.repeat(np.minimum(0.06 * scores[starts], 0.4), sizes)
    is_short = np.repeat(room, sizes) == _USUAL
    is_term = support >= np.where(listed.framed, 30, 6)
    stands_alone = listed.form > np.where(listed.framed, 0.6, 0.4)
    fuller = np.zeros(len(rows), dtype=np.bool_)  # longer forms of the labels taken
    left, chosen, saliences = scores, [], []
    for taken in range(MOST):
        if taken >= FEWEST:
            left = left * ((left >= floors) | fuller)
        best = best_of_runs(left, starts)
        merit = left[best]
        wanted = (merit > 0) & (taken < room)
        if not wanted.any():
            break
        # "Inchiesta" gives way to "commissione parlamentare di inchiesta" if it is seldom met outside it.
        best_words = np.repeat(words[best], sizes)
        whole = is_term & (words & best_words == best_words) & (left > 0.03 * np.repeat(merit, sizes))
        whole &= support >= np.repeat(support[best] * np.where(listed.length[best] > 1, 0.8, 0.7), sizes)
        whole[best] = True
        best = best_of_runs(whole * listed.length, starts)
        chosen.append(rows[best[wanted]])
        saliences.append((merit / scores[starts])[wanted])

        best_words = np.repeat(words[best], sizes)
        shared = words & best_words
        # A part of a label already taken can only fill up a short list, and a longer form of it comes last.
        part, longer, alike = shared == words, shared == best_words, np.bitwise_count(shared) >= 4
        fuller = (fuller | (longer & stands_alone & is_short)) & ~part
        left = left * np.select(
            [part & longer, part, longer, alike], [0, 0.04, 0.004 * (listed.form > 0.4), 0.6], 1
        )
    return np.concatenate([rows[:0], *chosen]), np.concatenate([scores[:0], *saliences])


def _word_sets(listed: Candidates, corpus: Corpus, vocabulary: Vocabulary) -> NDArray[np.uint64]:
    """Each phrase's words as a Bloom filter: four bits a word, one in each quarter of the 64."""

    def bits(positions: NDArray[np.int64]) -> NDArray[np.uint64]:
        forms = corpus.tokens[positions]
        codes, role = vocabulary.code[forms], vocabulary.role[forms]
        mask = np.zeros(len(forms), dtype=np.uint64)
        for quarter in map(np.uint64, range(0, 64, 16)):
            mask |= np.uint64(1) << (quarter + (codes >> quarter & np.uint64(15)))
        return mask * ((role == Role.WORD) | (role == Role.STOP))

    sets = bits(listed.start)
    for offset, longer in longer_than(listed.length):
        sets[longer] |= bits(listed.start[longer] + offset)
    return sets
