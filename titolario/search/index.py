"""Every segment as one index, which reads the positions of a word when a query first needs them."""

import datetime
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from titolario.errors import StoreError
from titolario.search.postings import Positions, Postings, shard_of
from titolario.search.segments import FOR_EVER, Catalogue, Mask, Role, newest
from titolario.search.words import STEM_SHIFT, key

Floats = NDArray[np.float32]
Numbers = NDArray[np.intp]
Fetch = Callable[[list[tuple[int, int]]], list[bytes]]  # shards, by their segment's number and their own
T = TypeVar("T", bound=tuple)

SAME_FORM, SAME_STEM, SAME_ROOT = 1.0, 0.7, 0.5
_ROLE_WEIGHTS = {Role.TITLE: 4.0, Role.PREAMBLE: 0.3, Role.BODY: 1.0, Role.REPEALED: 0.3}
_OPENING_BOOST, _OPENING_WORDS = 4.0, 20  # a text names its subject first
_K1, _B = 1.2, 0.6
_CACHED_NUMBERS = 12_000_000
_SMALLEST_ENTRY = 200
_MOST_WORDS = 4_000_000_000  # positions have 32 bits
_BLOCK = 32  # positions; most blocks lie within one part


class Places(NamedTuple):
    """Where a word or a phrase starts, in any of its related spellings."""

    positions: Positions
    closeness: Floats  # to the spelling asked for


class Matches(NamedTuple):
    """A strength is BM25's term frequency, from 0 to 1."""

    parts: Numbers
    part_strengths: Floats
    documents: Numbers
    strengths: Floats


class Wording(NamedTuple):
    """Which parts count: each one's weight, which is 0 if it does not."""

    name: Hashable
    weights: Floats


class _Cache(Generic[T]):
    """Starts afresh when it is full. Threads may share it."""

    def __init__(self) -> None:
        self._values: dict[Hashable, T] = {}
        self._size = 0

    def get(self, name: Hashable) -> T | None:
        return self._values.get(name)

    def put(self, name: Hashable, value: T) -> T:
        if self._size > _CACHED_NUMBERS:
            self._values, self._size = {}, 0
        self._size += len(value[0]) + _SMALLEST_ENTRY
        self._values[name] = value
        return value


