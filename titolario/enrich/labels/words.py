"""What a word can be in a noun phrase, judged from its spelling, the dictionary and the word lists."""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY

from titolario.enrich.labels import wordlists
from titolario.enrich.labels.keys import ARTICLES, PREPOSITIONS, label_key, tidy
from titolario.enrich.lexicon import FUNCTION_WORDS, LEGAL_STOP_WORDS


class Role(IntEnum):
    """In this order, so that "an article or any preposition" is one comparison."""

    SIGN = 0
    QUOTE = 1
    NUMBER = 2
    STOP = 3
    COMMA = 4
    AND = 5
    NOT = 6
    VERB_CUE = 7  # a verb tends to follow
    WORD = 8
    ARTICLE = 9
    OF_THE = 10
    TO_THE = 11  # any other preposition joined to an article
    OF = 12
    TO = 13  # any other plain preposition


# What a word may be; several can hold at once. A NOUN that is not a SURE_NOUN is only a guess.
NOUN, SURE_NOUN, ADJECTIVE, PARTICIPLE, VERB, INFINITIVE, UNKNOWN = (1 << bit for bit in range(7))
LEADING, SOURCE, ACTION, CLASSIFIER, PROTECTION, PLACE, NAME_WORD, CUE = (1 << bit for bit in range(7, 15))
# Masculine or feminine, singular or plural.
_MS, _FS, _MP, _FP = 1, 2, 4, 8
_ANY = _MS | _FS | _MP | _FP


class Word(NamedTuple):
    role: int
    kinds: int = 0
    substance: int = 0  # how much of a subject it names, in tenths
    as_noun: int = _ANY  # the genders and numbers that its ending allows
    as_adjective: int = _ANY


def _stems(*lists: str) -> frozenset[str]:
    return frozenset(map(label_key, " ".join(lists).split()))


def _roles() -> dict[str, Role]:
    roles = dict.fromkeys([*FUNCTION_WORDS, *LEGAL_STOP_WORDS, *wordlists.STOP_FORMS.split()], Role.STOP)
    roles |= dict.fromkeys((",", "o", "od", "nonché", "ovvero", "oppure"), Role.COMMA)
    roles |= dict.fromkeys(("e", "ed"), Role.AND)
    roles |= dict.fromkeys(("che", "si", "ne", "chi", "chiunque"), Role.VERB_CUE) | {"non": Role.NOT}
    roles |= dict.fromkeys('"«“', Role.QUOTE)
    roles |= dict.fromkeys(ARTICLES, Role.ARTICLE)
    for word, plain in PREPOSITIONS.items():
        if word in (plain, "d'", "ad", "fra"):
            roles[word] = Role.OF if plain == "di" else Role.TO
        else:
            roles[word] = Role.OF_THE if plain == "di" else Role.TO_THE
    return roles


FULL, COMMON, BROAD, SLIGHT, PALE = 10, 6, 4, 2, 1  # substances
_ROLES = _roles()
_EMPTY = _stems(wordlists.EMPTY_NOUNS, wordlists.EMPTY_ADJECTIVES)
_NOUNS = _stems(
    wordlists.NOUNS, wordlists.COMMON_NOUNS, wordlists.BROAD_NOUNS, wordlists.ACTIONS, wordlists.SOURCES
)
_ADJECTIVES = _stems(wordlists.ADJECTIVES, wordlists.PALE_ADJECTIVES, wordlists.LEADING_ADJECTIVES)
_SUBSTANCE = {
    **dict.fromkeys(_stems(wordlists.PALE_ADJECTIVES), PALE),
    **dict.fromkeys(_stems(wordlists.COMMON_NOUNS), COMMON),
    **dict.fromkeys(_stems(wordlists.BROAD_NOUNS), BROAD),
    **dict.fromkeys(_stems(wordlists.ACTIONS), SLIGHT),
}
_LISTED_KINDS = {
    NOUN | SURE_NOUN: _NOUNS,
    ADJECTIVE: _ADJECTIVES,
    LEADING: _stems(wordlists.LEADING_ADJECTIVES),
    SOURCE: _stems(wordlists.SOURCES),
    ACTION: _stems(wordlists.ACTIONS),
    NAME_WORD: _stems(wordlists.NAME_WORDS),
    CLASSIFIER: _stems(wordlists.CLASSIFIERS),
    PROTECTION: _stems(wordlists.PROTECTIONS),
}
_PLACES = frozenset(wordlists.PLACES.lower().split())
_CUES = frozenset(wordlists.SUBJECT_CUES.split())
_LONGEST_WORD = 40

# Adverbs, superlatives, futures, Roman and Latin numerals.
_NEVER_NOMINAL = re.compile(
    r"(?:...mente|issim[aeio]|r[àò]|ranno|rebbe|ssero|arono|iscono|ch[éè]|..mila|..milioni|(?:[ae]nt|dic|mill)esim[aeio]|^[ivxl]+|[cin]ies|-bis)$"
)
# Gerunds, and infinitives with a pronoun.
_VERBAL = re.compile(r"(?:[aeiou]r(?:si|ne|l[aeio]|vi|gli|sene)|.[ae]ndo(?:si|ne|l[aeio]|vi|visi)?)$")
_NOUN_ENDING = re.compile(r"(?:ion[ei]|ment[oi]|tà|[ae]nz[ae]|ism[oi]|ezz[ae]|aggio?|tur[ae]|logi[ae])$")
_ADJECTIVE_ENDING = re.compile(
    r"(?:(?:al|il|ar|evol|es|ens|tric|form)[ei]|(?:iv|os|an|in|ic|ist|ier|ern|e|u|ari|ori|izi)[aeio]"
    r"|ich[ei]|[ao]ri|izi)$"
)
_MAYBE_PARTICIPLE = re.compile(r"(?:[aiulnrst]t|[aeiounrs]s)[aeio]$")
_PARTICIPLE = re.compile(
    r"(?:...[aiu]t|scritt|.mess|.post|.dott|.cess|.press|.clus|.giunt|.volt|dirett)[aeio]$"
)
_FINITE_ENDINGS = ("ano", "ono", "isce", "isca", "ava", "eva", "ò")
_FINAL_A = re.compile(r"(?<=..t)a'(?!\w)")
_INFINITIVE_ENDINGS = ("are", "ere", "ire", "rre")


