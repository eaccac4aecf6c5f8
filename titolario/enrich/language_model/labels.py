"""A law's labels from a model, filtered and lemmatised."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache

from titolario.enrich.labels.keys import ARTICLES, PREPOSITIONS, label_key, tidy
from titolario.enrich.lexicon import FUNCTION_WORDS, LEGAL_STOP_WORDS, lemma
from titolario.model.topics import Label

MOST_LABELS = 10
_MOST_WORDS, _MOST_CHARACTERS = 7, 80
_WORD = re.compile(r"[^\W\d_]+'?")
_PHRASE = re.compile(r"[^\W_]+(?:['. -]{1,2}[^\W_]+)*")
_LEADING = re.compile(rf"^(?:\d+[.)] )?(?:(?:{'|'.join(sorted(ARTICLES))})(?: |(?<=')))?", re.IGNORECASE)
_CITATION = re.compile(r"\b(?:artt?|articol[oi]|comm[ai]|n|legge|decreto|d\.?lgs|d\.?p\.?r)\.? ?\d", re.I)
_DANGLING = {*ARTICLES, *PREPOSITIONS, "e", "concernente", "recante", "riguardante"}
_SILENT = (
    FUNCTION_WORDS
    | LEGAL_STOP_WORDS
    | {"etichetta", "etichette", "regolamento", "generali", "finali", "urgenti"}
)


def filtered(phrases: Sequence[str]) -> list[str]:
    """Without sentences, citations, the drafter's words, and other forms of a phrase already there."""
    kept: dict[str, str] = {}
    for phrase in phrases:
        phrase = _LEADING.sub("", tidy(phrase.replace("_", " ")).strip('"«»“”*#.,;: -'))
        if (
            len(phrase) <= _MOST_CHARACTERS
            and len(phrase.split()) <= _MOST_WORDS
            and _PHRASE.fullmatch(phrase)
            and phrase.split()[-1] not in _DANGLING
            and not (_CITATION.search(phrase) or "www." in phrase)
            and any(len(word) > 1 and word not in _SILENT for word in _WORD.findall(phrase.lower()))
        ):
            kept.setdefault(label_key(phrase), phrase)
    return list(kept.values())[:MOST_LABELS]


def as_labels(phrases: Sequence[str], source: str) -> list[Label]:
    """The model puts the most important first."""
    return [
        Label(_lemmatised(phrase), phrase, round(1 - place / MOST_LABELS, 4), source)
        for place, phrase in enumerate(phrases)
    ]


def with_model_labels(own: list[Label], found: list[Label] | None) -> list[Label]:
    """A model's labels take the place of those from the text. Any others stay, and win over their like."""
    if not found:
        return own
    kept = [label for label in own if label.source != "text"]
    keys = {label_key(label.name) for label in kept}
    return kept + [label for label in found if label_key(label.name) not in keys]


def mark(found: list[Label] | None) -> str:
    """Changes when a document's labels from a model do."""
    return f"{zlib.crc32(repr(found).encode()):08x}" if found else ""


@lru_cache(maxsize=1 << 16)
def _lemmatised(phrase: str) -> str:
    """A lone plural becomes singular. A phrase would stop being Italian, so only its key joins its forms."""
    name = phrase.lower()
    is_plural = name.isalpha() and name[-1] in "ie" and not phrase.isupper()
    return lemma(name) if is_plural and label_key(lemma(name)) == label_key(name) else name
