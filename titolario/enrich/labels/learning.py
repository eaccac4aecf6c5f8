"""Labels learnt from the documents that brought their own: the nearest of those vote for theirs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from titolario.enrich.corpus import Corpus, Segment, tokenise
from titolario.enrich.labels.spans import top_rows
from titolario.enrich.labels.vocabulary import Vocabulary
from titolario.enrich.labels.words import Role
from titolario.enrich.words import look_up
from titolario.model.topics import Text

_FEWEST_EXAMPLES = 30
_MOST_EXAMPLES = 10_000
_MOST_CHECKED = 2_000
_FEATURES = 64  # a document
_ROOT = 5  # letters, by which "scolastico" meets "scolaro"
_TITLE, _HEADING = 4, 2  # occurrences in the text
_NEAR = 0.08  # cosine
_DOUBT = 0.3  # the votes of an imaginary neighbour with no labels, so that a few far ones decide nothing
_OWN_NAME = 0.4  # what a label gains when its own words are the document's
_MOST_LABELS = 5
_THRESHOLDS = np.arange(20, 100) / 100
_LEAST_PRECISION = 0.55
_LEAST_RECALL = 0.1
_AT_ONCE = 512
_MATRICES = ("examples", "carried", "names")


@dataclass(frozen=True)
class _Counts:
    """One row for each feature of each document, in order of document and feature."""

    size: int
    document: NDArray[np.int32]
    feature: NDArray[np.uint64]
    count: NDArray[np.float32]


@dataclass(frozen=True)
class Learner:
    features: NDArray[np.uint64]  # sorted
    rarity: NDArray[np.float32]  # of each, and last of one that no example has
    examples: csr_array  # features by examples
    carried: csr_array  # examples by labels
    names: csr_array  # features by labels
    keys: NDArray[np.uint64]  # of the labels
    threshold: float

    @classmethod
    def fit(
        cls, corpus: Corpus, vocabulary: Vocabulary, given: list[dict[int, str]], displays: Mapping[int, str]
    ) -> Self | None:
        """Nothing if too few documents have labels, or if those of each cannot be told from the others'."""
        labelled = [number for number, own in enumerate(given) if own]
        if len(labelled) < _FEWEST_EXAMPLES:
            return None
        labelled.sort(key=lambda number: (crc32(corpus.ids[number].encode()), corpus.ids[number]))
        labelled = labelled[:_MOST_EXAMPLES]
        counts = _count(corpus.select(np.array(labelled)), vocabulary)
        pairs = np.array([(row, key) for row, number in enumerate(labelled) for key in given[number]])
        keys, columns = np.unique(pairs[:, 1], return_inverse=True)
        carried = csr_array((np.ones(len(pairs), np.float32), (pairs[:, 0], columns)))
        as_texts = tokenise(Text("", displays[key], ()) for key in keys.tolist())
        name_counts = _count(as_texts, Vocabulary(as_texts.forms))

        features = np.union1d(counts.feature, name_counts.feature)
        documents = np.bincount(np.searchsorted(features, counts.feature), minlength=len(features) + 1)
        rarity = (1 + np.log((1 + len(labelled)) / (1 + documents))).astype(np.float32)
        vectors, names = (_vectors(own, features, rarity) for own in (counts, name_counts))
        learner = cls(
            features, rarity, vectors.T.tocsr(), carried, names.T.tocsr(), keys.astype(np.uint64), 0
        )
        threshold = learner._safe_threshold(vectors[:_MOST_CHECKED])
        return None if threshold is None else replace(learner, threshold=threshold)

    def suggest(
        self, corpus: Corpus, vocabulary: Vocabulary, documents: NDArray[np.int64]
    ) -> Iterator[tuple[int, int, float]]:
        """A document among these, a label's key and its score from 0 to 1."""
        for first in range(0, len(documents), _AT_ONCE):
            batch = documents[first : first + _AT_ONCE]
            vectors = _vectors(_count(corpus.select(batch), vocabulary), self.features, self.rarity)
            rows, labels, scores = self._best(vectors, held_out=False)
            sure = scores >= self.threshold
            columns = batch[rows[sure]], self.keys[labels[sure]], np.minimum(scores[sure], 1)
            yield from zip(*(column.tolist() for column in columns), strict=True)

    def _best(self, vectors: csr_array, held_out: bool) -> tuple[NDArray, NDArray, NDArray]:
        """Rows, labels and scores. If `held_out`, the rows are the first examples, and none sees itself."""
        near = (vectors @ self.examples).tocoo()
        votes = near.data**2 * ((near.data > _NEAR) & ~(held_out & (near.row == near.col)))
        votes /= (np.bincount(near.row, votes, vectors.shape[0]) + _DOUBT)[near.row]
        cast = votes > 0
        voted = csr_array((votes[cast], (near.row[cast], near.col[cast])), near.shape) @ self.carried
        named = vectors @ self.names
        if held_out:
            # No other example would have taught it a label that it alone carries.
            named = named - named * (self.carried[: vectors.shape[0]] * (self.carried.sum(axis=0) == 1))
        scores = (voted + _OWN_NAME * named).tocsr().sorted_indices().tocoo()
        plausible = np.flatnonzero(scores.data >= _THRESHOLDS[0])
        best = plausible[top_rows(scores.row[plausible], scores.data[plausible], _MOST_LABELS)]
        return scores.row[best], scores.col[best], scores.data[best]

    def _safe_threshold(self, vectors: csr_array) -> float | None:
        """With each example's labels hidden in turn: the best for F1, of those that are mostly right."""
        rows, labels, scores = self._best(vectors, held_out=True)
        if not len(rows):
            return None
        truth = self.carried[: vectors.shape[0]]
        passing = scores >= _THRESHOLDS[:, None]
        offered, right = passing.sum(axis=1), passing @ truth[rows, labels]
        # Guessing a label is right as often as examples carry it, and shows nothing about other documents.
        by_chance = passing @ self.carried.mean(axis=0)[labels]
        works = (right >= _LEAST_PRECISION * offered) & (right >= _LEAST_RECALL * truth.sum())
        works &= right >= 1.25 * by_chance
        return float(_THRESHOLDS[np.argmax(works * right / (offered + truth.sum()))]) if works.any() else None

    def to_arrays(self) -> dict[str, np.ndarray]:
        arrays: dict[str, np.ndarray] = {"features": self.features, "rarity": self.rarity, "keys": self.keys}
        for name in _MATRICES:
            matrix = getattr(self, name)
            arrays |= {f"{name}.{part}": getattr(matrix, part) for part in ("data", "indices", "indptr")}
        return arrays | {"threshold": np.array([self.threshold])}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        def matrix(name: str, width: int) -> csr_array:
            data, indices, starts = (arrays[f"{name}.{part}"] for part in ("data", "indices", "indptr"))
            return csr_array((data, indices, starts), shape=(len(starts) - 1, width))

        carried, names = (matrix(name, len(arrays["keys"])) for name in ("carried", "names"))
        examples, threshold = matrix("examples", carried.shape[0]), float(arrays["threshold"][0])
        return cls(arrays["features"], arrays["rarity"], examples, carried, names, arrays["keys"], threshold)


