"""Array operations on spans of tokens, and on runs of equal values."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray


def longer_than(lengths: NDArray[np.integer]) -> Iterator[tuple[int, NDArray[np.intp]]]:
    """Each offset from 1, with the spans that reach it."""
    offset, longer = 1, np.flatnonzero(lengths > 1)
    while len(longer):
        yield offset, longer
        offset += 1
        longer = longer[lengths[longer] > offset]


def span_sums(values: NDArray, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray:
    """In the type of `values`, which may wrap round. No span starts at 0."""
    running = np.cumsum(values, dtype=values.dtype)
    return running[ends - 1] - running[starts - 1]


def run_starts(values: NDArray) -> NDArray[np.intp]:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.append(True, values[1:] != values[:-1])[: len(values)])


def highest_of_runs(scores: NDArray, starts: NDArray[np.intp]) -> NDArray:
    """For each row, the highest score in its run."""
    return np.repeat(np.maximum.reduceat(scores, starts), np.diff(starts, append=len(scores)))


def best_of_runs(scores: NDArray, starts: NDArray[np.intp]) -> NDArray[np.intp]:
    """The first row that has the highest score in each run."""
    winners = np.flatnonzero(scores == highest_of_runs(scores, starts))
    return winners[np.searchsorted(winners, starts)]


def top_rows(documents: NDArray[np.int32], scores: NDArray[np.floating], limit: int) -> NDArray[np.intp]:
    """The best rows of each document, best first. `documents` is sorted; earlier rows win ties."""
    worse = np.uint64(0xFFFF) - scores.astype(np.float16).view(np.uint16)
    packed = (documents - documents[:1]).astype(np.uint64) << np.uint64(48) | worse << np.uint64(32)
    rows = np.arange(len(documents))
    order = (np.sort(packed | rows.astype(np.uint64)) & np.uint64(0xFFFFFFFF)).astype(np.intp)
    starts = run_starts(documents)
    return order[rows - np.repeat(starts, np.diff(starts, append=len(rows))) < limit]
