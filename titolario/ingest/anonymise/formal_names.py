"""Whether one of the courts' own words, such as "Giudice" or "Stato", is here part of a name."""

import re
from collections.abc import Sequence

from titolario.ingest.anonymise.capitalised import Word, full_words, starts_sentence
from titolario.ingest.anonymise.cues import HIDDEN, is_title
from titolario.ingest.anonymise.lexicon import Lexicon
from titolario.ingest.anonymise.reading import LINE_BREAK
from titolario.ingest.anonymise.usage import Usage

# "La Corte Regolatrice" and "la Camera Valdostana" are no one.
_HEADS = frozenset({"corte", "camera", "consiglio", "centro", "giunta", "parco", "chiesa", "carta", "piano"})
_TITLE_BEFORE = re.compile(
    r"(?i:\b(?:sig(?:\.ra|nora?|\.)|avv(?:\.|ocat[oai])|teste|coniugi"
    r"|geom\.|ing\.|rag\.|dott\.(?:ssa)?|eredi|f\.lli|ditta|notaio|ved\.)\s)$"
)
_INTRODUCTION = re.compile(
    r"(?i:\b(?:sig(?:\.ra|nora?|\.)|avv(?:\.|ocat[oa])|teste|(?:difes|rappresentat|propost)[oa]\sda:?)\s)$"
)
_PROSE_BEFORE = re.compile(r"(?:\b[a-zà-ù]{1,20}\s|\w-|\n- )$")
_ITEM_OPENS = re.compile(r"(?:[,;:]|\b(?:e|da))\s$")
_ITEM_CLOSES = re.compile(r"[,;]|\se\s|$")
_LONGEST_NAME = 5
_ARTICLE_BEFORE = re.compile(r"(?i:\b(?:il|la|(?:a|da|de)(?:l|lla))\s)$")
_NAME_CLOSES = re.compile(r"[,;:.\n\f-]|\s[(a-z-]|\sE\s|$")
_PARTICULARS = re.compile(rf"[\s,(-]{{1,3}}(?:(?:C\.F\.\s)?{HIDDEN}|nat[oa]\s)")


def is_name_here(text: str, words: Sequence[Word], position: int, lexicon: Lexicon, usage: Usage) -> bool:
    """Whether a formal word, such as "Giudice" or "Conti", is the part that a name beside it lacks."""
    word = words[position]
    if word.listed and _fills_a_name(text, words, position, lexicon, usage):
        return True
    before, after = _neighbours(text, words, position, -1), _neighbours(text, words, position, 1)
    if word.ordinary and len(word.key) > 3 and _is_marked_surname(text, word, before, after):
        return True
    if len(full_words(before + after)) > 2:  # in a list of one name a line, the next line is someone else
        own_before = [other for other in before if LINE_BREAK not in text[other.end : word.start]]
        own_after = [other for other in after if LINE_BREAK not in text[word.end : other.start]]
        if own_before or own_after:
            before, after = own_before, own_after
    names = full_words(before + after)
    if not names:
        return word.listed and _is_lone_surname(text, word, before[0] if before else None)
    prefix = before[0].key if before else ""
    is_prefixed = prefix in ("di", "del", "della") and not (word.key in lexicon.heads or is_title(word.key))
    nearest = names[0]
    is_place = nearest.key in lexicon.major_places
    if len(names) == 1 and not is_place and (word.listed or (is_prefixed and word.ordinary)):
        name = sorted([*before, word, *after])
        if usage.is_introduced(name[0].start, name[-1].end):
            return True
    if not word.listed:
        is_given_name = nearest.given and not (nearest.ordinary or nearest.surname or is_place)
        is_alike = word.ordinary and len(word.key) > 3 and word.capitals == nearest.capitals
        return (
            is_given_name and is_alike and names == before and not names[1:] and text[word.start - 1] == " "
        )
    if not before and len(names) < 3 and _INTRODUCTION.search(text, max(0, word.start - 20), word.start):
        return True
    if word.key in _HEADS and not before and not any(name.listed for name in names):
        return False
    if len(names) == 1:
        return not (nearest.plain or (is_place and not nearest.given))
    # Two other words are a whole name, unless both are given names.
    lacks_surname = all(name.given and not name.surname for name in names)
    return len(names) == 2 and (lacks_surname or (word.given and word.key != "nello"))


