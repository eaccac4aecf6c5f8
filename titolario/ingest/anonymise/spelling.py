"""What a run of capitalised words names, judging by the words alone."""

import re
from enum import Enum, auto
from itertools import pairwise

from titolario.ingest.anonymise.capitalised import Word, full_words, starts_sentence
from titolario.ingest.anonymise.lexicon import lexicon

SAINTS = frozenset({"san", "sant", "santa", "santo", "santissima", "madonna"})
# Names that more often start a sentence as plain words.
_OPENERS = frozenset(
    {"resta", "salvo", "salvi", "fermo", "secondo", "primo", "ultimo", "vera", "chiara", "giusto", "norma"}
)
_SURNAME_ENDING = re.compile(
    r".{2,}(?:[aeiou](?:ll|tt|cc|zz|ss)[io]|[aeio]ni|[ae]ri|[ae]si|chi|ghi|ldi|rdi|olo|oli"
    r"|[ae]ro|scu|[ao]nu|ddu|enko|uk|ski|[oe]v|[vz]ic)"
)
# An article that disagrees with its noun marks a surname: "il Tremonti", "la Muro".
_DISAGREEMENT = re.compile(
    r"\b(?:(?:[Ii]l|[Aa]l|[Dd][ae]l)\s[A-Z][a-z]+(?:i|[^mt]a)|(?:[Ll]a|[a-z]+lla)\s[A-Z][a-z]+(?:o|[^s]i))$"
)
_BRAND = re.compile(
    r"^(?:euro|tecno|edil(?!i[oa]$)|immobil|h?[iy]dro|elettro|termo)|(?:edil|tech|services?|bank)$"
)
# Surnames have these too, so they mark a brand only in a firm's name.
_COINED = re.compile(
    r"^(?:ital|agr[io]|eco|bio|info|inter|multi|tele|auto|nord|sud|fin|geo|trans|alfa|uni|ener|medi)"
    r"|(?:italia|nova|[ae]nia|[eo]gia|tica|trasporti|impianti|servizi|casa)$"
)
# In "Zanchi Serramenti" the common word is a trade; in "Cesira Malizia" it is the surname.
_TRADE = re.compile(r"(?:[^ao]|ica|eria)$")
_SURNAME_CLOSE = re.compile(r"(?:[aeiou]n?|is|ut)$")
_ARTICLES = frozenset({"la", "le", "al", "el"})
_ACRONYM = re.compile(r".{1,4}|.{4}[^aeiou]|(?>.*?[^aeiouy]{5}).*+")


class Role(Enum):
    PRIVATE = auto()  # introduced as a party, as counsel or as a witness
    PERSON = auto()  # a name, and nothing says whose
    DOUBTFUL = auto()  # a word that nothing explains
    BENCH = auto()
    SEAT = auto()  # the place of a court or a body, or a saint: public even where a party has the same name
    PLACE = auto()
    FIRM = auto()
    OTHER = auto()


NAMED = (Role.PRIVATE, Role.PERSON, Role.DOUBTFUL)


def is_acronym(word: Word) -> bool:
    return word.capitals and not word.listed and _ACRONYM.fullmatch(word.key) is not None


def role_by_spelling(text: str, words: list[Word]) -> Role:
    names, start, end = full_words(words), words[0].start, words[-1].end
    if len(names) == 1 and not names[0].listed and _BRAND.search(names[0].key):
        return Role.FIRM
    opens_sentence = starts_sentence(text, start)
    odd = [word for word in names if not (word.ordinary or word.key in lexicon().major_places)]
    if any(word.listed for word in odd):
        return Role.PERSON
    if len(names) > 1:
        is_caps = all(word.capitals for word in names)
        if any(word.given for word in names) and (not is_caps or len(names) < 4 or odd):
            return Role.PERSON
        if all(word.listed for word in names) or (len(names) == 2 and odd and any(w.surname for w in names)):
            return Role.PERSON
        if len(odd) > 1 and len(names) < 5 and any(len(word.key) > 3 for word in odd):
            return Role.PERSON
    if any(not is_acronym(word) for word in odd) or any(
        a.key == "de" and b in odd for a, b in pairwise(words)
    ):
        return Role.DOUBTFUL
    if len(names) == 2 and names[0].capitals != names[1].capitals and not (odd or opens_sentence):
        return Role.DOUBTFUL  # "Serena GHIRLANDA"
    has_particle = any(word.particle and not word.capitals for word in words[1:])
    has_prefix = has_particle or (
        (words[0].initial or (words[0].particle and not words[0].capitals)) and not opens_sentence
    )
    has_surname = len(names) == 2 and any(word.surname for word in names)
    has_surname = has_surname and not all(word.capitals for word in names)
    if (has_prefix and len(names) < 3) or has_surname or (odd and words[-1].particle):
        return Role.DOUBTFUL
    if len(words) == 1 and _DISAGREEMENT.search(text, max(0, start - 7), end):
        return Role.DOUBTFUL
    if len(names) != 1 or not names[0].listed or (opens_sentence and names[0].key in _OPENERS):
        return Role.OTHER
    # In capitals, an ordinary word is a name only where the words around it are not in capitals.
    is_in_prose = any(map(str.islower, text[max(0, start - 3) : end + 3]))
    return Role.DOUBTFUL if is_in_prose or not names[0].capitals else Role.OTHER


