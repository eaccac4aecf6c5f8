"""What a word can be: part of the court's language, an ordinary word, a name, a place."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from importlib import import_module, resources

from titolario.ingest.anonymise.reading import key_of

_FOREIGN_LOCALES = ("en_US", "es_ES", "fr_FR", "de_DE", "ro_RO", "pl_PL", "pt_BR", "tr_TR", "en_IN", "hr_HR")
_OCR_CONFUSIONS = str.maketrans("l1ı0c58", "iiioesb")
_FIRST_WORD = re.compile(r"[^\W_]++(?=[\W_])")
_ACCENTED = {"a": "à", "e": "éè", "i": "ì", "o": "ò", "u": "ù"}
# The dictionary lacks many long derived words, and few surnames end like them.
_DERIVED = re.compile(
    r".{5,}(?:zion[ei]|ment[oie]|bil[ei]|istic[oaih]e?|logi[ac]o?|[ts]iv[oaie]|tori[oae]|ional[ei]|trice|ita)"
    r"|.{2,}(?:ndo|[aei]r|[aiu]t[oaie])(?:si|ne|vi|gli)|.{3,}(?:ndol[oaie]|che|ieta|[ae]lta"
    r"|[nr]ita|tezza)|liberta|poverta|potesta|volonta"
    r"|.{8,}(?:al[ei]|ari[oa]|[ae]nz[ae]|[ae]nt[ei]|ic[oa])"
)
_NOT_FINITE = re.compile(
    r"(?:[oi]|[aiu]t[ae]|nte|[^se]s[ae]|es[ae]|[^e]tt[ae]|[lnprs]t[ae]|ett[a]|r(?:l[ae]|ne))$"
)


@lru_cache(maxsize=65536)
def skeleton(key: str) -> str:
    """The same for words that OCR mistakes for one another."""
    return key.replace("rn", "m").translate(_OCR_CONFUSIONS) if len(key) > 2 else key


def _spellings(name: str) -> list[str]:
    text = resources.files(__package__).joinpath("words", f"{name}.txt").read_text(encoding="utf-8")
    return text.partition("\n")[2].split()


def _listed(name: str) -> frozenset[str]:
    return _keys(_spellings(name))


def _keys(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(key_of, words))


def _dictionary(language: str) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary(language)


class Lexicon:
    """Its sets hold folded words."""

    def __init__(self) -> None:
        self._italian = _dictionary("it")
        self._more_italian = _listed("ordinary")
        self.bodies, self.dedicated, self.firms = map(_listed, ("bodies", "dedicated", "firms"))
        self.terms, self.callings = _listed("terms"), _listed("callings")
        self.heads = self.bodies | self.dedicated | self.firms
        spelled_out = _listed("formal") | self.heads
        self.formal = spelled_out | _listed("abbreviations")
        self.formal_skeletons = {skeleton(word) for word in spelled_out if len(word) > 5}
        self.clipped = {word[:size] for word in spelled_out for size in range(2, len(word))}

        people = import_module("faker.providers.person.it_IT").Provider
        addresses = import_module("faker.providers.address.it_IT").Provider
        self.major_places = _listed("places") | _keys(addresses.states)
        self.towns = _keys(addresses.cities)
        self.places = self.major_places | self.towns
        long_places = (*_spellings("places"), *addresses.states, *addresses.cities)
        self.place_openers = _keys(found[0] for name in long_places if (found := _FIRST_WORD.match(name)))
        self.surnames = _listed("surnames") | _keys(people.last_names)
        foreign = _keys(
            name
            for locale in _FOREIGN_LOCALES
            for name in import_module(f"faker.providers.person.{locale}").Provider.first_names
        )
        foreign -= self.major_places | self.surnames
        self.usual_given_names = _listed("given") | _keys(people.first_names)
        self.given_names = self.usual_given_names | {
            name for name in foreign if len(name) > 3 and name not in self._italian
        }
        self.name_skeletons = set(map(skeleton, self.given_names | self.surnames))

    def is_ordinary(self, key: str) -> bool:
        return (
            # The dictionary also has poets' clipped verbs, which spell foreign names: "dragan".
            (key in self._italian and not (key.endswith(("n", "m")) and self.is_verb_or_adverb(key)))
            or key in self._more_italian
            or any(key[:-1] + vowel in self._italian for vowel in _ACCENTED.get(key[-1:], ""))
            or _DERIVED.fullmatch(key) is not None
        )

    def is_verb_or_adverb(self, key: str) -> bool:
        return self._italian.get(key, "").endswith(("are", "ere", "ire", "rre")) or key.endswith("mente")

    def is_finite_verb(self, word: str) -> bool:
        lemma = self._italian.get(word, "")
        return lemma != word and lemma.endswith(("are", "ere", "ire", "rre")) and not _NOT_FINITE.search(word)

    def is_english(self, key: str) -> bool:
        return self._english.get(key, "").islower()

    @cached_property
    def _english(self) -> Mapping[str, str]:
        return _dictionary("en")


@cache
def lexicon() -> Lexicon:
    return Lexicon()
