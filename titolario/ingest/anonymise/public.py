"""What the `paper` policy hides on top of the default: the bench, organisations, places and dates."""

import re
from collections.abc import Iterator

from titolario.ingest.anonymise.capitalised import full_words
from titolario.ingest.anonymise.lexicon import lexicon
from titolario.ingest.anonymise.mentions import Mention, MentionFinder
from titolario.ingest.anonymise.shapes import DATE
from titolario.ingest.anonymise.spelling import Role
from titolario.ingest.anonymise.tags import EntityKind, Finding

_KINDS = {
    Role.BENCH: EntityKind.PERSON,
    Role.SEAT: EntityKind.PLACE,
    Role.PLACE: EntityKind.PLACE,
    Role.FIRM: EntityKind.ORGANISATION,
}
_AGENCIES = frozenset({"inps", "inail", "inpdap", "anas", "asl", "ausl", "ader", "equitalia", "avvocatura"})
_DATE = re.compile(rf"\b{DATE}")
_CITED_BEFORE = re.compile(
    r"\b(?:legge|l\.|d\.\s?l(?:gs)?\.?|d\.?p\.?r\.?|d\.m\.|r\.d\.|d\.p\.c\.m\.|legislativo"
    r"|decreto|direttiva|regolamento"
    r"|cass\.|cost\.|sez\.)[^;()]{0,24}$",
    re.IGNORECASE,
)
_CITED_AFTER = re.compile(r",?\sn\.\s?\d")
_WITHIN_NAME = re.compile(r" (?:(?:e )?(?:di |de[il] |dell[aeo] |degli |dell'|per (?:l[ae] |il )?)|e )?|")


def find_public_data(finder: MentionFinder, mentions: list[Mention]) -> Iterator[Finding]:
    text = finder.text
    for mention in mentions:
        if mention.role in _KINDS:
            identity = " ".join(sorted(word.key for word in full_words(mention.words)))
            yield Finding(mention.start, mention.end, _KINDS[mention.role], identity)
    yield from _organisations(finder)
    for date in _DATE.finditer(text):
        start, end = date.span()
        if not (_CITED_AFTER.match(text, end) or _CITED_BEFORE.search(text, max(0, start - 40), start)):
            yield Finding(start, end, EntityKind.DATE)


def _organisations(finder: MentionFinder) -> Iterator[Finding]:
    heads = lexicon().heads | _AGENCIES
    name: list[int] = []
    for word in finder.words:
        if name and _WITHIN_NAME.fullmatch(finder.text, name[1], word.start):
            name[1] = word.end
            continue
        if name:
            yield Finding(name[0], name[1], EntityKind.ORGANISATION)
        name = [word.start, word.end] if word.key in heads else []
    if name:
        yield Finding(name[0], name[1], EntityKind.ORGANISATION)