def _are_long(words: list[Word]) -> bool:
    return all(len(word.key) > 4 and not lexicon().is_english(word.key) for word in words)


def _is_surname_and_trade(words: list[Word], has_trade: bool) -> bool:
    """ "Vergnasco Impianti" and "Serra Impianti": a coined name tells its trade by itself."""
    names = full_words(words)
    if len(names) > 2 or not names or names[0].key in lexicon().major_places:
        return False
    first = names[0]
    is_coined = _BRAND.search(first.key) or _COINED.search(first.key) or lexicon().is_english(first.key)
    is_rare = len(first.key) > 5 and _SURNAME_CLOSE.search(first.key) and not (first.ordinary or is_coined)
    # A rare word with no trade beside it is more often a brand, unless it is a town's name.
    is_surname = first.surname or (is_rare and (has_trade or names[1:] or first.key in lexicon().towns))
    return bool(is_surname) and all(word.plain and _TRADE.search(word.key) for word in names[1:])


def name_amid_capitals(words: list[Word]) -> list[Word]:
    """In "CONDANNARE UGO D'AMATO AL RILASCIO", a given name and the words beside it that are no verbs."""
    full = [at for at, word in enumerate(words) if not (word.particle or word.initial)]
    given = [rank for rank, at in enumerate(full) if words[at].given and words[at].key not in _OPENERS]
    if not given:
        return []
    near = full[max(0, given[0] - 1) : given[-1] + 2]
    name = [at for at in near if words[at].listed or not lexicon().is_verb_or_adverb(words[at].key)]
    first = name[0] - (name[0] > 0 and words[name[0] - 1].particle and not words[name[0]].given)
    return words[first : name[-1] + 1] if name[1:] else []


def person_in_firm(words: list[Word], is_personal: bool, has_trade: bool) -> list[Word]:
    """The part of a firm's name that is someone's, if any. A partnership or a ditta bears one by law."""
    names = full_words(words)
    odd = [
        word
        for word in names
        if not (word.ordinary or word.key in lexicon().major_places)
        and (word.listed or not lexicon().is_english(word.key))
    ]
    is_named = (
        (len(names) > 1 and any(word.given for word in names) and names[0].key not in SAINTS)
        or any(word.listed or _SURNAME_ENDING.fullmatch(word.key) for word in odd)
        or (sum(not word.ordinary and len(word.key) > 3 for word in names) > 1 and bool(odd))
        or (len(names) == 2 and any(a.particle and b.surname for a, b in pairwise(words)))
        or (len(names) == 2 and names[0].capitals != names[1].capitals and _are_long(names))
        or any(a.key in ("lo", "li", "de") and not b.plain for a, b in pairwise(words))
        or (len(words) == 2 and words[0].key in ("lo", "li", "de") and words[1].key.endswith("i"))
        or _is_surname_and_trade(words, has_trade)
        or (words[0].particle and words[0].key not in _ARTICLES and not all(word.plain for word in names))
        or (is_personal and bool(odd or any(word.listed for word in names)))
        or (bool(names) and all(word.surname and word.key not in lexicon().major_places for word in names))
    )
    if not is_named:
        return []
    owner = max((at for at, word in enumerate(words) if word.key == "di" and at), default=-1) + 1
    if len(full_words(words[owner:])) > 1:  # "BAR SPORT DI BRUNI ERMES"
        words = words[owner:]
    if len(words) == 2 and not any(_TRADE.search(word.key) for word in words if word.plain):
        return words
    telling = [at for at, word in enumerate(words) if not word.plain]
    if telling and not all(word.given for word in full_words(words) if not word.plain):
        words = words[telling[0] : telling[-1] + 1 + words[telling[-1]].particle]
    return words
