"""Lists of articles and their parts: "artt. 3, commi 1 e 2, e 5", "lettera a) del comma 2 dell'art. 7"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from titolario.ingest.citations.mentions import Path, Provision
from titolario.ingest.citations.numbering import ORDINALS, RELATIVE, between, value_of
from titolario.ingest.citations.text import AFORESAID, MONTH, OF, lazy, word_list

_MAX_LIST = 300

_SUFFIX = (
    r"(?: ?[-/]? ?'?(?:bis|ter|quater|(?:qu[ai]|se[xp]|oct|no[vn]|dec|und|duo|ter|[tv]r?ic)[a-z]{0,14}?ies"
    r"(?:[ -]?(?:semel|bis|ter|quater))?|decies|vicies)(?![a-z])'?)"
)
_NUMBER = rf"\d{{1,4}}(?!\d)(?:{_SUFFIX}(?:\.\d\d?(?!\d))?|\.\d(?![\d.]))?"
_ORDINAL = rf"(?:{'|'.join(ORDINALS)}|(?:pen)?ultimo|ult\.|\d\d? ?[°^]|\d\d?o|[ivx]{{1,4}}°?)(?![a-z])"
_LETTER = rf"[(\"]?(?:[a-z]{{1,2}}{_SUFFIX}?(?:\.\d)?\"?\)|[a-z]{_SUFFIX}?(?![a-z'])\"?){_SUFFIX}?"
_ANNEX = rf"\"?(?:[ivxl]{{1,7}}|[a-z]|\d\d?)(?:\.\d\d?)?{_SUFFIX}?(?![a-z\d'])\"?"
_POSITION = r"(?:precedent[ei]|successiv[oi]|seguent[ei])"
_AND = r"(?:ed?|o|od|e/o|nonche'?|ovvero|oppure)"
_PREPOSITION = r"(?:(?:de|a|da|ne|su)(?:ll' ?|(?:l|ll[aoe]|gli|i) )|l' ?|(?:il|l[aoe]|gli|i) )"
_FROM = r"(?:da(?:l|lla)? |dall')?"

# The name of each unit, and the values that may follow it.
_UNITS = {
    "art": (
        r"art(?:icol[oi]|t?\.li|t|ic)?(?![a-z])(?:[.°]{1,2}|(?<=art),)?(?: ?n\.)?",
        rf"{_NUMBER}°?|unico|precedente|primo",
    ),
    "comma": (
        r"(?:comm[ai]|comm?\.?|co\.?|c\.|cc\.(?= ?\d))(?![a-z]{2})",
        rf"{_ORDINAL}|{_NUMBER}|{_POSITION}|unico",
    ),
    "par": (r"paragraf[oi]|parr?(?:agr)?\.|§§?", rf"{_NUMBER}|precedente"),
    "let": (r"letter[ae](?![a-z])|lett?(?![a-z])\.?|(?:sub|l\.)(?= ?[a-z]\))", _LETTER),
    "num": (r"numer[oi]|num\.|nn?[.°]", rf"{_NUMBER}(?![/\d]| del (?:\d|19|20))\)?"),
    "punto": (
        r"punt[oi]|p\.(?:to)?",
        rf"{_NUMBER}(?:\.\d\d?){{0,3}}\)?(?:, [ivx]{{1,3}}\))?|(?:[a-z]|[ivx]{{2,4}})\)",
    ),
    "all": (r"allegat[oi](?: n\.)?(?= )|all\.", rf"(?![aei] (?!(?:{_PREPOSITION}|e ))[a-z])(?!il ){_ANNEX}"),
    "cons": (r"considerando(?: nn?\.)?", _NUMBER),
}
_ORDINAL_LIST = rf"{_ORDINAL}(?:(?:,|,? {_AND}) {_PREPOSITION}?{_ORDINAL}){{0,8}}"
_ORDINAL_UNIT = r"(?:comm[ai]|co\.|c\.(?! ?[cp]\b)|period[oi]|paragrafo)(?![a-z])"
# Parts that are read past but have no place in an identifier.
_ASIDE = (
    r"(?:e )?(?:ss|s?segg?|sgg|seguenti|successivi)(?![a-z])(?! (?:mod|int|decr|art|comm))\.?|alinea"
    r"|in fine|u\.? ?c\."
    rf"|(?:{_ORDINAL} )?(?:capoverso|cpv\.?|alinea|trattino|inciso)|(?:prima|seconda|terza|ultima) (?:parte"
    r"|frase|ipotesi)"
    r"|(?:parte |(?<=\d, ))[a-f]\)?(?=,)|(?<=\d )s\.(?= )"
    r"|parte (?:prima|seconda)|(?:titolo|capo|libro|parte|sezione) [ivx]{1,5}(?![a-z'])(?:-bis)?|cit\."
)
_NOT_A_PROVISION = (
    rf"(?! ?(?:{MONTH}|%|per ?cento|(?:giorn|mes|ann|or|milion|miliard)[ieo]\b|euro|lire|unita|mila)"
    r"|[/,.]\d\d)"
)
_LINK = lazy(
    r"(?P<pause> ?[,(-]| ?\),|;(?= (?:e )?\d))? ?(?:(?P<to>(?:fino )?a(?:l|lla|d)? |(?:fino )?all' ?)|"
    rf"(?:(?P<both>{_AND}) )?"
    rf"(?:(?P<of>{OF})|(?P<at>(?:di cui )?{_PREPOSITION}))?)(?:(?P<aforesaid>{AFORESAID}) |"
    rf"(?P<position>{_POSITION}) )?"
)
_UNIT = lazy(
    "|".join(rf"(?:{name}) ?{_FROM}(?P<{unit}>{values})" for unit, (name, values) in _UNITS.items())
    + rf"|(?P<ordinals>{_ORDINAL_LIST}|precedent[ei]|\d(?= (?:comma\b|co\.)(?! ?\d))) ?"
    + rf"{_ORDINAL_UNIT}(?! ?\d)"
    + rf"|(?P<aside>{_ASIDE})"
)
_MORE_NUMBERS = lazy(
    rf"(?:da(?:l)? )?({_ORDINAL}(?! ?{_ORDINAL_UNIT})|{_NUMBER}{_NOT_A_PROVISION})(?!\d|[a-z](?!\.))"
)
_MORE = {"let": lazy(rf"{_FROM}([a-z]{{1,2}}{_SUFFIX}?\))"), "all": lazy(rf"(?![aei] |il |\w\.\D)({_ANNEX})")}
_MORE_SUFFIXES = lazy(rf"(?:,| e|(?=/))({_SUFFIX})")  # "artt. 36 bis e ter"
_PART_FOLLOWS = lazy(rf",? \(?(?:comm[ai] |co?\. ?\d|paragraf|{_ORDINAL_LIST} ?{_ORDINAL_UNIT})")
_LIST_GOES_ON = lazy(
    rf"$|[,.;:]|\)(?! [a-z])| (?:{_AND} |{OF}|(?:comm[ai]|co|cod|codice|cost|legge|decreto|cpc|cc|cp|dpr"
    r"|dlgs)\b|[cdlt]\.)"
)
_EXTENT = lazy(
    # As far as a list could possibly reach, so that what was read once can be recalled.
    r"(?:[^a-z;:«»]{1,12}+|;(?= (?:e )?\d)|(?:art\w{0,24}|comm?\w?|[a-z]{1,3}|(?:de|a|da|ne|su)(?:ll[aoe]?"
    r"|gli)|lett\w{0,24}|numer[oi]|par\w{0,24}"
    rf"|punt[oi]|allegat[oi]|considerando|period[oi]|{'|'.join(ORDINALS)}|\w{{0,9}}ultim[oa]|{_POSITION}"
    r"|\w{1,24}ies"
    r"|quater|semel"
    rf"|[ivxl]+|unico|nonche|ovvero|oppure|fino|{AFORESAID}|s?segg|alinea|fine|capoverso|trattino|inciso"
    r"|prima|seconda"
    rf"|terza|frase|ipotesi|titolo|capo|libro|sezione)(?![a-z])){{1,{3 * _MAX_LIST}}}+[a-z]{{0,12}}"
)
_LEADING_ORDINALS = lazy(rf"(?<![a-z\d])(?:{_ORDINAL_LIST}|precedent[ei]) ?$")
_ORDINAL_WORDS = frozenset({*ORDINALS, *RELATIVE, "ii", "iii", "iv"})
_RANK = {"all": 0, "art": 1, "cons": 1, "par": 2, "comma": 3, "let": 4, "num": 5, "punto": 5, "periodo": 6}
_PLURAL = re.compile(
    r"artt|art\.li|articoli|commi|paragrafi|parr|§§|lettere|numeri|nn|punti|allegati|cons|cc"
)

ANCHORS = frozenset(
    word_list(
        "art artt articolo articoli comma commi paragrafo paragrafi lettera lettere lett allegato allegati "
        "all "
        "considerando punto punti numero numeri periodo"
    )
)


@dataclass(frozen=True, slots=True)
class Listing:
    provisions: tuple[Provision, ...]
    length: int
    aforesaid: bool


def listing_start(text: str, anchor: int, floor: int) -> int:
    """Where the list begins that has a unit's name at `anchor`: before it, in "primo e terzo comma"."""
    if anchor < floor + 2 or text[anchor : anchor + 4] not in ("comm", "peri", "para"):
        return anchor
    before = text[text.rfind(" ", max(floor, anchor - 20), anchor - 1) + 1 or floor : anchor].rstrip()
    if before[-15:].rpartition("'")[2].lstrip("(") not in _ORDINAL_WORDS and not before.endswith(("°", "^")):
        return anchor
    ordinals = _LEADING_ORDINALS().search(text, max(floor, anchor - 70), anchor)
    return ordinals.start() if ordinals else anchor


