"""A topic's summary: the few sentences of its typical documents that say most of its keywords."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from titolario.model.folding import fold
from titolario.model.runs import Topic
from titolario.model.topics import Text

_SENTENCES = 3
_LONGEST = 520  # characters of a summary
_READ = 20_000  # characters of each document
_FEWEST_WORDS, _MOST_WORDS = 7, 55
_TITLE_BONUS = 2
_WORTH_ADDING = 0.3  # of the first sentence's score
_END = re.compile(r"\n|(?:(?<=[a-zà-ù]{4}[.?])|(?<=[\d)»][.?]))\s+(?=[A-ZÈ«])")
_NUMBERING = re.compile(r"^(?:[\W\d]*\d(?:-\w+)?[.)]|[a-z]{1,2}\)|[-–•])[\s–-]*")
_GAZETTE_CODE = re.compile(r"\s{0,9}\(\d{2,3}[A-Z]\d{4,5}\)")
# Such a sentence means little without the one before it, or without the act that it amends.
_LEANING = re.compile(
    r"^(?:tal[ei]|quest[oaei]|ess[oaei]|cio|ne|e|ma|infatti|inoltre|pertanto|invero|peraltro|quindi)\b"
    r"|\b(?:le parole|sostituit[oaei] dal|seguent[ei]|predett[oaei]|suddett[oaei]|di cui al|comma precedente)"
)
_LAST_CLAUSE = re.compile(r"(?:[,;:] | \(| - )[^,;:(]{0,120}$")
_HIDDEN = re.compile(r"\[[A-ZÀ]+_\d+\]")  # a sentence about a party is not about the subject


class _Sentence(NamedTuple):
    text: str
    keywords: frozenset[int]
    worth: float


def summarise(topic: Topic, documents: Iterable[Text]) -> str:
    stems = [[word[:-1] if len(word) > 4 else word for word in fold(term).split()] for term in topic.keywords]
    weights = [1 / (rank + 2) ** 0.5 for rank in range(len(stems))]
    sentences = [sentence for document in documents for sentence in _sentences(document, stems)]
    chosen: list[str] = []
    floor = 0.0

    def score(sentence: _Sentence) -> float:
        return sentence.worth * sum(weights[keyword] for keyword in sentence.keywords)

    while sentences and len(chosen) < _SENTENCES:
        best = max(sentences, key=score)
        if chosen and score(best) <= floor:
            break
        floor = floor or _WORTH_ADDING * score(best)
        chosen.append(best.text)
        for keyword in best.keywords:
            weights[keyword] *= 0.15
        room, said = _LONGEST - sum(map(len, chosen)), set(best.text.split())
        sentences = [s for s in sentences if len(s.text) < room and not _repeats(s.text, said)]
    return " ".join(chosen)


def _repeats(text: str, said: set[str]) -> bool:
    words = set(text.split())
    return len(words & said) > 0.6 * min(len(words), len(said))


def _sentences(document: Text, stems: list[list[str]]) -> Iterator[_Sentence]:
    body = "\n".join(part.text[:_READ] for part in document.parts[:200])[:_READ]
    for position, piece in enumerate([_GAZETTE_CODE.sub("", document.title), *_END.split(body)]):
        words = _NUMBERING.sub("", piece.strip()).split()
        if not words or _HIDDEN.search(piece):
            continue
        text = " ".join(words[:_MOST_WORDS])
        text = text.lower() if text.isupper() else text
        if len(words) > _MOST_WORDS:
            text = _LAST_CLAUSE.sub("", text)
        folded, is_title = fold(text), position == 0
        is_whole = len(words) <= _MOST_WORDS and (is_title or (text[0].isupper() and text.endswith(".")))
        figures = sum(not word.isalpha() and any(map(str.isdigit, word)) for word in words[:_MOST_WORDS])
        worth = (
            (_TITLE_BONUS if is_title else 1)
            * (1 if is_whole else 0.4)
            * (0.3 if _LEANING.search(folded) else 1)
            * min(1, len(words) / _FEWEST_WORDS) ** 2
            / (1 + 0.35 * figures)
            / (20 + min(len(words), _MOST_WORDS)) ** 0.5
        )
        ending = "…" if len(words) > _MOST_WORDS else "."
        yield _Sentence(
            text[0].upper() + text[1:].rstrip(".,;: ") + ending,
            frozenset(at for at, own in enumerate(stems) if all(stem in folded for stem in own)),
            worth,
        )
