"""A corpus's distinct forms as arrays: what each can be, how it is shown and what it adds to a key."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from titolario.enrich import lexicon
from titolario.enrich.corpus import Corpus
from titolario.enrich.labels.keys import label_key, word_stems
from titolario.enrich.labels.spans import longer_than
from titolario.enrich.labels.words import (
    ADJECTIVE,
    INFINITIVE,
    NAME_WORD,
    NOUN,
    PARTICIPLE,
    PLACE,
    SURE_NOUN,
    UNKNOWN,
    VERB,
    Role,
    describe,
)
from titolario.enrich.words import look_up

# What usage can say of a word: one byte, kept with the labeller.
OFTEN_NOUN, MOSTLY_NOUN, NEVER_NOUN, OFTEN_VERB, ATTRIBUTIVE, CAPITALISED, ACRONYM, LOWER = (
    1 << bit for bit in range(8)
)
KEY_BITS = 46
_BASE = 0x9E3779B97F4A7C15
_MODULUS = 1 << 64
_LONGEST_TERM = 16  # tokens
_BLOCK_TOKENS = 1 << 18
_BLOCK_DOCUMENTS = 1 << 10  # a document's place in its block, a key and a spelling fill 64 bits


def _fold(stems: list[str]) -> int:
    code = 0
    for stem in stems:
        code = (code * _BASE + lexicon.key(stem)) % _MODULUS
    return code


def key_code(key: str) -> int:
    """A `label_key` as the number that `Vocabulary.key_codes` gives to the same phrase."""
    return _fold(key.split()) >> (64 - KEY_BITS)


@lru_cache(maxsize=1 << 14)
def label_code(label: str) -> int:
    return key_code(label_key(label))


def blocks(corpus: Corpus) -> Iterator[tuple[int, int]]:
    """Ranges of documents small enough for their working arrays to stay in the processor's cache."""
    starts = corpus.segment_starts[corpus.document_starts]
    first = 0
    while first < len(corpus):
        fitting = int(np.searchsorted(starts, starts[first] + _BLOCK_TOKENS))
        end = min(fitting, first + _BLOCK_DOCUMENTS, len(corpus))
        yield first, end
        first = end