@cache
def _dictionary() -> Callable[[str], str | None]:
    """A form's lemma, or None for a form that simplemma does not list."""
    return DEFAULT_DICTIONARY_FACTORY.get_dictionary("it").get


def describe(word: str, stems: list[str]) -> Word:
    """`word` is in lower case, and `stems` are its `word_stems`."""
    if word in _ROLES:
        return Word(_ROLES[word], CUE if word in _CUES else 0)
    if not word[0].isalpha():
        return Word(Role.NUMBER if word[0].isdigit() else Role.SIGN)
    if word in _PLACES:
        return Word(Role.WORD, NOUN | SURE_NOUN | PLACE, FULL)
    stem = " ".join(stems)
    if stem in _EMPTY or word.rstrip("'") in _ROLES or not 1 < len(word) < _LONGEST_WORD:
        return Word(Role.STOP, CUE if word in _CUES else 0)
    last = word.rstrip("'").rpartition("-")[2]
    kinds = _kinds(last)
    if stem in _ADJECTIVES or stem in _NOUNS:
        # "Prodotto" and "stato" are nouns, but not after "è".
        participle = stem not in _ADJECTIVES and (stem == "stat" or _PARTICIPLE.search(last))
        kinds &= VERB | PARTICIPLE if participle else VERB
        kinds |= sum(kind for kind, listed in _LISTED_KINDS.items() if stem in listed)
    elif _is_never_nominal(word, kinds):
        return Word(Role.STOP)
    return Word(Role.WORD, kinds, _SUBSTANCE.get(stem, FULL), *_agreement(last))


def in_dictionary(word: str) -> bool:
    return _dictionary()(word) is not None


def is_vague(label: str) -> bool:
    """A place or a common word, alone: a label, but a poor name for a subject."""
    word = label.lower()
    return word in _PLACES or _SUBSTANCE.get(label_key(word), FULL) < FULL


def as_label(term: str) -> str:
    """A thesaurus's term as a label. Many write all in capitals, which only an acronym keeps."""
    spelling = tidy(term)
    is_shouted = spelling.isupper() and (
        " " in spelling or len(spelling) > 6 or in_dictionary(spelling.lower())
    )
    return _FINAL_A.sub("à", spelling.lower()) if is_shouted else spelling


def _kinds(word: str) -> int:
    if _NOUN_ENDING.search(word):
        return NOUN | SURE_NOUN
    look_up, root = _dictionary(), word[:-1]
    lemma = look_up(word)
    unknown = 0 if lemma else UNKNOWN
    if word.endswith(_INFINITIVE_ENDINGS) and _is_infinitive(word):
        return INFINITIVE | ADJECTIVE * word.endswith(("lare", "nare", "tare", "iare"))
    if word.endswith("e") and lemma in (root + "ere", root + "ire"):
        return VERB
    if _PARTICIPLE.search(word) or (
        _MAYBE_PARTICIPLE.search(word)
        and not look_up(root + "are")
        and any((look_up(root + ending) or "").endswith(_INFINITIVE_ENDINGS) for ending in "oaie")
    ):
        return PARTICIPLE | unknown | (VERB if look_up(root + "are") else 0)
    if word.endswith(("ante", "anti", "ente", "enti")):
        return ADJECTIVE | PARTICIPLE | unknown
    if lemma and lemma not in (word, root + "e") and lemma.endswith(_INFINITIVE_ENDINGS):
        return VERB
    kinds = unknown | (VERB if word.endswith("a") and look_up(root + "ando") else 0)
    has_genders = root + "o" in (look_up(root + "a"), look_up(root + "e"))
    return kinds | (ADJECTIVE if has_genders or (len(word) > 4 and _ADJECTIVE_ENDING.search(word)) else NOUN)


def _is_never_nominal(word: str, kinds: int) -> bool:
    verbal = kinds & (UNKNOWN | VERB) and _VERBAL.search(word)
    return bool(_NEVER_NOMINAL.search(word) or verbal or (kinds == VERB and word.endswith(_FINITE_ENDINGS)))


def _is_infinitive(word: str) -> bool:
    gerund = word[:-3] + ("ando" if word.endswith("are") else "endo")
    return word.endswith(("porre", "durre", "trarre", "izzare", "dire")) or in_dictionary(gerund)


def _agreement(word: str) -> tuple[int, int]:
    if word.endswith("o"):
        return (_ANY if word in ("mano", "auto", "radio", "foto", "moto") else _MS), _MS
    if word.endswith("a"):
        return _FS | _MS * word.endswith(("ma", "sta")), _FS | _MS * word.endswith("ista")
    if word.endswith("i"):
        as_noun = _ANY if word.endswith("si") else _FP if word.endswith(("zioni", "sioni")) else _MP | _FP
        return as_noun, _MP | _FP
    if word.endswith("tà"):
        return _FS | _FP, _ANY
    if word.endswith("e"):
        singular = _MS | _FS
        as_adjective = singular if word.endswith(("ale", "ile", "are", "nte")) else singular | _FP
        return (_FS if word.endswith(("zione", "sione", "gione")) else singular | _FP), as_adjective
    return _ANY, _ANY
