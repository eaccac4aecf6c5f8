"""Dates and places of birth and death."""

import re
from collections.abc import Iterable, Iterator

from titolario.ingest.anonymise.shapes import CAPITALISED, DATE, MONTH, PROVINCE, TOWN, Shapes, named_groups
from titolario.ingest.anonymise.tags import Finding

_BORN = (
    r"(?:nat[oa]/[oa]|nat[oaie]|nt(?=\.)|vist[oa]\sla\sluce|nacque(?:ro)?|nasceva(?:no)?|decedut[oaie]"
    r"|decede(?:va|tte)|spirava|mort[oa]|moriva|morì|venut[oa]\s(?:alla\sluce|al\smondo|a\smancare)"
    r"|veniva\s(?:alla\sluce|a\smancare)|venne\s(?:alla\sluce|a\smancare)|mancat[oa](?:\sai\svivi"
    r"|(?=\sil\s\d))|spirat[oa](?=\sa\s|(?<=è\sspirat.))|scompars[oa]|partori(?:to|va)|partorì"
    r"|spe(?<=si\sspe)(?:gneva|nse)|spent[oa](?<=si\sè\sspent.)"
    r"|perdeva\sla\svita|(?:decesso|morte|nascita|parto),?(?:\s[^\s\d;]{1,20}){0,5}?\s\(?(?:avvenut[oa]"
    r"|avvenne|verificatasi|verificatosi|risale(?:nte)?)|successione(?:\s[^\s\d;]{1,20}){0,5}?\s(?:apertasi"
    r"|aperta|si\sapriva|si\sè\saperta)|compi\w{1,4}\s(?:gli\s|i\s)?(?:\w{1,12}\s)?anni)\b(?:(?<=\bnt)\.)?"
)
_ON = (
    r"[\s,]{0,2}(?i:il\sgiorno|il|[il1]{2}(?!\s[a-z])|l'|in\sdata|addì|nel(?:l'anno)?|(?<=risale\s)al)?:?\s?"
)
_AT = (
    r"(?i:(?:ad?|in|nel(?:l[ae])?|negli|alla|a/in):?\s|(?:nell|all)'"
    r"|(?:nel\scomune|(?:all'|nell'|presso\sl')ospedale(?:\s\w{3,12})?|in\sprovincia)\sdi\s)(?!(?i:comune"
    r"|ospedale)\s)"
)
_DATE_IN_WORDS = (
    rf"(?i:(?:[a-zé]{{3,12}}\s)?(?:{MONTH})\s(?:del\s)?(?:(?:mille|duemila)[a-zé]{{0,30}}|\d{{4}}))"
)
_WHEN = rf"(?P<DATE>{DATE}|(?!nel|del){_DATE_IN_WORDS}|(?:18|19|20)\d\d\b)"
_WHERE = rf"(?P<PLACE>{TOWN}{PROVINCE}(?:,\sin\s{CAPITALISED}(?=,))?)"
_LAST_CENTURY = rf"(?P<DATE>{DATE})(?<![\s./]20\d\d)"
# The rest of the clause, as long as it tells of nothing else that has a date.
_SAME_CLAUSE = (
    r"(?:(?!\b(?i:che|ha|hanno|aveva|è|era|resid\w+|domicil\w+|att[oi]|sentenza|ricorso|contratto|legge"
    r"|decreto|dopo|prima|entro|fino|tra|\w{3,20}(?:[aei]va|ò)|(?!nat|sit)\w{3,20}[aiu]t[oaie](?=\s(?:il"
    r"|in)\s))\b)[^\d;.\f]){0,60}?"
)
_DAY = r"\b(?i:il\s(?:giorno\s|successivo\s)?|alle\sore\s[\d.,:]{1,5}\sdel\s|l'|in\sdata\s)"
_SIBLING = rf"[\s,)]{{1,3}}(?:ed?\s)?{_SAME_CLAUSE}"

