"""The pieces that patterns of personal data share, and a quick way to try many patterns on a long text."""

import re
from collections.abc import Iterator
from functools import cached_property

from titolario.ingest.anonymise.tags import EntityKind, Finding

_MONTHS = (
    *("gennaio", "febbraio", "marzo", "aprile", "maggio", "giugno"),
    *("luglio", "agosto", "settembre", "ottobre", "novembre", "dicembre"),
)
MONTH = "|".join(f"{month[:3]}(?:{month[3:]}|[a-z]?\\.)?" for month in _MONTHS)
DATE = (
    r"(?:[\dlIOS]{1,2}°?(?:\s?[./-]\s?|,)[\dlIOS]{1,2}(?:\s?[./-]\s?|,)'?(?!Il\b)[\dlIOS]{2,4}(?!\w)"
    r"|\d{4}-\d\d-\d\d|\d{1,2}[./ -][IVX]{1,4}[./ -]\d{4}"
    rf"|(?i:(?:\d{{1,2}}\s?[°º]?|primo|\b[Il]°?(?=\s))(?:\sdel\smese\sdi)?[\s./-]?(?:{MONTH})[\s./-]?"
    r"(?:del\s)?(?:\d{4}|'?\d\d\b)))"
)

NUMBER_SIGN = r"(?i:n(?:r|um|umero|n|\.ro)?\s?[.,°º]{0,2}\s?)"
CAPITALISED = r"[A-ZÀ-ÝČŁŠŞŽ][\w']{0,30}"
LINK = r"(?:d(?:i|a|e[il']?|e[lg]l[aeio']|al|all[aeo'])|d'|a[il]?|all[aeo']|su[il]?|sull[a']|in|nell?[a']?)"
# In capitals, these words look like more of a name.
NOT_NAME = (
    r"(?!(?i:il|n|nr|e|ed|c\.?f|cod|codice|p\.?\s?iva|pec|tel|fax|presso|con|che|in\sdata|residente|ivi"
    r"|rappresentat\w|difes\w|elettivamente|domiciliat\w|avv|via|contro|avverso|snc|km|cap|nat[oa]|data)\b)"
)
TOWN = (
    rf"{NOT_NAME}{CAPITALISED}(?:[ \n/-](?:{LINK}\s?)?{NOT_NAME}{CAPITALISED}|(?<=\bS)\.\s?\w{{1,30}}){{0,4}}"
)
PROVINCE = rf"(?:\s?\(\s?{CAPITALISED}(?:\s{CAPITALISED})?\s?\))?"
# Half the words of a text, and no cue's first.
_COMMONEST = r"(?:d(?:[ai]|el(?:l[aeo]?)?|ei|al)|l[ae]?|il?|e|a(?:l|lla|rt)?|che|per|non|con|nel|una?|si)[ ']"


class Shapes:
    """Patterns whose named groups are kinds of personal data, to be tried where a word opens the cue.

    The cue is in lower case. A pattern that holds `{cue}` has it there in any case.
    """

    def __init__(self, cue: str, *patterns: str) -> None:
        self.cue = re.compile(cue)
        self._sources = [pattern.replace("{cue}", f"(?i:{cue})") for pattern in patterns]

    @cached_property
    def patterns(self) -> list[re.Pattern[str]]:
        return [re.compile(source) for source in self._sources]


class Scan:
    """One pass over a text for all cues, which costs a fraction of a pass for each pattern."""

    def __init__(self, *shapes: Shapes) -> None:
        self._shapes = shapes
        cues = "|".join(shape.cue.pattern for shape in shapes)
        self._any_cue = re.compile(rf"\W(?=[a-z])(?!{_COMMONEST})(?={cues})")

    def find(self, text: str) -> Iterator[Finding]:
        lowered = text.lower()
        for gap in self._any_cue.finditer(f" {lowered}"):
            for shape in self._shapes:
                for pattern in shape.patterns if shape.cue.match(lowered, gap.start()) else ():
                    if match := pattern.match(text, gap.start()):
                        yield from named_groups(match)


def named_groups(match: re.Match[str]) -> Iterator[Finding]:
    """A group named `DATE_2` is another `DATE`."""
    for name, value in match.groupdict().items():
        if value:
            yield Finding(*match.span(name), EntityKind[name.partition("_")[0]])
