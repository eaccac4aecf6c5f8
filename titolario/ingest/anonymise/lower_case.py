"""Names that lack their capital, because of a typist or of OCR."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache

from titolario.ingest.anonymise.capitalised import Word, full_words
from titolario.ingest.anonymise.lexicon import lexicon, skeleton
from titolario.ingest.anonymise.mentions import Mention
from titolario.ingest.anonymise.reading import key_of
from titolario.ingest.anonymise.spelling import Role

_WORD = re.compile(r"[a-zà-ÿčłšž](?<![^\W_].)[^\W_]{2,}")
_TITLE = re.compile(
    r"[ '\n\f](?:(?:avv|sig|sig\.ra|dott|dott\.ssa)\.?|signora?|(?P<noun>teste|ricorrente|imputat[oa]|moglie"
    r"|marito|figli[oa]|cognat[oa]|fratello|sorella|padre|madre))\s(?=[a-z])"
)
_GAP = re.compile(r"\s(?:(?:de|di|la|lo)\s|d')?")
_PARTICULARS = re.compile(
    r"[ (](?:c\.?f\b|nat[oa] (?:a|il) |rapp(?:resentat|\.t)[oa] e|residente |appell(?:ante|at[oa])[,.])"
)
_PAIR = re.compile(rf"\b([a-zà-ÿ]{{3,20}}){_GAP.pattern}([a-zà-ÿ]{{3,20}})[ ,]{{0,2}}$")
_LONGEST_NAME = 4


@lru_cache(maxsize=65536)
def _skeleton_of(spelling: str) -> str:
    return skeleton(key_of(spelling))


class LowerCaseWords:
    def __init__(self, text: str) -> None:
        self._text = text
        self._skeletons = {spelling: _skeleton_of(spelling) for spelling in set(_WORD.findall(text))}
        self.skeletons = set(self._skeletons.values())

    def after_titles(self) -> Iterator[Mention]:
        """ "il sig. mario zanchi"."""
        for title in _TITLE.finditer(f" {self._text}"):
            words: list[Word] = []
            start = title.end() - 1
            particle = None if title["noun"] else _GAP.match(self._text, start - 1)
            at = particle.end() if particle else start
            while len(words) < _LONGEST_NAME and (word := self._namelike(at, may_be_ordinary=True)):
                words.append(word)
                gap = _GAP.match(self._text, word.end)
                at = gap.end() if gap else word.end
            # "Il ricorrente resta" and "la moglie separanda" name no one.
            is_sure = any(not word.ordinary and (word.listed or words[1:]) for word in words)
            if words and (
                is_sure or not title["noun"] or self._text[max(0, start - 200) : at + 200].islower()
            ):
                yield Mention(start, words[-1].end, words, Role.PRIVATE)

    def before_particulars(self) -> Iterator[Mention]:
        """ "massimo russo (c.f. …"."""
        for cue in _PARTICULARS.finditer(self._text):
            if pair := _PAIR.search(self._text, max(0, cue.start() - 48), cue.start()):
                first, second = (self._namelike(pair.start(n), may_be_ordinary=True) for n in (1, 2))
                if first and second:
                    yield Mention(first.start, second.end, [first, second], Role.PRIVATE)

    def given_names(self) -> Iterator[Mention]:
        """ "dillo a francesca"."""
        known = lexicon()
        usual = self._skeletons.keys() & known.usual_given_names - known.formal
        for match in self._occurrences({key for key in usual if len(key) > 4 and not known.is_ordinary(key)}):
            yield Mention(*match.span(), [Word(*match.span(), match[0], False, given=True)], Role.PERSON)

    def _occurrences(self, spellings: set[str]) -> list[re.Match[str]]:
        return [match for match in _WORD.finditer(self._text) if match[0] in spellings] if spellings else []

    def complete(self, mention: Mention) -> None:
        """Give a lone word of a name the unknown word beside it: "lannaccone Luigi"."""
        names = full_words(mention.words)
        if len(names) != 1 or (mention.role is Role.DOUBTFUL and names[0].capitals):
            return
        text = self._text
        if text[mention.end : mention.end + 1] == " " and (word := self._namelike(mention.end + 1)):
            mention.words, mention.end = [*mention.words, word], word.end
        elif text[mention.start - 1 : mention.start] == " ":
            start = (
                max(text.rfind(gap, max(0, mention.start - 30), mention.start - 1) for gap in " \n\f'") + 1
            )
            if (word := self._namelike(start)) and word.end == mention.start - 1:
                mention.words, mention.start = [word, *mention.words], start

    def mentions_of(self, names: Container[str], beside: list[tuple[int, int]]) -> Iterator[Word]:
        """A word of a found name counts if it is no ordinary word, or stands by another part of a name."""
        named = {spelling for spelling, outline in self._skeletons.items() if outline in names}
        matches = self._occurrences(named)
        spans = beside + [match.span() for match in matches]
        starts, ends = {start for start, _ in spans}, {end for _, end in spans}
        known = lexicon()
        for match in matches:
            key = key_of(match[0])
            is_beside = match.end() + 1 in starts or match.start() - 1 in ends
            if key not in known.formal and (is_beside or not known.is_ordinary(key)):
                yield Word(*match.span(), key, capitals=False)

    def _namelike(self, at: int, may_be_ordinary: bool = False) -> Word | None:
        match = _WORD.match(self._text, at)
        if not match or (self._text.startswith("'", match.end()) and match[0][-1] not in "aeiou"):  # "dell'"
            return None
        known, key = lexicon(), key_of(match[0])
        given, surname, ordinary = key in known.given_names, key in known.surnames, known.is_ordinary(key)
        if key in known.formal or (ordinary and not (may_be_ordinary and (given or surname))):
            return None
        return Word(*match.span(), key, False, given=given, surname=surname, ordinary=ordinary)