SHAPES = (
    Shapes(
        rf"{_BORN}|n\.\s(?=a\s|ad\s|in\s|il\s)",
        rf"{{cue}}\s?(?:[a-z]{{5,14}}mente\s)?{_AT}{_WHERE}(?:{_ON}{_WHEN})?",
        rf"{{cue}}(?:\s?(?:{_AT}[^\d;]{{1,50}}?|ivi))?{_ON}{_WHEN}(?:,?\s{_AT}{_WHERE})?",
        rf"(?i:nat[oa])\s{_WHERE}{_ON}(?P<DATE>{DATE})",
        rf"{{cue}}\s{_AT}(?P<PLACE>[a-zà-ù'\s]{{3,40}}?)\sil\s{DATE}",
        rf"{{cue}}{_SAME_CLAUSE}{_DAY}(?P<DATE>{DATE})(?:\s\(?(?:alias|ovvero"
        rf"|o)\s(?:il\s)?(?P<DATE_2>{DATE})\)?)?(?:,?\s{_AT}{_WHERE})?",
        # "sono nati Ugo, il 2.2.2004, e Ada, il 15.11.2008"
        rf"(?i:nat[ie]|nacquero|nascevano)\b:?{_SAME_CLAUSE}(?<!al\s)(?P<DATE>{DATE}|(?<=nel\s)\d{{4}})"
        + "".join(rf"(?:{_SIBLING}(?P<DATE_{child}>{DATE}|(?<=nel\s)\d{{4}}))?" for child in range(2, 6)),
    ),
    Shapes(
        r"(?:luogo|comune|stato|paese)(?:\se\sdata)?\sdi\snascita|data\se\sluogo\sdi\snascita",
        rf"{{cue}}(?i:\sdel\w{{0,2}}\s\w{{3,12}}(?=:))?[\s:]{{1,3}}{_WHERE}(?:{_ON}{_WHEN})?",
        rf"{{cue}}[\s:]{{1,3}}{_WHEN}[\s,-]{{1,3}}(?:a\s)?{_WHERE}",
    ),
    Shapes(
        r"nascita(?<=di\snascita)|data\s(?:nascita|d(?:i|el|ella)\s(?:decesso|morte))|d\.d?\.?n\.|ddn"
        r"|compleanno",
        rf"{{cue}}[\s:(]{{0,3}}(?:è\s|del\s)?{_ON}{_WHEN}",
    ),
    Shapes(r"(?:originari|nativ)[oa]\sdi\s", rf"(?<=[,è]\s){{cue}}{_WHERE}"),
    Shapes(
        r"compi\w{1,4}\s(?:gli\s|i\s)?(?:\w{1,12}\s)?anni\s",
        rf"{{cue}}(?:il\s(?:prossimo\s)?|l'|lo\sscorso\s)(?P<DATE>\d{{1,2}}°?\s(?i:{MONTH})\b(?:\s\d{{4}})?)",
    ),
    Shapes(r"classe\s|cl\.", r"{cue}\s?(?P<DATE>19\d\d|'\d\d)\b(?![./]\d)"),
    # After a "nato" that OCR has spoilt.
    Shapes(
        r"(?:n\w{2,3}|\w[ao]t\w)\s(?:il\s\d|(?:[ao]|\wn|i\w)\s[^\d]{3,40}\s[il1]{2}\s\d)",
        rf"(?:n\wt[oa]|[uhm]at[oa]|na\w[oa])(?<!not[oa])\sil\s{_LAST_CENTURY}",
        rf"(?:\w[ao]t\w|n\w{{2,3}})\s(?:[ao]|\wn|i\w)\s{_WHERE}\s[il1I]{{2}}\s{_LAST_CENTURY}",
    ),
)
# Each starts with one sign, which is found at once.
_MARKED = tuple(
    map(
        re.compile,
        (
            rf"\((?:n\.|m\.|†|\+)\s?(?P<DATE>{DATE})\)",
            rf"†\s?{_WHEN}",
            rf",\sn\.\s{_WHERE}(?:{_ON}|,?\s)(?P<DATE>{DATE})",
            rf"\((?:n\.\s?|nat[oa]\s){_WHERE}{_ON}{_WHEN}",
            rf"\((?:(?<=[pm]adre\s\()|(?<=figli[oa]\s\()|(?<=minore\s\()){_WHERE},\s(?P<DATE>{DATE})\)",
        ),
    )
)
_EVENT = re.compile(r"[ \n](?:è\s(?:nat|decedut|mort)[oa]|sono\snat[ie]|nasceva|nacque|decedeva|moriva)\b")
_DATE_BEFORE = re.compile(rf"{_DAY}(?P<DATE>{DATE}),?(?:\s{_AT}{_WHERE},?)?$")
_COLUMN = re.compile(r"nascita(?:(?<=di nascita)|(?<=data nascita)| ?[|;\n])|nat[oa](?:/a)? il ?[|;\n]")
_CELLS = re.compile(
    rf"[ |;,]{{1,3}}(?:[A-Z\d]{{4,16}}[ |;,]{{1,3}}){{0,2}}?(?:{_WHERE}[ |;,]{{1,3}})?(?P<DATE>{DATE})"
)
_IN_BRACKETS = re.compile(rf"\s?\((?:{_WHERE}[,\s]{{1,2}})?(?P<DATE>{DATE})\)")


def find_marked_births(text: str) -> Iterator[Finding]:
    """Those that a sign introduces, or that come before their verb."""
    for pattern in _MARKED:
        for match in pattern.finditer(text):
            yield from named_groups(match)
    for event in _EVENT.finditer(text):
        if date := _DATE_BEFORE.search(text, max(0, event.start() - 70), event.start()):
            yield from named_groups(date)


def find_births_after(text: str, people: Iterable[Finding]) -> Iterator[Finding]:
    """The place and date that follow a name, in brackets or below a column headed "data di nascita"."""
    heading = _COLUMN.search(text.lower())
    for person in people:
        birth = _IN_BRACKETS.match(text, person.end)
        if not birth and heading and person.start > heading.start():
            birth = _CELLS.match(text, person.end)
        if birth:
            yield from named_groups(birth)
