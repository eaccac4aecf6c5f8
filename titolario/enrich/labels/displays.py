"""How a label is spelt: as most of the corpus spells it."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from titolario.enrich.corpus import Corpus, ranges
from titolario.enrich.labels.candidates import SPELLING_BITS, Candidates, commonest_spellings
from titolario.enrich.labels.spans import best_of_runs, run_starts
from titolario.enrich.labels.vocabulary import Vocabulary
from titolario.enrich.words import look_up


def given_displays(given: list[dict[int, str]]) -> dict[int, str]:
    votes = Counter(item for labels in given for item in labels.items())
    return dict(sorted(votes, key=lambda item: (votes[item], item)))


def commonest_displays(
    corpus: Corpus, vocabulary: Vocabulary, blocks: list[Candidates], keys: NDArray[np.uint64]
) -> dict[int, str]:
    if not len(keys):
        return {}
    columns = []
    for block in blocks:
        rows = np.flatnonzero(look_up(keys, block.key) >= 0)
        variant = block.key[rows] << np.uint64(SPELLING_BITS) | block.spelling[rows].astype(np.uint8)
        columns.append((variant, block.spelling[rows], block.start[rows], block.length[rows]))
    variant, spelling, start, length = map(np.concatenate, zip(*columns, strict=True))
    order = np.argsort(variant)
    variants = run_starts(variant[order])
    votes = np.diff(variants, append=len(order))
    # Two spellings may share a byte; which is shown must not depend on the order of the documents.
    examples = order[best_of_runs(spelling[order], variants)]
    rows = examples[commonest_spellings(variant[examples], votes)]
    return dict(zip(keys.tolist(), spell(corpus, vocabulary, start[rows], length[rows]), strict=True))


def spell(
    corpus: Corpus, vocabulary: Vocabulary, starts: NDArray[np.int64], lengths: NDArray[np.uint8]
) -> list[str]:
    ends = np.cumsum(lengths, dtype=np.int64)
    positions = ranges(starts, starts + lengths)
    opens_segment = corpus.segment_starts[np.searchsorted(corpus.segment_starts, positions)] == positions
    previous = np.where(opens_segment, vocabulary.boundary, corpus.tokens[positions - 1])
    shown = vocabulary.shown(corpus.tokens[positions], previous)
    pieces = np.full(2 * len(positions), " ", dtype=object)
    pieces[::2] = [vocabulary.spellings[spelling] for spelling in shown.tolist()]
    pieces[2 * ends - 1] = "\n"
    return "".join(pieces.tolist()).replace("' ", "'").split("\n")[:-1]