def _fills_a_name(text: str, words: Sequence[Word], position: int, lexicon: Lexicon, usage: Usage) -> bool:
    """ "Difeso da PIAZZA CORTI UGO": a few words that could all be names, where only a name can stand."""
    first = last = position
    while position - first < _LONGEST_NAME and first and _adjoins(text, words[first - 1], words[first], -1):
        first -= 1
    while (
        last - first < _LONGEST_NAME
        and last + 1 < len(words)
        and _adjoins(text, words[last], words[last + 1], 1)
    ):
        last += 1
    names, start, end = full_words(words[first : last + 1]), words[first].start, words[last].end
    follows_name = first > 0 and not words[first - 1].formal and text[words[first - 1].end : start] == ", "
    is_body = names[0].key in lexicon.heads - {"chiesa"} or names[0].key in _HEADS - {"chiesa", "carta"}
    return (
        1 < len(names) < _LONGEST_NAME
        and not is_body
        and not _ARTICLE_BEFORE.search(text, max(0, start - 7), start)
        and _NAME_CLOSES.match(text, end) is not None
        and (usage.is_introduced(start, end) or (follows_name and text[end : end + 1] in ",;"))
    )


def _adjoins(text: str, left: Word, right: Word, step: int) -> bool:
    other = right if step > 0 else left
    return text[left.end : right.start] == " " and (other.listed or not other.formal)


def _is_marked_surname(text: str, word: Word, before: list[Word], after: list[Word]) -> bool:
    """Any word is a surname after a capitalised particle, or as all that a party's given name lacks."""
    name, others = sorted([*before, word, *after]), full_words(before + after)
    start, end = name[0].start, name[-1].end
    lacks_surname = bool(others) and all(other.given and other.capitals == word.capitals for other in others)
    has_particulars = _PARTICULARS.match(text, end) is not None
    if not (before and before[0].particle):
        is_listed = _ITEM_OPENS.search(text, max(0, start - 4), start) and _ITEM_CLOSES.match(text, end)
        is_titled = _TITLE_BEFORE.search(text, max(0, start - 12), start)
        is_party = has_particulars or (bool(is_listed or is_titled) and not is_title(word.key))
        return lacks_surname and is_party and not before and LINE_BREAK not in text[start:end]
    prefix = before[0]
    title = _TITLE_BEFORE.search(text, max(0, start - 12), start)
    # In "AVVOCATO DELLA PARTE" the capitals mark nothing.
    if title and prefix.key != "dello" and (lacks_surname or not title[0].isupper() or "." in title[0]):
        return True
    if word.capitals or prefix.capitals or prefix.key in ("la", "le", "lo", "al"):
        return lacks_surname and has_particulars
    has_initial = any(other.initial for other in before)
    return (
        lacks_surname
        or has_initial
        or _PROSE_BEFORE.search(text, max(0, prefix.start - 22), prefix.start) is not None
    )


def _is_lone_surname(text: str, word: Word, prefix: Word | None) -> bool:
    lead = text[max(0, word.start - 12) : word.start].lower()
    if word.key == "conti":  # a common surname, and formal only in the name of one court
        return not lead.rstrip().endswith(("dei", "corte", "c."))
    if prefix is None:
        return _TITLE_BEFORE.search(lead) is not None
    if _TITLE_BEFORE.search(text, max(0, prefix.start - 12), prefix.start):
        return True
    is_article = prefix.capitals or prefix.key in ("la", "dei") or starts_sentence(text, prefix.start)
    return prefix.initial or not is_article


def _neighbours(text: str, words: Sequence[Word], position: int, step: int) -> list[Word]:
    """The words of a name on one side, nearest first."""
    found: list[Word] = []
    last = words[position]
    for at in range(position + step, min(max(position + 5 * step, -1), len(words)), step):
        other = words[at]
        left, right = (last, other) if step > 0 else (other, last)
        if other.formal or right.start - left.end > 1 or text[left.end : right.start] not in " \n":
            break
        found.append(last := other)
    return found