class Index:
    def __init__(self, catalogues: Sequence[Catalogue], shard_counts: Sequence[int]) -> None:
        self.catalogue = catalogue = Catalogue.joined(catalogues)
        if catalogue.words() >= _MOST_WORDS:
            raise StoreError("search takes up to four billion words: divide the documents among more stores")
        self.numbers, self.alive = newest(catalogue.ids)
        self.documents, self.parts = catalogue.documents, catalogue.parts
        self.first_parts = np.append(0, np.cumsum(self.documents["parts"]))
        self.part_starts = np.append(0, np.cumsum(self.parts["size"])).astype(np.uint32)
        self.owners = catalogue.of_parts(np.arange(len(self), dtype=np.int32))
        blocks = np.diff((self.part_starts + (_BLOCK - 1)) // _BLOCK)
        self._block_parts = np.repeat(np.arange(len(self.parts), dtype=np.int32), blocks)
        self._shard_counts = shard_counts
        self._segment_starts = np.cumsum([0, *(own.words() for own in catalogues)]).astype(np.uint32)
        self._places: _Cache[Places] = _Cache()
        self._matches: _Cache[Matches] = _Cache()

        weights = np.array([_ROLE_WEIGHTS[role] for role in Role], dtype=np.float32)[self.parts["role"]]
        self._weights = weights * catalogue.of_parts(self.alive)
        self.newest = Wording(None, self._weights * (self.parts["until"] == FOR_EVER))
        lengths = np.bincount(self.owners, self.parts["size"] * (self.newest.weights > 0), len(self))
        self._damping = _damping(lengths, len(self.numbers))
        self._part_damping = _damping(self.parts["size"], len(self.parts) - len(self))  # titles aside

    def __len__(self) -> int:
        return len(self.catalogue.ids)

    def wording(
        self, name: Hashable, day: datetime.date | None, repealed: Collection[Sequence[str]] | None
    ) -> Wording:
        """That of a day, or the newest. With `repealed` (act and article), repealed articles do not count."""
        weights = self.newest.weights
        if day:
            ordinal = day.toordinal()
            weights = self._weights * ((self.parts["since"] <= ordinal) & (ordinal <= self.parts["until"]))
        if repealed is not None:
            weights = weights * (self.parts["role"] != Role.REPEALED)
            gone: dict[int, set[str]] = {}
            for law, article in repealed:
                if law in self.numbers:
                    gone.setdefault(self.numbers[law], set()).add(article.removeprefix(law))
            for document, articles in gone.items():
                names = enumerate(self.part_names(document), self.first_parts[document])
                weights[[part for part, own in names if own.partition("@")[0] in articles]] = 0
        return Wording(name, weights)

    def part_names(self, document: int) -> list[str]:
        return self.catalogue.part_names[document].split("\n")

    def mask(self, ids: Collection[str]) -> Mask:
        chosen = np.zeros(len(self), dtype=bool)
        chosen[[self.numbers[name] for name in ids if name in self.numbers]] = True
        return chosen

    def read(self, words: Collection[bytes], fetch: Fetch) -> dict[bytes, Places]:
        known = {word: places for word in words if (places := self._places.get(word))}
        missing = [word for word in words if word not in known]
        segments = list(enumerate(self._shard_counts))
        shards = iter(fetch([(at, shard_of(key(word), size)) for word in missing for at, size in segments]))
        for word in missing:
            own = key(word)
            pieces = [Postings.of_relatives(next(shards), own) for _ in segments]
            known[word] = self._places.put(word, self._in_order(own, pieces))
        return known

    def phrase(self, words: Sequence[bytes], places: dict[bytes, Places], exactly: bool) -> Places:
        rarest = min(range(len(words)), key=lambda at: len(places[words[at]].positions))
        positions, closeness = places[words[rarest]]
        positions = positions - np.uint32(rarest)
        for offset, word in enumerate(words):
            if offset != rarest and len(positions):
                other, wanted = places[word], positions + np.uint32(offset)
                at = np.minimum(np.searchsorted(other.positions, wanted), len(other.positions) - 1)
                [found] = np.nonzero(other.positions[at] == wanted)
                positions, closeness = (
                    positions[found],
                    np.minimum(closeness[found], other.closeness[at[found]]),
                )
        kept = closeness == SAME_FORM if exactly else slice(None)
        return Places(positions[kept], closeness[kept])

    def places(self, words: tuple[bytes, ...], places: dict[bytes, Places], exactly: bool) -> Places:
        if len(words) == 1 and not exactly:
            return places[words[0]]
        name = words, exactly
        return self._places.get(name) or self._places.put(name, self.phrase(words, places, exactly))

    def matches(self, name: Hashable, places: Places, wording: Wording) -> Matches:
        """`name` stands for the `places`."""
        if known := self._matches.get((name, wording.name)):
            return known
        parts = self.parts_at(places.positions)
        depths = (places.positions - self.part_starts.take(parts)).astype(np.float32)
        weights = places.closeness * (1 + _OPENING_BOOST / (1 + depths / _OPENING_WORDS) ** 2)
        parts, in_parts = _totals(parts, weights.astype(np.float32, copy=False))
        in_parts *= wording.weights.take(parts)
        if not (counted := in_parts > 0).all():
            parts, in_parts = parts[counted], in_parts[counted]
        documents, counts = _totals(self.owners.take(parts), in_parts)
        found = Matches(
            parts,
            in_parts / (in_parts + self._part_damping.take(parts)),
            documents,
            counts / (counts + self._damping.take(documents)),
        )
        return self._matches.put((name, wording.name), found)

    def highest(self, of_parts: Floats) -> Floats:
        """Each document's highest value among its parts."""
        return np.maximum.reduceat(of_parts, self.first_parts[:-1]) if len(self) else of_parts

    def parts_at(self, positions: Positions) -> Numbers:
        parts = self._block_parts.take(positions // _BLOCK).astype(np.intp)
        [later] = np.nonzero(self.part_starts[1:].take(parts) <= positions)
        parts[later] = np.searchsorted(self.part_starts, positions[later], "right") - 1
        return parts

    def rarity(self, matches: Matches) -> float:
        found = len(matches.documents)
        return float(np.log(1 + (len(self.numbers) - found + 0.5) / (found + 0.5)))

    def _in_order(self, own: int, pieces: list[Postings]) -> Places:
        if not pieces:
            return Places(np.zeros(0, np.uint32), np.zeros(0, np.float32))
        found = Postings.joined(pieces)
        positions = found.positions + np.repeat(self._segment_starts[:-1], [len(p.positions) for p in pieces])
        differences = found.keys ^ np.uint64(own)
        closeness = np.select(
            [differences == 0, differences >> STEM_SHIFT == 0], [SAME_FORM, SAME_STEM], SAME_ROOT
        )
        order = np.argsort(positions, kind="stable")  # merges the runs that are sorted already
        return Places(
            positions.take(order), np.repeat(closeness.astype(np.float32), found.counts).take(order)
        )


def _totals(groups: NDArray[np.integer], values: Floats) -> tuple[Numbers, Floats]:
    """The distinct `groups`, which are sorted, and the sum of each one's values."""
    is_first = np.ones(len(groups), dtype=bool)
    np.not_equal(groups[1:], groups[:-1], out=is_first[1:])
    [firsts] = is_first.nonzero()
    distinct = groups.take(firsts).astype(np.intp, copy=False)
    return distinct, np.add.reduceat(values, firsts) if len(firsts) else values


def _damping(lengths: NDArray, counted: int) -> Floats:
    return (_K1 * (1 - _B + _B * lengths / (lengths.sum() / max(counted, 1) or 1))).astype(np.float32)
