"""The text as patterns see it, and the pieces of pattern that every kind of citation shares."""

import datetime
import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cache, cached_property

from titolario.model.celex import full_year
from titolario.model.folding import plain

_MONTHS = ("gen", "feb", "mar", "apr", "mag", "giu", "lug", "ago", "set", "ott", "nov", "dic")
MONTH = (
    r"(?:genn?(?:aio)?|febb?(?:raio)?|mar(?:zo)?|apr(?:ile)?|mag(?:gio)?|giu(?:gno)?|lug(?:lio)?|ago(?:sto)?"
    r"|sett?(?:embre)?|ott(?:obre)?|nov(?:embre)?|dic(?:embre)?)(?![a-z])"
)
YEAR = r"(?:(?:18|19|20)\d\d|'?\d\d)(?!\d)"
DATE = rf"(?:(?:\d\d?[°o]?|primo) ?{MONTH}[.,]? ?(?:del )?|\d\d? ?[./-] ?(?:1[0-2]|0?\d) ?[./-] ?){YEAR}"
NUMBER_SIGN = r"(?:numer[oi]|nn?(?:r|um|\.?ro|\.?o)?(?![a-z]))[.°]{0,2} ?"
OF = r"(?:dell' ?|(?:del|dell[aoe]|degli|dei) )"
# Words by which a text points back at what it has already named.
AFORESAID = (
    r"(?:medesim|stess|dett|(?:pre|an[zt]i|sud|sopra ?d?)dett|ricordat|cennat|ripetut|impugnat|censurat"
    r"|denunciat|(?:gia'? )?(?:sopra ?|su[cm]?|pre|piu'? volte |appena |dianzi )?(?:citat|richiamat|menzionat"
    r"|indicat))[oaie]|tal[ei]|cit\.|quest'ultim[oa]"
)

_SPARE_SPACE = re.compile(r" (?=[ ,).])")
_DIGITS = re.compile(r"\d+")


def word_list(words: str) -> tuple[str, ...]:
    return tuple(words.split())


def lazy(pattern: str) -> Callable[[], re.Pattern[str]]:
    """A pattern compiled on first use: together they would triple the time that an import takes."""
    return cache(lambda: re.compile(pattern))


class Text:
    """A text with single spaces, plain letters and none of the editors' double brackets."""

    def __init__(self, original: str) -> None:
        self.original = original
        self._spaced = plain(original).replace("((", "  ").replace("))", "  ")
        self.cased = _SPARE_SPACE.sub("", self._spaced)
        self.folded = self.cased.lower()

    def offset(self, position: int) -> int:
        """Where the character at `position` stands in the original."""
        return position + bisect_right(self._removed, position)

    def starts_line(self, position: int) -> bool:
        offset = self.offset(position)
        before = self.original[max(0, offset - 40) : offset].rstrip(" \t(#*")
        return not before or before[-1] in "\r\n"

    @cached_property
    def _removed(self) -> list[int]:
        return [space.start() - count for count, space in enumerate(_SPARE_SPACE.finditer(self._spaced))]


def read_date(words: str) -> tuple[datetime.date | None, int | None]:
    """The day and the year in a match of `DATE` or `YEAR`; a day that does not exist is left out."""
    numbers = _DIGITS.findall(words.replace("primo", "1"))
    year = full_year(numbers[-1])
    if len(numbers) == 1 or not year:
        return None, year
    month = int(numbers[1]) if len(numbers) == 3 else next(n for n, m in enumerate(_MONTHS, 1) if m in words)
    try:
        return datetime.date(year, month, int(numbers[0])), year
    except ValueError:
        return None, year
