"""Decides what each candidate names, from its words and its surroundings alone."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from titolario.ingest.anonymise import cues
from titolario.ingest.anonymise.candidates import candidates, name_start
from titolario.ingest.anonymise.capitalised import Word, capitalised_words, full_words, starts_sentence
from titolario.ingest.anonymise.lexicon import lexicon
from titolario.ingest.anonymise.reading import PARAGRAPH_BREAK, key_of
from titolario.ingest.anonymise.spelling import (
    SAINTS,
    Role,
    is_acronym,
    name_amid_capitals,
    person_in_firm,
    role_by_spelling,
)
from titolario.ingest.anonymise.usage import Usage

_LONGEST_PLACE = 6  # words
_FIRM_GAP = re.compile(r"[\s,\"“”«»'&.-]{0,3}(?:(?:e|di|del|della|delle|dei)\s)?")
_HEAD_GAP = re.compile(rf"(?!,){_FIRM_GAP.pattern}")
# With no legal form after it, such a firm bears its owner's name.
_TRADES = frozenset(
    {"ditta", "impresa", "autofficina", "autotrasporti", "carrozzeria", "farmacia", "officina"}
)
_AFTER_SANTO = re.compile(r"s[^aeiou]")  # any other saint is "San" or "Sant'"
_QUOTE_GAP = re.compile(r"\s?[\"“«']?\s?")


@dataclass(slots=True)
class Mention:
    start: int
    end: int
    words: list[Word]
    role: Role


class MentionFinder:
    def __init__(self, text: str) -> None:
        self._lexicon = lexicon()
        self._around = cues.Surroundings(text)
        self.usage = Usage(text, self._around)
        forms = list(cues.LEGAL_FORM.finditer(text.lower()))
        self._form_at = {form.start(): form for form in forms}
        self.text = text
        in_forms = {at for form in forms for at in range(*form.span())}
        self.words = [word for word in capitalised_words(text, self._lexicon) if word.start not in in_forms]
        self._long_places = self._take_long_places()
        self._position = {word.start: position for position, word in enumerate(self.words)}

    def mentions(self) -> list[Mention]:
        found: list[Mention] = []
        for words in candidates(self.text, self.words, self._lexicon, self.usage):
            found += self._read(words, found[-1] if found else None)
        return found + self._long_places

    def _take_long_places(self) -> list[Mention]:
        """ "Valle d'Aosta" and "Cividale del Friuli" would otherwise be read as two names each."""
        places = []
        rest: list[Word] = []
        position = 0
        while position < len(self.words):
            may_open = self.words[position].key in self._lexicon.place_openers
            run = self.words[position : position + (_LONGEST_PLACE if may_open else 1)]
            size = next((n for n in range(1, len(run)) if run[n].start - run[n - 1].end > 8), len(run))
            while size > 1 and not self._is_long_place(run[:size]):
                size -= 1
            if size > 1:
                places.append(Mention(run[0].start, run[size - 1].end, run[:size], Role.SEAT))
            else:
                rest.append(run[0])
            position += size
        self.words = rest
        return places

    def _is_long_place(self, words: list[Word]) -> bool:
        if words[0].particle or words[0].initial or not self._is_place(words, self._lexicon.places):
            return False
        spelling = self.text[words[0].start : words[-1].end]
        has_link = any(word.islower() for word in re.split(r"[\s']", spelling)) and not words[0].given
        return "," not in spelling and (has_link or self._is_place(words, self._lexicon.major_places))

    def _mention(self, words: list[Word], role: Role) -> Mention:
        return Mention(name_start(self.text, words[0]), words[-1].end, words, role)

    def _read(self, words: list[Word], previous: Mention | None) -> Iterator[Mention]:
        if seat := self._seat(words):
            yield self._mention(words[:seat], Role.SEAT)
            words = words[seat:]
            if not full_words(words):
                return
        form = self._legal_form_after(words)
        mention = self._mention(words, Role.OTHER)
        role = self._introduced(mention, is_firm=form is not None)
        if role is None and (form or self._head_before(words, self._lexicon.firms, _HEAD_GAP)):
            is_personal = bool(form.lastgroup) if form else self._head_before(words, _TRADES, _HEAD_GAP)
            has_trade = form is not None and form.start() - mention.end > 4  # "Costruzioni" stands between
            person = person_in_firm(words, is_personal, has_trade)
            if is_personal and not person and (self._is_owner(words) or self.usage.role(words, False)):
                person = words
            yield self._mention(person, Role.PERSON) if person else self._mention(words, Role.FIRM)
            return
        mention.role = role or self._unintroduced(mention, previous)
        is_prose = len(full_words(words)) > 3 and all(word.capitals for word in words)
        if mention.role is Role.OTHER and is_prose and (name := name_amid_capitals(words)):
            mention = self._mention(name, Role.PERSON)
        yield mention

    def _is_owner(self, words: list[Word]) -> bool:
        return len(full_words(words)) == 2 and self._around.preceded(cues.OF, words[0].start, 4)

    def _is_place(self, words: list[Word], places: frozenset[str]) -> bool:
        return len(words) <= _LONGEST_PLACE and key_of(self.text[words[0].start : words[-1].end]) in places

    def _seat(self, words: list[Word]) -> int:
        """How many of the first words are a saint, or the town in "Tribunale di Torre Annunziata"."""
        names = full_words(words)
        # "La responsabilità penale di Marino Rossi" names no town.
        may_be_person = len(names) == 2 and any(word.given for word in names)
        for first in (0, 1) if words[0].particle and words[1:] else (0,):
            start = words[first].start
            if not self._around.preceded(cues.PLACE_HEAD, start, 30):
                continue
            is_town = self._around.preceded(cues.TOWN_HEAD, start)
            is_official = is_town or self._is_capitalised_head(start)
            places = self._lexicon.places if is_official else self._lexicon.major_places
            for size in range(min(len(words), _LONGEST_PLACE), first, -1):
                is_safe = size == len(words) or (not may_be_person and (is_town or len(words) - size > 1))
                if is_safe and self._is_place(words[first:size], places):
                    return size
            if is_town and not any(word.given for word in names[:2]):
                return first + 1
        if (
            len(words) < 2
            or words[0].key not in SAINTS
            or self._around.followed(cues.PARTICULARS, words[-1].end)
        ):
            return 0
        is_saint = words[0].key in ("san", "sant") or (words[1].given and not words[1].surname)
        if words[0].key == "santo" and not _AFTER_SANTO.match(words[1].key):
            return 0
        return len(words) if is_saint and self._is_place(words, self._lexicon.places) else 2 * is_saint

    def _is_capitalised_head(self, start: int) -> bool:
        position = self._position[start]
        return position > 0 and start - self.words[position - 1].end < 20 and self.words[position - 1].formal

    def _introduced(self, mention: Mention, is_firm: bool) -> Role | None:
        around, start, end = self._around, mention.start, mention.end
        names = full_words(mention.words)
        is_namelike = not names or not all(word.plain for word in names)
        if not is_firm and (is_namelike or len(names) > 1) and around.names_the_bench(start, end):
            return Role.BENCH
        is_opener = not is_namelike and len(names) == 1 and self.text[start - 1 : start] == PARAGRAPH_BREAK
        if around.preceded(cues.PROFESSION, start) and not is_opener:
            return Role.PRIVATE
        if around.preceded(cues.TITLE, start, 16):
            return Role.PERSON
        return None

    def _legal_form_after(self, words: list[Word]) -> re.Match[str] | None:
        """The "s.r.l." that ends the run of capitalised words."""
        position = self._position[words[-1].start]
        for word, following in zip(
            self.words[position : position + 5],
            [*self.words[position + 1 : position + 6], None],
            strict=False,
        ):
            gap = _FIRM_GAP.match(self.text, word.end)
            reached = gap.end() if gap else word.end
            if PARAGRAPH_BREAK in self.text[word.end : reached] and reached not in self._form_at:
                break  # counsel at the end of one party is no part of the firm that opens the next
            if form := next(filter(None, map(self._form_at.get, range(word.end, reached + 1))), None):
                return form
            if (
                not following
                or following.start != reached
                or self.text[word.end : reached].strip() not in ("", "&", "-", "di")
            ):
                break
        return None

    def _head_before(self, words: list[Word], heads: Container[str], gap: re.Pattern[str]) -> bool:
        start = words[0].start
        before = re.findall(r"[^\W\d_]+", self.text[max(0, start - 24) : start])
        if not before or key_of(before[-1]) not in heads:
            return False
        return (
            gap.fullmatch(self.text, self.text.rfind(before[-1], 0, start) + len(before[-1]), start)
            is not None
        )

    def _unintroduced(self, mention: Mention, previous: Mention | None) -> Role:
        around, start, end, words = self._around, mention.start, mention.end, mention.words
        names = full_words(words)
        is_several = len(names) > 1 or (len(words) > 1 and not words[0].capitals)
        is_place = self._is_place(words, self._lexicon.places)
        is_route = "-" in self.text[start:end] and all(w.key in self._lexicon.major_places for w in words)
        used_as = self.usage.role(words, is_place or is_route)
        if is_route and not used_as:  # "Caserta-Salerno"
            return Role.PLACE
        if is_place and self._is_married_name(mention, previous):
            return Role.DOUBTFUL
        if is_place and not used_as and (role := self._place(mention)):
            return role
        is_short = len(words) == 1 and is_acronym(words[0])
        is_plain = all(word.plain for word in names)
        if around.followed(cues.PARTICULARS, end) and (is_several or not (is_plain or is_short)):
            return Role.PRIVATE
        if around.followed(cues.BIRTH_DATE, end) and not (is_short or starts_sentence(self.text, start)):
            return Role.PRIVATE
        if around.preceded(cues.ROLE, start, 20) and not is_short and not (is_plain and words[0].capitals):
            return Role.PRIVATE if is_several and not is_plain else used_as or Role.DOUBTFUL
        role = role_by_spelling(self.text, words)
        if used_as and role in (Role.OTHER, Role.DOUBTFUL):
            role = used_as
        if party := self._as_party(mention, previous, role):
            return party
        return Role.OTHER if role is not Role.OTHER and self._is_namesake(mention) else role

    def _as_party(self, mention: Mention, previous: Mention | None, role: Role) -> Role | None:
        around, start, end, words = self._around, mention.start, mention.end, mention.words
        names = full_words(words)
        is_plain = all(word.plain for word in names)
        is_listed = (
            previous
            and (previous.role is Role.PRIVATE or (previous.role is Role.PERSON and len(names) == 2))
            and cues.LIST_GAP.fullmatch(self.text, previous.end, start)
        )
        is_party = is_listed or around.preceded(cues.PARTY, start) or around.followed(cues.REPRESENTED, end)
        if role is Role.PERSON and len(names) > 1 and around.followed(cues.LITIGATES, end):
            return Role.PRIVATE
        if (
            is_party
            and len(words) > 1
            and len(names) < 5
            and (role is not Role.OTHER or not is_plain or len(names) == 2)
        ):
            return Role.PRIVATE
        if (
            is_listed
            and role is Role.OTHER
            and not words[0].capitals
            and self.text[start - 2 : start] == "e "
        ):
            return Role.DOUBTFUL
        return None

    def _is_namesake(self, mention: Mention) -> bool:
        """Whether a school, a law or a European case is called by this name."""
        around, start, end, words = self._around, mention.start, mention.end, mention.words
        return (
            self._head_before(words, self._lexicon.dedicated, _QUOTE_GAP)
            or (
                len(full_words(words)) == 1
                and around.preceded(cues.EPONYM, start, 20)
                and not self.text.startswith(" c/", end)
            )
            or around.followed(cues.EUROPEAN_CASE, end)
            or around.followed(cues.SEQUEL, end)
        )

    def _is_married_name(self, mention: Mention, previous: Mention | None) -> bool:
        """ "La sig.ra Ada Sordo in Fasano"."""
        return (
            previous is not None
            and self.text[previous.end : mention.start].lower() == " in "
            and self._around.preceded(cues.MADAM, previous.start, 12)
        )

    def _place(self, mention: Mention) -> Role | None:
        around, start, words = self._around, mention.start, mention.words
        if around.preceded(cues.IN_PLACE, start, 24):
            return Role.SEAT if self._is_place(words, self._lexicon.major_places) else Role.PLACE
        is_name = all(word.listed for word in full_words(words))
        if around.followed(cues.PROVINCE, mention.end) and len(words) == 1 and not words[0].given:
            return Role.PLACE
        if self._is_place(words, self._lexicon.major_places):
            return None if is_name and around.preceded(cues.ROLE, start, 20) else Role.PLACE
        is_placed = around.preceded(cues.NEAR_PLACE, start, 8) or self._is_capitalised_head(words[0].start)
        return Role.PLACE if is_placed and not is_name else None
