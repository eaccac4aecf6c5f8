"""Cuts a text's capitalised words into the stretches that could each be one name."""

import re
from collections.abc import Iterator, Sequence

from titolario.ingest.anonymise.capitalised import Word, full_words, starts_sentence
from titolario.ingest.anonymise.cues import PROFESSION, TITLE
from titolario.ingest.anonymise.formal_names import is_name_here
from titolario.ingest.anonymise.lexicon import Lexicon
from titolario.ingest.anonymise.reading import LINE_BREAK, PARAGRAPH_BREAK
from titolario.ingest.anonymise.usage import Usage

# In lower case, these belong to a name wherever they stand; the prepositions only after a given name.
_NAME_LINK = r"(?:de'|al-|'[oua]\s|(?:de|van|von|dos|das|du|el|bin|ben|ter|y)[\s-](?:(?:der|den|la|los)\s)?)"
_LINK = re.compile(rf"\s{_NAME_LINK}")
_SECOND_PARTICLE = re.compile(r"\s(?:de[rn]?|l[ao]s?)\s")
_CELL_BORDER = re.compile(r" ?\| ?|;")
_PREPOSITION = re.compile(r"\s(?:(?:di|da|dal|del|dell[ae]|dalla|degli|dei|lo|la|al)[\s-]|d'|dell'|dall')")
_LEADING_LINK = re.compile(rf"\b(?:{_NAME_LINK}(?<!ben\s)(?<!ter\s)|d')$")
_PARTNERSHIP_BEFORE = re.compile(r"(?i:s\.?(?:a\.?s|n\.?c)\.?\s)$")


def name_start(text: str, word: Word) -> int:
    """Where a name begins, counting the "de" of "de Magistris"."""
    link = _LEADING_LINK.search(text, max(0, word.start - 10), word.start)
    return link.start() if link else word.start


def candidates(text: str, words: Sequence[Word], lexicon: Lexicon, usage: Usage) -> Iterator[list[Word]]:
    """In order, without overlaps."""
    stretch: list[Word] = []
    for position, word in enumerate(words):
        if word.formal and not (
            is_name_here(text, words, position, lexicon, usage) or usage.is_surname(word)
        ):
            if stretch:
                yield from _one_a_line(text, stretch, lexicon)
                stretch = []
            continue
        if stretch and not _joined(text, stretch, word):
            yield from _one_a_line(text, stretch, lexicon)
            stretch = []
        stretch.append(word)
    yield from _one_a_line(text, stretch, lexicon)


def _joined(text: str, stretch: list[Word], word: Word) -> bool:
    gap = text[stretch[-1].end : word.start] if word.start - stretch[-1].end < 12 else "far"
    if gap in ("", " ", "-", LINE_BREAK) or _LINK.fullmatch(gap):
        return True
    if _CELL_BORDER.fullmatch(gap):  # a surname's cell, then the given name's
        names = full_words(stretch)
        is_surname = len(names) == 1 or (len(names) == 2 and not any(name.given for name in names))
        return is_surname and (word.given or not word.ordinary)
    if stretch[-1].particle and _SECOND_PARTICLE.fullmatch(gap):
        return True
    lacks_surname = len(stretch) < 4 and all(other.given or other.particle for other in stretch)
    if gap == PARAGRAPH_BREAK and word.plain and (stretch[-1].ordinary or stretch[-1].particle):
        return False
    return lacks_surname and (gap == PARAGRAPH_BREAK or _PREPOSITION.fullmatch(gap) is not None)


def _one_a_line(text: str, stretch: list[Word], lexicon: Lexicon) -> Iterator[list[Word]]:
    """A line break ends a name that is whole, unless a lone surname follows."""
    lines: list[list[Word]] = []
    for word in stretch:
        if not lines or text[word.start - 1] == LINE_BREAK:
            lines.append([])
        lines[-1].append(word)
    name: list[Word] = []
    for line in lines:
        before, after = full_words(name[-6:]), full_words(line)
        is_whole = len(before) > 1 and not name[-1].particle
        opens_text = len(after) == 1 and after[0].plain and text[after[0].end : after[0].end + 1] not in ",;"
        opens_text = (
            opens_text and not all(word.given for word in before) and after[0].capitals != before[-1].capitals
        )
        if is_whole and (len(after) > 1 or opens_text):
            yield from _trimmed(text, name, lexicon)
            name = []
        name += line
    yield from _trimmed(text, name, lexicon)


def _opens_sentence(text: str, start: int) -> bool:
    """The full stop of "avv." ends none."""
    before = text[max(0, start - 12) : start].lower()
    return starts_sentence(text, start) and not (TITLE.search(before) or PROFESSION.search(before))


def _trimmed(text: str, words: list[Word], lexicon: Lexicon) -> Iterator[list[Word]]:
    while words and words[-1].particle and not (len(words) > 1 and words[-1].key in ("li", "lo", "le", "du")):
        words.pop()
    if (
        len(words) > 2
        and words[0].key == "di"
        and _PARTNERSHIP_BEFORE.search(text, max(0, words[0].start - 8), words[0].start)
    ):
        words = words[1:]
    rest = full_words(words[1:])
    if rest and (len(rest) > 1 or not rest[0].given) and _opens_sentence(text, words[0].start):
        opener = words[0]
        # Before a lone surname, "Chiaro" or "Gavina" is more likely the given name.
        is_verb = opener.plain and lexicon.is_verb_or_adverb(opener.key)
        is_verb = is_verb and (len(rest) > 1 or opener.key.endswith(("e", "va", "ndo")))
        is_verb = is_verb and not opener.key.endswith("nte") and text[opener.end] != "-"
        is_verb = is_verb and not (opener.capitals and opener.key.endswith("ato"))  # "SPOSATO UGO ZANCHI"
        if is_verb or (opener.key == "secondo" and not opener.capitals):
            words = words[1:]
    if full_words(words) or (len(words) > 1 and not words[0].initial):
        yield words
