"""Phrases that could be labels: a noun with its adjectives, and up to two complements."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from titolario.enrich.labels.set_phrases import SetPhrases
from titolario.enrich.labels.spans import span_sums
from titolario.enrich.labels.units import Mask, Positions, Stream, Units
from titolario.enrich.labels.words import (
    ACTION,
    BROAD,
    CLASSIFIER,
    CUE,
    FULL,
    NOUN,
    PALE,
    PLACE,
    PROTECTION,
    SOURCE,
    SURE_NOUN,
    UNKNOWN,
    Role,
)

Weights = NDArray[np.floating]
CUED = 1.3  # the fit of what follows "in materia di" in a title
_LONGEST = 8  # tokens
_LOOSE = 0.65  # the link made by any preposition but "di"


class Phrases(NamedTuple):
    starts: Positions
    lengths: Positions
    form: Weights  # about 0..1: how much its shape is that of a label, wherever it stands
    fit: Weights  # how far this occurrence is the whole of a subject; 1 is plain
    doubt: Weights  # 0..1: how much it needs to recur before it is taken for a term
    framed: Mask  # it opens with an action or a classifier: "istituzione del fondo"


def find_phrases(stream: Stream, set_phrases: SetPhrases) -> Phrases:
    terms, kinds_of_act = set_phrases.mark(stream)
    shapes = _Shapes(stream, stream.units(*terms))
    last_resort = _where(~stream.in_prose[kinds_of_act[0]], *kinds_of_act, 0.07, 1.0, 0.0, True)
    found = zip(*shapes.alone(), *shapes.chains(), last_resort, strict=True)
    return Phrases._make(map(np.concatenate, found))


def _next(values: NDArray, reach: int = 1) -> NDArray:
    """The value of the unit `reach` places on; zero past either end."""
    shifted = np.roll(values, -reach)
    shifted[slice(-reach, None) if reach > 0 else slice(-reach)] = 0
    return shifted


def _form(substance: NDArray) -> Weights:
    """Nothing for an action alone, little for a broad noun, all for one word of full substance."""
    return np.clip((substance - 3.0) / (FULL - 3), 0, 1)


def _where(chosen: Mask, *columns: ArrayLike) -> Phrases:
    phrases = Phrases._make(np.broadcast_to(column, chosen.shape) for column in columns)
    rows = np.flatnonzero(chosen & (phrases.fit > 0))
    return Phrases._make(column[rows] for column in phrases)


class _Shapes:
    """Every array is indexed by unit."""

    def __init__(self, stream: Stream, units: Units) -> None:
        self.stream, self.units = stream, units
        starts, ends, nouns, fixed = units
        substance = stream.vocabulary.substance.take(stream.tokens)
        self.substance = span_sums(substance, starts, ends).astype(np.float32) + FULL * fixed
        self.noun_substance, self.last_substance = substance[nouns], substance[ends - 1]
        self.action = stream.may_be(nouns, ACTION) & ~fixed
        self.framed = stream.may_be(nouns, ACTION | CLASSIFIER) & ~fixed
        self.source = stream.may_be(nouns, SOURCE) & ~fixed
        self.place = stream.may_be(ends - 1, PLACE)
        self.joint = stream.role_after(ends - 1)
        self.cut = (self.joint == Role.OF) | (self.joint == Role.OF_THE) | (self.joint == Role.WORD)
        self.link = self._links()
        self.tight = self.link > _LOOSE
        self.capitalised = ~stream.lower[starts] & stream.lower[starts - 1] & ~self.source
        # "Ministero della giustizia": the complement is what names it.
        self.institution = self.capitalised & self.tight & ~self.framed & ~_next(self.place)
        self.institution &= (self.substance <= BROAD) | _next(~stream.lower[starts])
        self.name_goes_on = self.capitalised & self._names_with_and()
        self.cued = self._cues()
        self.opening, self.closing = self._openings(), self._closings()

    def _links(self) -> Weights:
        """How tightly each unit is joined to the next: 0 if it is not."""
        starts, ends, _, _ = self.units
        gap, joint = _next(starts) - ends, self.joint
        article = (gap == 2) & (self.stream.role[ends + 1] == Role.ARTICLE)
        link = np.select(
            [gap == 0, (gap == 1) & (joint == Role.OF), (gap == 1) & (joint == Role.OF_THE)], [0.6, 1.0, 0.85]
        )
        link[((joint == Role.TO) | (joint == Role.TO_THE)) & ((gap == 1) | article)] = _LOOSE
        link[_next(self.source)] = 0
        return link

    def _names_with_and(self) -> Mask:
        """The first units of names such as "Ministero dell'università e della ricerca"."""
        stream, (starts, ends, _, _) = self.stream, self.units
        gap, after_and = _next(starts) - ends, stream.role[ends + 1]
        before = stream.role[starts - 1]
        joined = (self.joint == Role.AND) & (
            ((gap == 2) & (after_and == before)) | ((gap == 1) & (before == Role.OF))
        )
        return (
            self.tight & _next(joined) & ~_next(self.action, 2) & _next(stream.lower[starts] | self.place, 2)
        )

    def _cues(self) -> Mask:
        """The units that "in materia di" and its likes announce as the subject."""
        stream, starts = self.stream, self.units.starts
        introduced = stream.role[starts - 1] >= Role.ARTICLE
        cued = stream.may_be(starts - 1, CUE) | (stream.may_be(starts - 2, CUE) & introduced)
        return cued | _next(cued & self.framed & self.tight, -1)

    def _openings(self) -> Weights:
        """What comes before a unit: "accesso" in "diritto di accesso" is only a part."""
        stream, starts = self.stream, self.units.starts
        before, prose = stream.role[starts - 1], stream.in_prose[starts]
        complement = _next(self.tight & ~self.framed, -1)
        opening = np.where(complement, np.where(before == Role.OF, 0.7, 0.9), 1.0)
        opening[(before == Role.WORD) & _next((self.link > 0) & ~self.framed, -1)] = 0.4
        opening[self.cued] = np.where(prose[self.cued], 2.0, CUED)
        opening[_next(self.name_goes_on, -1) | _next(self.name_goes_on, -2)] *= 0.4
        opening[_next(self.institution, -1)] *= 0.4
        opening[self.institution & prose] *= 0.6
        opening[self.place] *= np.where(prose[self.place], 0.2, 0.7)

        # "Articolo 5 del codice di procedura civile" is a citation, to its last word.
        cited = self.source | ((stream.role[starts - 2] == Role.NUMBER) & (before == Role.OF_THE))
        opening[cited] *= np.where(prose[cited], 0.05, 0.45)
        opening[_next(self.source & self.tight, -1) & (prose | (before == Role.OF))] *= 0.05
        return opening

    def _closings(self) -> Weights:
        """What follows a unit: "diritto" in "diritto di accesso" is cut short."""
        starts, ends, _, _ = self.units
        closing = np.where(self.cut, np.where(ends - starts > 1, 0.9, 0.6), 1.0)
        closing[self.institution] = 0.4
        closing[self.framed & (self.joint == Role.WORD) & _next(self.place)] = 0  # "Regione Campania"
        closing[(self.link == _LOOSE) & (ends - starts == 1)] = 0.7
        # "Fatto a Madrid il 21 gennaio".
        dated = (self.joint == Role.ARTICLE) & (self.stream.role[ends + 1] == Role.NUMBER)
        closing[dated & ~self.stream.lower[starts]] = 0
        closing[(self.joint == Role.NUMBER) & (self.stream.role[ends + 1] != Role.SIGN)] = 0.2
        return closing

    def alone(self) -> Iterator[Phrases]:
        """Each unit whole, and with fewer of its adjectives."""
        starts, ends, nouns, fixed = self.units
        sizes, fit = ends - starts, self.opening * self.closing
        # In prose, a word that stands alone must be known for a noun: adjectives and misprints abound.
        guessed = self.stream.may_be(nouns, UNKNOWN) & ~self.stream.may_be(nouns, SURE_NOUN)
        noun = self.stream.may_be(nouns, NOUN) & ~guessed
        word = np.where(noun, 0.7, np.where(self.stream.in_prose[starts], 0.1, 0.5))
        form = _form(self.substance) * np.where(sizes > 1, 1.0, word) * np.where(self.action, 0.5, 1.0)
        ends_pale = (sizes > 1) & ~fixed & (self.last_substance == PALE) & (self.substance > FULL)
        form[ends_pale] *= 0.6
        # "In materia di adozione": announced and complete, even an action is a subject.
        announced = (
            self.cued & (sizes == 1) & (self.joint == Role.SIGN) & (self.stream.role[starts - 1] == Role.OF)
        )
        form[announced] = word[announced]
        # A broad noun by itself is a last resort, for a text as short as a title.
        enough = (
            (self.substance > BROAD) | announced | (~self.stream.in_prose[starts] & ~self.cut & ~self.source)
        )
        doubt = np.where(fixed, 0, 0.1 + 0.25 * np.minimum(sizes, 3))
        yield _where((form > 0) & enough, starts, sizes, form, fit, doubt, self.action)

        modified = (sizes > 1) & (nouns == starts) & ~self.source & ~(fixed & (sizes > 2))
        pale = (self.substance - self.noun_substance < 3) & ~fixed
        headed = modified & (self.noun_substance > BROAD) & (noun | pale)
        head_fit = self.opening * np.where(pale, 0.9 * self.closing, 0.3)
        yield _where(headed, starts, 1, _form(self.noun_substance) * word, head_fit, 0.35, False)
        shortened = (
            modified & ~fixed & (sizes > 2) & (self.substance > 1.5 * FULL) & self.stream.lower[ends - 1]
        )
        shortened &= (self.stream.role[starts + 1] == Role.WORD) & ~self.capitalised
        yield _where(shortened, starts, 2, 0.9, self.opening * np.where(ends_pale, 1.0, 0.7), 0.9, False)

    def chains(self) -> Iterator[Phrases]:
        """Two units and three, joined by prepositions."""
        starts, ends, nouns, _ = self.units
        plain = self.stream.role[starts - 1] == Role.OF
        # A broad noun ends a phrase well only in the likes of "diritto di accesso".
        ending = np.where(
            self.substance > BROAD + PALE, 1.0, np.where(self.cut, 0.0, np.where(plain, 0.9, 0.45))
        )
        ending *= np.where(self.place, 0.5 * (self.stream.role[starts - 1] != Role.WORD), 1.0)
        ending *= np.where(self.action & ~plain, 0.5, 1.0)
        closing = np.where(self.closing < 1, 0.7 * self.closing, 1.0)
        # "Proroga di termini" needs its action, where "istituzione dell'anagrafe" can do without.
        strength = np.where(self.framed, np.where(_next(self.substance) <= BROAD, 0.9, 0.55), 1.0)
        # In "cessione dei beni ai creditori" the creditors are not the goods'.
        strength[(self.link == _LOOSE) & _next(self.tight, -1)] *= 0.6
        strength[self.stream.may_be(nouns, PROTECTION)] = 1.25
        substance = self.substance + 2 * (self.joint == Role.OF)
        for reach in (1, 2):
            strength = strength * _next(self.link, reach - 1)
            substance, lengths = substance + _next(self.substance, reach), _next(ends, reach) - starts
            form = strength * _form(substance) * _next(ending, reach) * 0.8 ** np.maximum(lengths - 3, 0)
            doubt = np.minimum(1.2 + 0.2 * reach - 0.9 * strength, 1.0)
            doubt[self.institution] *= 0.5
            fit = self.opening * _next(closing, reach)
            whole = (form > 0.1) & (lengths <= _LONGEST) & ~self.name_goes_on
            yield _where(whole, starts, lengths, form, fit, doubt, self.framed)
        yield _where(self.name_goes_on & (lengths <= _LONGEST), starts, lengths, 1.0, fit, 0.4, False)
