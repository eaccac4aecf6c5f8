"""A text's capitalised words, and what the lexicon knows of each."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from titolario.ingest.anonymise.lexicon import Lexicon, skeleton
from titolario.ingest.anonymise.reading import key_of

_CAPITALS = "".join(letter for letter in map(chr, range(0x1F00)) if letter.isupper())
_WORD = re.compile(
    rf"""[{_CAPITALS}](?:
        (?<![^\W\d_][A-Z])(?:\.[A-Z](?![^\W\d_]))++\.?  # C.T.U.
      | (?<![^\W\d_][A-Z])\.
      | (?:[^\W\d_]|[0158|](?=[^\W\d_])|(?<=[^\W\d_]{{3}})[0158](?![\d/°]|[.,]\d))*+
        (?:'(?=[^\W\d_])|(?<=[AEIOUaeiou])')?
    )""",
    re.VERBOSE,
)
_ROMAN_NUMBER = re.compile(r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})|XL[IVX]*")
_ROYAL_NUMBER = re.compile(r"\s(?:II|III|IV|XII|XXIII)\b")
# What is left of "L A  C O R T E  D E I  C O N T I".
_CLOSED_UP_HEADING = re.compile(
    r"sentenza|ordinanza|repubblica|delpopolo|^(?:la)?corte(?:d|sup|cos)|^(?:il)?tribunale"
    r"|^sezione|propostoda"
    r"|indiritto|infatto|ediritto|dicausa|decisione|delprocesso|questimotivi|consigliodi|neiconfronti"
)
PARTICLES = frozenset(
    {
        "d",
        "da",
        "dal",
        "dall",
        "dalla",
        "dalle",
        "de",
        "degli",
        "dei",
        "del",
        "dell",
        "della",
        "delle",
        "dello",
    }
    | {"di", "la", "le", "li", "lo", "al", "el", "ben", "bin", "van", "von", "der", "den", "dos", "das", "du"}
    | {"mc", "mac", "abu", "ait"}
)
_SURNAME_PARTICLES = frozenset({"li", "lo", "le", "du", "ben", "bin", "das", "mac"})
_AMID_PROSE = re.compile(r"(?:[a-zà-ùé] |\b(?:[a-z]{1,3}\n|(?i:avv|sig|sig\.ra|dott|ctu)\.?\s))$")
_PROSE_GOES_ON = re.compile(r"[,;.)]|\s(?!(?:de[rn]?|l[ao]s?)\s[A-Z])[a-zè(]")
_ABBREVIATED = re.compile(r"\.(?!\s\d{1,2}(?:\.\d)?[.)]\s[A-Z])(?:\s?[a-z\d,;)]|[A-Z])")
_SENTENCE_START = re.compile(r"(?:^|[.!?:;\f\n)\"«“•-])\s?$")


class Word(NamedTuple):
    start: int
    end: int
    key: str  # folded
    capitals: bool
    formal: bool = False
    particle: bool = False
    initial: bool = False
    given: bool = False
    surname: bool = False
    ordinary: bool = False

    @property
    def listed(self) -> bool:
        return self.given or self.surname

    @property
    def plain(self) -> bool:
        """An ordinary word that no list knows as a name."""
        return self.ordinary and not self.listed


def full_words(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if not (word.particle or word.initial)]


def starts_sentence(text: str, at: int) -> bool:
    return _SENTENCE_START.search(text[max(0, at - 3) : at]) is not None


def capitalised_words(text: str, lexicon: Lexicon) -> list[Word]:
    words = []
    for match in _WORD.finditer(text):
        start, end = match.span()
        # A capital inside a word is a name that lost its space, or else a misread letter.
        if text[start - 1 : start].islower() and (end - start < 4 or text[start] == "I"):
            continue
        word = Word(start, end, *_describe(match[0], text[end : end + 1] == ".", lexicon)[2:])
        clipped = not word.listed and word.key[-1:] not in "aeiou" and _ABBREVIATED.match(text, end)
        is_suffix = text[start - 1 : start].isdigit() and len(word.key) < 3
        if (clipped and len(word.key) < 6) or is_suffix or (word.given and _ROYAL_NUMBER.match(text, end)):
            word = word._replace(formal=True, given=False, surname=False)
        elif word.key in _SURNAME_PARTICLES and _stands_alone(text, word):
            word = word._replace(particle=False, surname=True)
        words.append(word)
    return words


def _stands_alone(text: str, word: Word) -> bool:
    """ "La posizione di Li è stralciata": amid a sentence and before no name, a particle is the name."""
    return bool(
        _AMID_PROSE.search(text, max(0, word.start - 8), word.start) and _PROSE_GOES_ON.match(text, word.end)
    )


@lru_cache(maxsize=65536)
def _describe(spelling: str, before_stop: bool, lexicon: Lexicon) -> Word:
    key = key_of(spelling)
    word = Word(0, 0, key, spelling.isupper())
    if spelling.endswith("."):
        is_acronym = len(key) > 2 or (len(key) == 2 and key in lexicon.formal)
        return word._replace(formal=is_acronym, initial=not is_acronym)
    if (key in PARTICLES and (len(key) > 1 or "'" in spelling)) or spelling in ("O'", "N'", "M'"):
        return word._replace(particle=True)
    given, surname = key in lexicon.given_names, key in lexicon.surnames
    formal = (
        key in lexicon.formal
        or len(key) < 2
        or "." in spelling
        or _CLOSED_UP_HEADING.search(key) is not None
        or _ROMAN_NUMBER.fullmatch(spelling) is not None
        or (before_stop and key in lexicon.clipped and key[-1] not in "aeiou" and not given)
        or (skeleton(key) in lexicon.formal_skeletons and not (given or surname))
    )
    return word._replace(formal=formal, given=given, surname=surname, ordinary=lexicon.is_ordinary(key))