def _count(corpus: Corpus, vocabulary: Vocabulary) -> _Counts:
    """Each word is two features: its stem, and its first letters."""
    columns = []
    first = 0
    for block in corpus.blocks():
        sizes = np.diff(block.segment_starts)
        by_segment = np.repeat(np.arange(first, first + len(block)), np.diff(block.document_starts))
        words = (vocabulary.role == Role.WORD)[block.tokens]
        kinds = block.segment_kinds
        weights = np.repeat(
            np.select([kinds == Segment.TITLE, kinds == Segment.HEADING], [_TITLE, _HEADING], 1), sizes
        )
        documents, tokens = np.repeat(by_segment, sizes)[words] << 32, block.tokens[words]
        forms, positions = np.unique(tokens, return_inverse=True)
        roots = np.array(
            [crc32(vocabulary.forms[form].lower()[:_ROOT].encode()) for form in forms.tolist()], np.int64
        )
        stems = (vocabulary.code[tokens] >> np.uint64(32)).astype(np.int64)
        cells, cell = np.unique(
            np.append(documents | stems, documents | roots[positions]), return_inverse=True
        )
        columns.append((cells, np.bincount(cell, np.tile(weights[words], 2)).astype(np.float32)))
        first += len(block)
    cells, counts = map(np.concatenate, zip(*columns, strict=True))
    return _Counts(
        len(corpus), (cells >> 32).astype(np.int32), (cells & 0xFFFFFFFF).astype(np.uint64), counts
    )


def _vectors(counts: _Counts, features: NDArray, rarity: NDArray[np.float32]) -> csr_array:
    """Of length 1, or less by the share of a document's words that no example has."""
    columns = look_up(features, counts.feature)
    weights = (1 + np.log(counts.count)) * rarity[columns]
    kept = np.sort(top_rows(counts.document, weights, _FEATURES))
    rows, columns, weights = counts.document[kept], columns[kept], weights[kept]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    known = columns >= 0
    return csr_array((weights[known], (rows[known], columns[known])), shape=(counts.size, len(features)))
