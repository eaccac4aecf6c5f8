"""Where each word occurs, in shards by root, so that a query reads only the shards of its words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import msgpack
import numpy as np
from numpy.typing import NDArray

from titolario.search.words import ROOT_SHIFT

Positions = NDArray[np.uint32]

_SHARD_WORDS = 8_192
_FAR = 0xFFFF  # a gap that does not fit in two bytes is kept apart


@dataclass(frozen=True)
class Postings:
    keys: NDArray[np.uint64]  # sorted
    counts: NDArray[np.uint32]
    positions: Positions  # each key's in turn, ascending

    @classmethod
    def of(cls, keys: NDArray[np.uint64], terms: NDArray[np.integer], positions: Positions) -> Self:
        """The word at each position is `keys[term]`. Keys may repeat, or go unused."""
        distinct, ranks = np.unique(keys, return_inverse=True)
        pairs = (ranks.astype(np.uint64) << np.uint64(32))[terms]
        pairs |= positions
        pairs.sort()
        starts = np.searchsorted(pairs, np.arange(len(distinct), dtype=np.uint64) << np.uint64(32))
        counts = np.diff(starts, append=len(pairs)).astype(np.uint32)
        return cls(distinct[counts > 0], counts[counts > 0], pairs.astype(np.uint32))

    @classmethod
    def joined(cls, pieces: Sequence["Postings"]) -> Self:
        """One after the other: the keys stay sorted only if the pieces are the shards of one whole."""
        return cls(
            *(np.concatenate([getattr(piece, name) for piece in pieces]) for name in cls.__annotations__)
        )

    def terms(self) -> NDArray[np.int32]:
        """The number of each position's key."""
        return np.repeat(np.arange(len(self.keys), dtype=np.int32), self.counts)

    def to_shards(self) -> list[bytes]:
        count = 1 + len(self.positions) // _SHARD_WORDS
        owners = (self.keys >> np.uint64(32)) * np.uint64(count) >> np.uint64(32)
        cuts = np.searchsorted(owners, np.arange(count + 1, dtype=np.uint64))
        starts = np.append(0, np.cumsum(self.counts, dtype=np.int64))
        return [
            _pack(
                self.keys[first:last], self.counts[first:last], self.positions[starts[first] : starts[last]]
            )
            for first, last in pairwise(cuts)
        ]

    @classmethod
    def from_shard(cls, data: bytes) -> Self:
        keys, counts, gaps = _unpack(data)
        return cls(keys, counts, gaps.cumsum(dtype=np.uint32))

    @classmethod
    def of_relatives(cls, shard: bytes, key: int) -> Self:
        """Those of every word with the same root."""
        keys, counts, gaps = _unpack(shard)
        root = key >> ROOT_SHIFT
        first, last = (keys >> np.uint64(ROOT_SHIFT)).searchsorted(np.array([root, root + 1], np.uint64))
        start, end = sum(counts[:first].tolist()), sum(counts[:last].tolist())
        gaps[start : start + 1] += gaps[:start].sum(dtype=np.uint32)
        return cls(keys[first:last], counts[first:last], gaps[start:end].cumsum(dtype=np.uint32))

    @classmethod
    def from_shards(cls, shards: Iterable[bytes]) -> Self:
        return cls.joined([cls.from_shard(shard) for shard in shards])


def shard_of(key: int, shards: int) -> int:
    return (key >> 32) * shards >> 32


def _pack(keys: NDArray[np.uint64], counts: NDArray[np.uint32], positions: Positions) -> bytes:
    gaps = positions.copy()
    gaps[1:] -= positions[:-1]  # wraps round at each new key, and the sum wraps back
    arrays = (keys, counts, np.minimum(gaps, _FAR).astype(np.uint16), gaps[gaps >= _FAR])
    return msgpack.packb([array.tobytes() for array in arrays])


def _unpack(data: bytes) -> tuple[NDArray[np.uint64], NDArray[np.uint32], Positions]:
    keys, counts, near, far = map(np.frombuffer, msgpack.unpackb(data), ("<u8", "<u4", "<u2", "<u4"))
    gaps = near.astype(np.uint32)
    gaps[near == _FAR] = far
    return keys, counts, gaps
