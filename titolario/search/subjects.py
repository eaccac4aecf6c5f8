"""What the current run knows of the index's documents: topics, ranked labels and vectors."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from titolario.search.filing import Filing, Rankings, phrase_key
from titolario.search.index import Floats, Index, Numbers
from titolario.search.segments import Mask
from titolario.search.words import content_words

_ROWS_AT_ONCE = 512  # as floats, they stay in the processor's cache


class Ranked:
    """`Rankings`, with documents as the index numbers them; -1 is one that it lacks."""

    def __init__(self, rankings: Rankings, numbers: Numbers, documents: int) -> None:
        self._documents = documents
        self.names, self._keys, self._entries = rankings.names, rankings.keys, rankings.entries
        self._owners = np.repeat(numbers.astype(np.int32), rankings.sizes)
        self._starts = np.append(0, np.cumsum(rankings.sizes))

    def of(self, row: int) -> list[str]:
        return [self.names[entry] for entry in self._entries[self._starts[row] : self._starts[row + 1]]]

    def holders(self, name: int) -> tuple[NDArray[np.int32], Numbers]:
        """The documents that have it, and its rank in each."""
        [at] = np.nonzero(self._entries == name)
        at = at[self._owners[at] >= 0]
        return self._owners[at], at - self._starts[np.searchsorted(self._starts, at, "right") - 1] + 1

    def having(self, names: Collection[str], lowest_rank: int | None = None) -> Mask:
        found = np.zeros(self._documents, dtype=bool)
        for documents, ranks in map(self.holders, self.called(names)):
            found[documents[ranks <= lowest_rank] if lowest_rank else documents] = True
        return found

    def called(self, names: Collection[str]) -> list[int]:
        spelt = self.spelt([phrase_key(content_words(name)) for name in names])
        return [number for number in spelt if self.names[number] in names]

    def spelt(self, keys: Collection[int]) -> dict[int, int]:
        """The names that have one of these keys, each with its key."""
        wanted = np.array(list(keys), dtype=np.uint64)
        firsts, lasts = (self._keys.searchsorted(wanted, side).tolist() for side in ("left", "right"))
        return {name: key for key, *span in zip(keys, firsts, lasts, strict=True) for name in range(*span)}

    def counts(self, chosen: Mask) -> Numbers:
        return np.bincount(
            self._entries[np.append(chosen, False).take(self._owners)], minlength=len(self.names)
        )


class Subjects:
    """Those of one corpus. Vectors of different corpora cannot be compared."""

    def __init__(
        self, index: Index, filing: Filing, vector_ids: Sequence[str], vectors: NDArray[np.int8]
    ) -> None:
        numbers = _numbers(index.numbers, filing.ids)
        self.topics, self.labels = (
            Ranked(own, numbers, len(index)) for own in (filing.topics, filing.labels)
        )
        self.rows = _rows(numbers, len(index))
        # A document reworded since the run keeps its topics and labels, but they must not make it a hit.
        self.current = np.append(filing.digests, np.uint64(0))[self.rows] == index.documents["digest"]
        self._vector_rows = np.where(self.current, _rows(_numbers(index.numbers, vector_ids), len(index)), -1)
        self.has_vector = self._vector_rows >= 0
        self._vectors = vectors
        self._scales = 1 / np.maximum(np.sqrt(self._each_row(lambda rows: np.vecdot(rows, rows))), 1)

    def likeness(self, documents: Numbers, weights: Floats) -> Floats:
        """Each document's cosine with the weighted mean of these; 0 where it has no vector."""
        rows = self._vector_rows[documents]
        centre = (weights * self._scales[rows] / weights.sum()).astype(np.float32) @ self._vectors[rows]
        centre /= max(float(np.linalg.norm(centre)), 1e-9)
        cosines = self._each_row(lambda rows: rows @ centre) * self._scales
        return np.append(np.maximum(cosines, 0), np.float32(0))[self._vector_rows]

    def _each_row(self, measure: Callable[[Floats], Floats]) -> Floats:
        """The vectors stay bytes: as floats they would take four times the memory, and long to make."""
        found = np.empty(len(self._vectors), dtype=np.float32)
        for first in range(0, len(found), _ROWS_AT_ONCE):
            some = slice(first, first + _ROWS_AT_ONCE)
            found[some] = measure(self._vectors[some].astype(np.float32))
        return found


def _numbers(numbers: Mapping[str, int], ids: Sequence[str]) -> Numbers:
    return np.fromiter(map(numbers.get, ids, repeat(-1)), np.intp, len(ids))


def _rows(numbers: Numbers, documents: int) -> Numbers:
    rows = np.full(documents + 1, -1)
    rows[numbers] = np.arange(len(numbers))
    return rows[:-1]