def read_listing(text: str, start: int) -> Listing | None:
    if not _UNIT().match(text, start) or not (extent := _EXTENT().match(text, start)):
        return None
    return _listing(extent[0])


def read_bare_articles(text: str, start: int) -> Listing | None:
    """Articles whose "artt." stands further back: the "42" of "artt. 7 l. 212/2000 e 42 d.P.R. 600/1973"."""
    extent = _EXTENT().match(text, start)
    listing = _listing("artt." + extent[0]) if extent else None
    if not listing:
        return None
    shift = len("artt.")
    provisions = tuple(
        Provision(max(0, begins - shift), end - shift, path) for begins, end, path in listing.provisions
    )
    return Listing(provisions, listing.length - shift, aforesaid=False)


@lru_cache(maxsize=32768)
def _listing(words: str) -> Listing | None:
    reader = _Reader(words)
    while len(reader.entries) < _MAX_LIST and reader.advance():
        pass
    provisions = tuple(Provision(entry.start, entry.end, entry.path) for entry in reader.entries)
    return Listing(provisions, reader.position, reader.aforesaid) if provisions else None


@dataclass(slots=True)
class _Entry:
    start: int
    end: int
    path: Path
    guessed: int = 0  # leading units taken from the entry before "e", which a later "dell'art." overrides


