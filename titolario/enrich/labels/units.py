"""Nouns with their adjectives, found in a stream of tokens."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from titolario.enrich.labels.spans import longer_than
from titolario.enrich.labels.vocabulary import ACRONYM, NEVER_NOUN, Vocabulary
from titolario.enrich.labels.words import (
    ADJECTIVE,
    CLASSIFIER,
    INFINITIVE,
    LEADING,
    NOUN,
    PARTICIPLE,
    PLACE,
    SURE_NOUN,
    VERB,
    Role,
)

MARGIN = 12  # boundary tokens at each end of a stream, so that a look at a neighbour stays inside it
Positions = NDArray[np.intp]
Mask = NDArray[np.bool_]


class Units(NamedTuple):
    """In the order of the text."""

    starts: Positions
    ends: Positions
    nouns: Positions
    fixed: Mask  # a listed term of art


def covered(size: int, starts: Positions, lengths: Positions) -> Mask:
    mask = np.zeros(size, dtype=np.bool_)
    mask[starts] = True
    for offset, longer in longer_than(lengths):
        mask[starts[longer] + offset] = True
    return mask


class Stream:
    """Tokens with their roles. `in_prose` is false in titles, headings and texts as short as a title."""

    def __init__(self, vocabulary: Vocabulary, tokens: NDArray[np.int32], in_prose: Mask) -> None:
        self.vocabulary, self.tokens, self.in_prose = vocabulary, tokens, in_prose
        self.role = vocabulary.role.take(tokens)
        self._kinds = vocabulary.kinds.take(tokens)
        self.lower = vocabulary.lower.take(tokens)

    def may_be(self, positions: Positions, kinds: int) -> Mask:
        return self._kinds[positions] & kinds > 0

    def role_after(self, positions: Positions) -> NDArray[np.uint8]:
        """The next token's role; a sign if it opens a sentence, as after a heading with no full stop."""
        role = self.role[positions + 1]
        opens = self.lower[positions] & self.vocabulary.sentence_case[self.tokens[positions + 1]]
        return np.where(opens & (role != Role.WORD), np.uint8(Role.SIGN), role)

    def units(self, term_starts: Positions, term_lengths: Positions) -> Units:
        in_term = covered(len(self.tokens), term_starts, term_lengths)
        word = (self.role == Role.WORD) & ~in_term
        starts, nouns = self._heads(word, in_term)
        ends = np.concatenate([self._extend(nouns + 1, nouns, word), term_starts + term_lengths])
        fixed = np.arange(len(ends)) >= len(starts)
        starts, nouns = np.concatenate([starts, term_starts]), np.concatenate([nouns, term_starts])

        # A noun straight after a unit ("fondo pensione") opens another.
        apposed = ends[word[ends] & self.may_be(ends, SURE_NOUN) & ~self.may_be(ends, ADJECTIVE)]
        apposed = apposed[~self._acts_as_verb(apposed)]
        columns = zip(
            (starts, ends, nouns, fixed),
            (apposed, self._extend(apposed + 1, apposed, word), apposed, np.zeros(len(apposed), np.bool_)),
            strict=True,
        )
        units = Units._make(map(np.concatenate, columns))
        order = np.argsort(units.starts, kind="stable")
        return Units._make(column[order] for column in units)

    def _heads(self, word: Mask, in_term: Mask) -> tuple[Positions, Positions]:
        """Where each run of words starts a unit, and where its noun is."""
        first = np.flatnonzero(word[1:] & ~word[:-1] & ~in_term[:-1]) + 1
        before, forms = self.role[first - 1], self.tokens[first]
        usage, proper = self.vocabulary.usage[forms], self.vocabulary.proper[forms]
        opens_segment = self.tokens[first - 1] == self.vocabulary.boundary
        before = np.where(before == Role.QUOTE, np.maximum(self.role[first - 2], Role.QUOTE), before)
        # A title may open with "Nomina del", a headnote with "Spetta allo".
        opens_title = opens_segment & ~self.in_prose[first]
        opens_title &= ~self.may_be(first, VERB | PARTICIPLE) | np.isin(
            self.role[first + 1], (Role.OF, Role.OF_THE)
        )
        introduced = (before >= Role.ARTICLE) | opens_title
        modifier, noun = self.may_be(first, ADJECTIVE | PARTICIPLE), self.may_be(first, NOUN)

        # "Pubblico impiego" keeps its adjective; "conseguente lesione" loses it.
        before_noun = word[first + 1] & self.may_be(first + 1, NOUN) & ~self._acts_as_verb(first + 1)
        before_noun &= self._agree(first, first + 1)
        leading = self.may_be(first, LEADING) & before_noun & (before != Role.STOP)
        skipped = modifier & ~noun & ~proper & before_noun & self.may_be(first + 1, SURE_NOUN)
        skipped &= ~self.may_be(first + 1, ADJECTIVE) & ~leading

        after_pronoun = (before == Role.ARTICLE) & np.isin(self.role[first - 2], (Role.VERB_CUE, Role.NOT))
        unfit = after_pronoun & self.may_be(first, VERB) & ~self.may_be(first, SURE_NOUN)
        unfit |= ~noun & (self.may_be(first, INFINITIVE | LEADING) | (modifier & (usage & NEVER_NOUN > 0)))
        # With no article or preposition, an adjective belongs to an earlier noun, and a name is a signature.
        coordinated = self.may_be(first - 2, ADJECTIVE) & self.may_be(first, ADJECTIVE)
        after_adjective = (before == Role.STOP) | coordinated
        signature = ~self.lower[first] & ~(self.lower[first + 1] & (self.role[first + 1] >= Role.WORD))
        signature &= (self.in_prose[first] | (proper & (before == Role.SIGN))) & (usage & ACRONYM == 0)
        bare = (
            noun
            & ~(modifier & after_adjective)
            & ~self._acts_as_verb(first)
            & ~signature
            & (before != Role.NOT)
        )
        head = np.where(introduced, ~unfit, bare) | leading | skipped
        return (first + skipped)[head], (first + (skipped | leading))[head]

    def _extend(self, ends: Positions, nouns: Positions, word: Mask) -> Positions:
        growing = np.arange(len(ends))
        for _ in range(3):
            growing = growing[word[ends[growing]]]
            growing = growing[self._modifies(ends[growing], nouns[growing])]
            ends[growing] += 1
        # "Radiazioni non ionizzanti".
        negated = np.flatnonzero((self.role[ends] == Role.NOT) & word[ends + 1])
        last = ends[negated] + 1
        adjective = self.may_be(last, ADJECTIVE | PARTICIPLE) & self._modifies(last, nouns[negated])
        ends[negated[adjective & ~self._governs(last)]] += 2
        return ends

    def _governs(self, positions: Positions) -> Mask:
        return np.isin(
            self.role_after(positions), (Role.STOP, Role.VERB_CUE, Role.ARTICLE, Role.TO_THE, Role.TO)
        )

    def _modifies(self, positions: Positions, nouns: Positions) -> Mask:
        # "Funzioni delegate ai comuni" is a clause; "permessi retribuiti" is a term.
        adjective = self.may_be(positions, ADJECTIVE) | ~self.may_be(positions, SURE_NOUN | VERB | INFINITIVE)
        adjective = np.where(self.may_be(positions, PARTICIPLE), ~self._governs(positions), adjective)
        adjective &= self._agree(positions, nouns) & ~self._acts_as_verb(positions)
        return adjective | self._continues_name(positions, nouns)

    def _continues_name(self, positions: Positions, nouns: Positions) -> Mask:
        forms = self.tokens[positions]
        in_running_text = ~self.lower[nouns] & self.lower[nouns - 1] & ~self.vocabulary.upper[forms]
        # "Regione Campania" and "Campania" are one label.
        classified = self.may_be(positions, PLACE) & self.may_be(nouns, CLASSIFIER)
        return ~self.lower[positions] & (self.vocabulary.proper[forms] | in_running_text) & ~classified

    def _agree(self, adjectives: Positions, nouns: Positions) -> Mask:
        vocabulary = self.vocabulary
        return vocabulary.as_adjective[self.tokens[adjectives]] & vocabulary.as_noun[self.tokens[nouns]] > 0

    def _acts_as_verb(self, positions: Positions) -> Mask:
        return self.may_be(positions, VERB) & (
            (self.role_after(positions) == Role.ARTICLE)
            | (self.role[positions - 1] == Role.VERB_CUE)
            | ~self.may_be(positions, NOUN | ADJECTIVE | PARTICIPLE)
        )