class Vocabulary:
    """Every array is indexed by form. The last entry is a full stop, which stands between segments."""

    def __init__(self, forms: list[str]) -> None:
        self.forms = [*forms, "."]
        self.boundary = len(forms)
        numbers: dict[str, int] = {}
        self.word = np.array([numbers.setdefault(form.lower(), len(numbers)) for form in self.forms])
        self.word_numbers, self.words = numbers, list(numbers)
        stems = [word_stems(word) for word in self.words]
        traits = np.array(list(map(describe, self.words, stems)), dtype=np.uint16)[self.word]
        self.role = traits[:, 0].astype(np.uint8)
        self.kinds = traits[:, 1].astype(np.uint16)
        self.substance = traits[:, 2].astype(np.uint8)
        self.as_noun = traits[:, 3].astype(np.uint8)
        self.as_adjective = traits[:, 4].astype(np.uint8)
        self.code = np.array(list(map(_fold, stems)), dtype=np.uint64)[self.word]
        self.shift = np.power(np.uint64(_BASE), np.array(list(map(len, stems)), dtype=np.uint64))[self.word]
        self.lower = np.array([form.islower() for form in self.forms])
        # "I" is as often a numeral as an article.
        self.sentence_case = np.array([form.istitle() and form != "I" for form in self.forms])
        self.upper = np.array([form.isupper() for form in self.forms])

    def key_codes(
        self, tokens: NDArray[np.int32], starts: NDArray[np.intp], lengths: NDArray[np.intp]
    ) -> NDArray[np.uint64]:
        codes = self.code[tokens[starts]]
        for offset, longer in longer_than(lengths):
            forms = tokens[starts[longer] + offset]
            codes[longer] = codes[longer] * self.shift[forms] + self.code[forms]
        return codes >> np.uint64(64 - KEY_BITS)

    def apply(self, usage_of: Mapping[str, int]) -> None:
        """Settle each word's kinds and usual capitals with what a corpus's usage says of it."""
        self.usage = np.array([usage_of.get(word, 0) for word in self.words], dtype=np.uint8)[self.word]
        self._settle_capitals()
        self._settle_kinds()

    def _settle_capitals(self) -> None:
        unknown, short = self.kinds & UNKNOWN > 0, np.array([len(form) <= 4 for form in self.forms])
        unseen = self.usage & (CAPITALISED | ACRONYM | LOWER) == 0
        acronym = (self.usage & ACRONYM > 0) | (unseen & unknown & self.upper & short)
        self.proper = acronym | (self.usage & (CAPITALISED | LOWER) == CAPITALISED) | (self.kinds & PLACE > 0)
        self.proper |= unseen & ~self.lower & (self.kinds & ~np.uint16(NOUN) == UNKNOWN)
        # Unless they are names, short unknown words are abbreviations, and those with digits are misprints.
        garbled = short | np.array([not form.isalpha() and form.isalnum() for form in self.forms])
        self.role[(self.role == Role.WORD) & unknown & garbled & ~self.proper] = Role.STOP

        # Drafters capitalise freely: a common noun or adjective is shown in lower case however it is written.
        plain = (self.kinds & SURE_NOUN > 0) | (self.usage & (CAPITALISED | LOWER) == LOWER)
        plain |= (self.kinds & (ADJECTIVE | PARTICIPLE) > 0) & ~unknown & (self.usage & OFTEN_NOUN == 0)
        plain &= self.kinds & (PLACE | NAME_WORD) == 0
        named = self.proper & ~plain

        is_word = self.role == Role.WORD
        written = [
            form.rstrip("'") if word else form
            for form, word in zip(self.forms, is_word.tolist(), strict=True)
        ]
        self.spellings = written + [
            form.upper() if initials else _capitalise(form) if name else form.lower()
            for form, initials, name in zip(written, acronym.tolist(), named.tolist(), strict=True)
        ]
        codes = [crc32(spelling.encode(errors="replace")) for spelling in self.spellings]
        self.spelling_codes = np.array(codes, dtype=np.uint32)
        self.has_capital = np.array([text != text.lower() for text in self.spellings], dtype=np.uint8)

        # A capital counts only in running text, and on a common word only after an article.
        article = (self.role >= Role.ARTICLE) & (self.role <= Role.TO_THE)
        common = self.usage & (CAPITALISED | LOWER) == LOWER
        self._trust_after = np.where(self.lower, 1 + article, ~self.upper & is_word).astype(np.uint8)
        self._trust_needed = np.select([self.lower, self.upper | plain], [0, 3], 1 + common).astype(np.uint8)

    def _settle_kinds(self) -> None:
        usage, kinds = self.usage, self.kinds
        noun = np.where(kinds & NOUN, usage & OFTEN_NOUN, usage & MOSTLY_NOUN) > 0
        noun = (noun & (kinds & INFINITIVE == 0)) | (self.proper & (kinds & UNKNOWN > 0))
        kinds[noun] |= NOUN | SURE_NOUN
        kinds[usage & OFTEN_VERB > 0] |= VERB
        # A participle that seldom takes a complement has become an adjective.
        attributive = (usage & (ATTRIBUTIVE | OFTEN_VERB) == ATTRIBUTIVE) & (kinds & PARTICIPLE > 0)
        kinds[attributive] = kinds[attributive] & ~np.uint16(PARTICIPLE) | ADJECTIVE
        kinds[(usage & NEVER_NOUN > 0) & (kinds & SURE_NOUN == 0) & ~self.proper] &= ~np.uint16(NOUN)

    def shown(self, forms: NDArray[np.int32], previous: NDArray[np.int32]) -> NDArray[np.int32]:
        """Positions in `spellings`, which has each form as written and then as it is usually written."""
        as_written = self._trust_after.take(previous) >= self._trust_needed.take(forms)
        return np.where(as_written, forms, forms + len(self.forms))


class KeyFinder:
    """Finds any of a list of keys in a stream of tokens, a word at a time."""

    def __init__(self, keys: list[str]) -> None:
        stems = [key.split() for key in keys]
        whole = np.array(list(map(_fold, stems)), dtype=np.uint64)
        self._order = np.argsort(whole)
        self._whole = whole[self._order]
        self._openings = np.unique(
            np.array([_fold(own[:size]) for own in stems for size in range(1, len(own) + 1)], dtype=np.uint64)
        )

    def find(self, vocabulary: Vocabulary, tokens: NDArray[np.int32]) -> tuple[NDArray[np.intp], ...]:
        """Each occurrence's start, its length, and its key's position in the list. `tokens` end in a stop."""
        starts = np.flatnonzero((look_up(self._openings, vocabulary.code) >= 0).take(tokens))
        codes, found = vocabulary.code[tokens[starts]], []
        for length in range(1, _LONGEST_TERM + 1):
            last = tokens[starts + length - 1]
            position = look_up(self._whole, codes)
            hit = (position >= 0) & (vocabulary.role[last] != Role.ARTICLE)
            found.append((starts[hit], np.full(hit.sum(), length), self._order[position[hit]]))
            following = tokens[starts + length]
            codes = codes * vocabulary.shift[following] + vocabulary.code[following]
            goes_on = (look_up(self._openings, codes) >= 0) & (following != vocabulary.boundary)
            starts, codes = starts[goes_on], codes[goes_on]
        return tuple(map(np.concatenate, zip(*found, strict=True)))


def _capitalise(form: str) -> str:
    return form.title() if form.isupper() or form.islower() else form
