"""Which mentions are of one person."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from titolario.ingest.anonymise.capitalised import Word, full_words
from titolario.ingest.anonymise.lexicon import lexicon, skeleton
from titolario.ingest.anonymise.mentions import Mention

# Bounds on the comparisons for one name, so that a list of thousands of parties takes linear time.
_MOST_NAMESAKES = 50
_MOST_SPELLINGS = 500

Name = frozenset[str]


def name_of(words: list[Word]) -> Name:
    return frozenset(skeleton(word.key) for word in full_words(words) or words)


class Register:
    """People by the words of their names."""

    def __init__(self, mentions: Iterable[Mention]) -> None:
        self._bearers: dict[str, list[Name]] = defaultdict(list)
        self._spellings: list[str] = []
        names = dict.fromkeys(name_of(mention.words) for mention in mentions)
        # Two words are a whole name. A longer one may be the same with a middle name, or with a stray word.
        for name in sorted(names, key=lambda name: (len(name) < 2, len(name))):
            person = self.find(name) or name
            for word in sorted(name):
                if word not in self._bearers and len(self._spellings) < _MOST_SPELLINGS:
                    self._spellings.append(word)
                if person not in self._bearers[word][:_MOST_NAMESAKES]:
                    self._bearers[word].append(person)
            names[name] = person
        self._people = names

    def find(self, name: Name) -> Name | None:
        """The first person whose name holds this one or is held by it, allowing one misread letter."""
        words = {self._respelled(word) for word in name}
        for word in sorted(words):
            for person in self._bearers.get(word, ())[:_MOST_NAMESAKES]:
                if words <= person or len(words) == 1 or (len(person) > 1 and person <= words):
                    return person
        return None

    def identity(self, name: Name) -> str:
        return " ".join(sorted(self._people.get(name) or self.find(name) or name))

    def _respelled(self, word: str) -> str:
        # Mario and Maria are two people.
        if word in self._bearers or len(word) < 5 or word in lexicon().name_skeletons:
            return word
        near = process.extractOne(word, self._spellings, scorer=Levenshtein.distance, score_cutoff=1)
        return near[0] if near else word