class _Reader:
    def __init__(self, words: str) -> None:
        self.words = words
        self.position = 0
        self.entries: list[_Entry] = []
        self.aforesaid = False
        self.coordinates = False  # "dell'art. 1, dell'art. 2": here ", del" only goes on with the list
        self.unit = ""  # the last one read
        self.open: set[str] = set()  # units named in the plural whose list has not met its "e"

    def advance(self) -> bool:
        link = _LINK().match(self.words, self.position)
        assert link
        named = _UNIT().match(self.words, link.end())
        if not named and (link["position"] or link["at"] == "i "):  # "precedente comma", "I comma"
            named = _UNIT().match(self.words, link.start("position" if link["position"] else "at"))
        if named:
            return self._named(link, named)
        return bool(self.entries) and (self._unnamed(link) or self._suffixed())

    def _suffixed(self) -> bool:
        more = _MORE_SUFFIXES().match(self.words, self.position)
        unit, last = self.entries[-1].path[-1]
        if not more or not (number := re.match(r"\d+", last)):
            return False
        self._add(unit, value_of(unit, number[0] + more[1]), *more.span(1), beside=True)
        self.position = more.end()
        return True

    def _named(self, link: re.Match[str], named: re.Match[str]) -> bool:
        unit = str(named.lastgroup)
        values = [named[unit]]
        if unit == "ordinals":
            values = re.findall(rf"\b(?:{_ORDINAL}|precedent[ei]|\d)", named[unit].replace(" i ", " "))
            unit = {"pe": "periodo", "pa": "par"}.get(self.words[named.end(unit) :].lstrip()[:2], "comma")
        elif unit == "aside":
            values = []
        elif unit == "all" and link["to"]:
            return False
        for count, value in enumerate(values):
            value = value_of(unit, value)
            if link["to"] and unit == self.unit and not link["pause"]:
                self._range(unit, value, named.start(), named.end())
            elif count:
                self._add(unit, value, named.start(), named.end(), beside=True)
            elif not (self._is_genitive(link) and self._contain(unit, value)):
                self._add(unit, value, named.start(), named.end(), beside=bool(link["both"]), fresh=True)
                self.coordinates |= bool(link["of"])
        if values:
            self.unit = unit
            self.open.discard(unit)
            if _PLURAL.match(named[0]):
                self.open.add(unit)
            self.aforesaid |= bool(link["aforesaid"])
        self.position = named.end()
        if self.entries:
            self.entries[-1].end = self.position
        return True

    def _is_genitive(self, link: re.Match[str]) -> bool:
        return bool(link["of"]) and not link["both"] and not (link["pause"] and self.coordinates)

    def _unnamed(self, link: re.Match[str]) -> bool:
        """A further value of a unit that was named earlier."""
        dash = link[0].strip() == "-"
        if not (link["both"] or link["to"] or dash or link[0].strip() in (",", "),", ";")):
            return False
        unit = self.unit
        more = _MORE[unit]().match(self.words, link.end()) if unit in _MORE else None
        if not more:
            more = _MORE_NUMBERS().match(self.words, link.end())
            if not more or not (unit := self._unit_of_number(link, more)):
                return False
        value = value_of(unit, more[1])
        if link["to"] or (dash and unit in self.open):
            self._range(unit, value, more.start(), more.end())
        elif dash:
            return False
        else:
            self._add(unit, value, more.start(), more.end(), beside=True)
            if link["both"] and unit != "art" and "art" in self.open:
                self.open.discard(unit)
        self.unit = unit
        self.position = more.end() + (unit == "num" and self.words.startswith(")", more.end()))
        return True

    def _unit_of_number(self, link: re.Match[str], number: re.Match[str]) -> str:
        units = [unit for unit, _ in self.entries[-1].path if unit not in ("let", "periodo", "all")]
        if not units:
            return ""
        if not number[1][0].isdigit():
            return (
                "comma" if "comma" in units and number[1] in (*ORDINALS, "ultimo", "ii", "iii", "iv") else ""
            )
        if link["pause"] == ";":  # "artt. 5, commi 3 e 4; 8; e 24"
            return "art" if "art" in self.open and "art" in units else ""
        if link["to"] or link[0] == "-":
            return self.unit if (self.unit in units and not link["pause"]) or link[0] == "-" else ""
        if "art" in units and _PART_FOLLOWS().match(self.words, number.end()):
            return "art"
        if "art" in self.open and "art" in units and link["pause"] and link["both"]:
            return "art"
        listed = next((unit for unit in reversed(units) if unit in self.open), "")
        return listed or (units[-1] if _LIST_GOES_ON().match(self.words, number.end()) else "")

    def _add(self, unit: str, value: str, start: int, end: int, *, beside: bool, fresh: bool = False) -> None:
        last = self.entries[-1].path if self.entries else ()
        units = [name for name, _ in last]
        if unit in units:
            above = last[: units.index(unit)]
        else:
            above = tuple(
                part for part in last if _RANK[part[0]] < _RANK[unit] or (_RANK[unit] > 2 and not beside)
            )
            if last and above == last and not beside:
                self.entries[-1].path += ((unit, value),)
                return
        guessed = len(above) if fresh else min(len(above), self.entries[-1].guessed)
        self.entries.append(_Entry(start, end, (*above, (unit, value)), guessed))

    def _contain(self, unit: str, value: str) -> bool:
        """Put the latest entries inside the larger unit that follows them."""
        contained = False
        for entry in reversed(self.entries):
            own = entry.path[entry.guessed :] if unit in dict(entry.path[: entry.guessed]) else entry.path
            if min(_RANK[name] for name, _ in own) <= _RANK[unit]:
                break
            entry.path, entry.guessed, contained = ((unit, value), *own), 0, True
        return contained

    def _range(self, unit: str, last: str, start: int, end: int) -> None:
        first = dict(self.entries[-1].path).get(unit, "")
        for value in (*between(first, last), last):
            self._add(unit, value, start, end, beside=True)
