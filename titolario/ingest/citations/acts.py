"""Acts cited by type and number: "d.lgs. 546/1992", "l.r. 3 maggio 1980, n. 5", "direttiva 2006/112/CE"."""

import re
from dataclasses import replace
from functools import lru_cache

from titolario.ingest.citations.known_acts import NAMES
from titolario.ingest.citations.mentions import Act, act_of_id, act_of_urn
from titolario.ingest.citations.text import (
    AFORESAID,
    DATE,
    MONTH,
    NUMBER_SIGN,
    OF,
    YEAR,
    lazy,
    read_date,
    word_list,
)
from titolario.model.celex import DESCRIPTORS, act_celex
from titolario.model.places import REGION, region_named
from titolario.model.urn import Urn, canonical_authority

# An act, or a description of one, with where it starts and ends.
Found = tuple[Act | Urn, int, int]

_MAX_LIST = 60
_CONSOLIDATED = {
    (urn.year, urn.number): urn
    for urn in (Urn.parse(act) for act, names in NAMES.items() if "testo unico" in names)
}
_EU_YEARS = range(1958, 2041)
_DECREE = r"(?:decret[oi]|decr?\.|d\.to|dd?\.?|d,(?=lg|p\.))[ -]{0,3}"
_LAW = r"(?:legg[ei]|ll?\.?)"
_LEGISLATIVE = (
    r"(?:legislativ[oi]|leg(?:isl|sl|is|s|\.? ?vo)?\.?|l\.? ?g(?:sl?|v)?\.?(?: ?vo)?|lg?\.? ?vo|l\.g\.s\.?"
    r"|(?:lsg?|gls|[i1]gs)\.?)"  # as typists and scanners have it
)
_ROYAL = rf"(?:regio?[ -]|r\.? ?){_DECREE}"
_REGENT = r" ?(?:luogotenenziale|luog\w{0,5}\.|lgt\.?|lt\.?|(?<=l\.)lg\.)"
_HEAD_OF_STATE = r" ?(?:del )?(?:capo provvisorio dello stato|c\.? ?p\.? ?s\.?)"
_PRESIDENT = r"(?:del )?pres(?:idente|\.) ?"
_IN_REGION = rf"(?:(?:{OF}(?:stessa |medesima )?)?(?:reg(?:ione|\.) ?(?:autonoma )?(?:{OF})?)?{REGION}\.?)"
_IN_PROVINCE = r"(?:(?:della )?prov(?:incia|\.) ?(?:autonoma |aut\. )?)?(?:di )?(?:trento|bolzano)"
_SUBJECT = r"(?:(?!deliber|decret|sentenz|ordinanz|region|provinc| art| con )[a-z' ]){1,50}?"
_MINISTRY = (
    r"(?: (?!del \d|in data|n\b|nr\b|numero|emanat|adottat|da |che |sono |di cui"
    r"|previst)[a-z',]{1,20}){0,28}?"
)

# Each way to write a type, and the (authority, type) that it means. The first that fits wins.
_TYPES = {
    rf"{_DECREE}{_LEGISLATIVE}{_REGENT}|d\.?l\.?l\.?": ("luogotenente", "decreto.legislativo"),
    rf"{_DECREE}{_LAW}{_REGENT}": ("luogotenente", "decreto.legge"),
    rf"{_DECREE}{_REGENT}": ("luogotenente", "decreto"),
    rf"{_DECREE}{_LEGISLATIVE}{_HEAD_OF_STATE}": ("capo.provvisorio.stato", "decreto.legislativo"),
    rf"{_DECREE}{_LAW}{_HEAD_OF_STATE}": ("capo.provvisorio.stato", "decreto.legge"),
    rf"{_DECREE}{_HEAD_OF_STATE}": ("capo.provvisorio.stato", "decreto"),
    rf"{_ROYAL}{_LEGISLATIVE}": ("stato", "regio.decreto.legislativo"),
    rf"{_ROYAL}{_LAW}": ("stato", "regio.decreto.legge"),
    rf"{_ROYAL}|decreto reale": ("stato", "regio.decreto"),
    rf"{_DECREE}{_LEGISLATIVE}(?: delegato)?|decreto delegato": ("stato", "decreto.legislativo"),
    rf"{_DECREE}{_LAW}|d\. i\.": ("stato", "decreto.legge"),
    rf"{_DECREE}(?:p\.? ?c\.? ?m\.?|{_PRESIDENT}del consiglio(?: dei ministri)?)": (
        "presidente.consiglio.ministri",
        "decreto",
    ),
    rf"{_DECREE}(?:pp?\.? ?r(?:r|ep)?\.?|{_PRESIDENT}(?:della )?rep(?:ubblica|\.)|presidenzial[ei])": (
        "presidente.repubblica",
        "decreto",
    ),
    rf"{_DECREE}(?:mm?\.?(?: (?!del\b|n\b|cit)[a-z.']{{3,16}}){{0,2}}?|i\.(?:m\.)?|(?:inter)?ministerial[ei]"
    rf"|min\.|(?:del )?(?:mef|mise|mit|miur)|(?:del |dei )?minist(?:r[oi]|ero){_MINISTRY})": (
        "ministero",
        "decreto",
    ),
    rf"{_LAW} ?(?:cost(?:ituzional[ei]|\.)?|c\.)": ("stato", "legge.costituzionale"),
    rf"{_LAW} ?(?:(?:regional[ei](?: urbanistica| finanziaria)?|reg\.?|rr?\.?)(?: ?{_IN_REGION})?"
    rf"|{_IN_REGION}|della (?:stessa |medesima )?regione)": (
        "regione",
        "legge",
    ),
    rf"{_LAW} ?(?:(?:provincial[ei]|prov\.?|p\.?)(?: ?{_IN_PROVINCE})?|{_IN_PROVINCE})": (
        "provincia",
        "legge",
    ),
    rf"(?:regolament[oi] regional[ei]|reg\. ?reg\.|r\. ?r\.)(?: {_IN_REGION})?": ("regione", "regolamento"),
    rf"{_LAW}(?:[ -]{{1,3}}(?:statal[ei]|nazionale|dello stato|quadro|delega|finanziaria|ordinaria"
    r"|fallimentare"
    r"|urbanistica|di [a-z]{4,16}'?))?"
    rf"(?:(?<!leggi) (?:sul|per l|in materia){_SUBJECT}(?= n\. ?\d+(?: del |/)\d"
    rf"| \d\d? [a-z]{{5,9}} \d{{4}},? n))?"
    r"|lege|i\.|(?<=lla )1\.(?= ?n\.)": ("stato", "legge"),
    r"testo unico|t\.? ?u\.?": ("", "testo.unico"),
    r"decret[oi]": ("", "decreto"),
}
_DETAILS = (
    rf"(?:(?:del |dell' ?|in data |n\. ?(?=\d\d? [a-z]{{3}}))?(?P<date>{DATE})(?:[,.]? ?\(?{NUMBER_SIGN}"
    rf"(?P<dated>\d{{1,5}})(?:/{YEAR})?)?"
    rf"|(?:del )?(?P<year_first>(?:18|19|20)\d\d),? {NUMBER_SIGN}(?P<second>\d{{1,5}})"
    rf"|(?P<sign>{NUMBER_SIGN})?(?P<number>\d{{1,5}})(?:(?: ?[/\\-] ?|[. ](?=(?:19|20)\d\d\b)"
    r"|,? (?:del(?: giorno)? ?|dell' ?(?:anno )?|in data ))"
    rf"(?P<when>{DATE}|{YEAR}(?! {MONTH}))"
    r"|(?(sign)|(?=(?:, \d{1,4}){0,9} e (?:n\. )?\d{1,4}(?: del |/)\d))))(?!\d)"
)
_ANY_TYPE = "|".join(f"({pattern})" for pattern in _TYPES)  # the first groups of each pattern below
_ITALIAN = lazy(rf"(?:{_ANY_TYPE})(?![a-z]{{2}})(?: ?(?:{AFORESAID}))?[.,]? ?(?:\((?=n\.))?{_DETAILS}")
_TYPE_ALONE = lazy(rf"(?:{_ANY_TYPE})(?:(?<=[. -])|(?![a-z']))")
_NEXT_ITALIAN = lazy(rf"(?: ?\([^()]{{1,200}}\))?(?:[,;]|,? ed?| -) (?P<details>{_DETAILS})")
_PLACE_AFTER = lazy(rf",? \(?(?:{_IN_REGION}|{_IN_PROVINCE})")
_PLURAL = re.compile(r"leggi|decreti|regi |regolamenti|ll|dd|direttive|decisioni|raccomandazioni")

# "GU L 347" is an issue of the Union's Official Journal.
_JOURNAL = (" gu ", "(gu ", "g.u. ", "guue ", "guce ", "u.u.e. ", "u.c.e. ", "serie ")

_EU = r"(?:ue|cee?|c\.e\.(?:e\.)?|u\.e\.|ceca|euratom|gai|pesc|eu|ec|eec)(?![a-z])"
_EU_WORDS = (
    rf"\(?{_EU}(?:, ?{_EU}){{0,2}}\)?|comunitari[oae]|europe[oaei]|delegat[oaei]|di esecuzione|quadro|iva"
    r"|(?:esec|del)\.|madre.figlia|[\"«][a-z' -]{1,40}[\"»]"
    rf"|(?:{OF}|e del )(?:consiglio|commissione|parlamento|unione|comunita'?|{_EU})|{AFORESAID}"
)
_EU_NUMBER = (
    rf"(?P<sign>{NUMBER_SIGN})?(?:(?:{_EU}[/ ])?(?P<first>\d{{1,4}}) ?(?P<by>/|-|del(?= \d{{4}})) ?"
    r"(?P<second>\d{1,4})(?![./-]?\d)"
    rf"|(?P<alone>\d{{1,4}})(?:,? del (?P<date>{DATE}))?(?![\d/]))(?: ?[/ ] ?\(?{_EU}(?:, euratom)?\)?)?"
)
_EUROPEAN = lazy(
    r"(?P<type>direttiv[ae]|dir\b\.?|regolament[oi]|reg\b\.?(?:to\b)?|decision[ei]|raccomandazion[ei])"
    rf"(?:,? ?(?:{_EU_WORDS})){{0,8}}(?:,? (?:del )?(?P<day>{DATE}))?,? ?(?:\(?{_EU}\)? )?{_EU_NUMBER}"
)
_NEXT_EUROPEAN = lazy(rf"(?:,|,? ed?) (?:\(?{_EU}\)? )?{_EU_NUMBER}")
_EU_SIGN = re.compile(rf"\b{_EU}|comunit|europe|consiglio|commissione")
_EU_AFTER = re.compile(r",? del(?: consiglio(?! (?:com|reg|prov|d[ie]))| parlamento europeo|la commissione)")

ANCHORS = frozenset(
    word_list(
        "legge lege leggi l ll lr lp decreto decreti decr dec d dd dl dll dlg dlgs dlgt dlvo dlgvo dpr "
        "dpcm dm r rd rdl dgls dlsg dlgv digs "
        "regio regi testo t tu direttiva direttive dir regolamento regolamenti reg decisione decisioni "
        "raccomandazione raccomandazioni"
    )
)


def read_acts(text: str, start: int) -> list[Found]:
    """The numbered act that starts here, with those that follow it after a plural."""
    if text.startswith(("l ", "l. "), start) and f" {text[max(0, start - 8) : start]}".endswith(_JOURNAL):
        return []
    if found := _ITALIAN().match(text, start):
        return _italian_acts(text, found)
    if found := _EUROPEAN().match(text, start):
        return _european_acts(text, found)
    return []


def read_type(text: str, start: int) -> tuple[Urn, int] | None:
    """An Italian type with no number, as in "del medesimo decreto-legge"."""
    found = _TYPE_ALONE().match(text, start)
    return (_type_of(found.groups()), start + len(found[0].rstrip(" -"))) if found else None


def issuer_named(kind: str, words: str) -> str:
    """The authority of the "regione" or "provincia" that the words name; `kind` itself if they name none."""
    if kind == "provincia":
        return next((f"{kind}.{town}" for town in ("trento", "bolzano") if town in words), kind)
    region = re.search(rf"\b{REGION}", words)
    return f"{kind}.{region_named(region[0]).name}" if region else kind


def is_complete(urn: Urn) -> bool:
    if urn.authority in ("", "regione", "provincia", "unione.europea"):
        return False
    return bool(urn.year and urn.number) or (urn.type == "decreto" and urn.date is not None)


@lru_cache(maxsize=4096)
def _type_of(groups: tuple[str | None, ...]) -> Urn:
    words, (authority, kind) = next(
        (w, meaning) for w, meaning in zip(groups, _TYPES.values(), strict=True) if w
    )
    if authority in ("regione", "provincia"):
        authority = issuer_named(authority, words)
    elif ministry := re.search(r"minist(?:ro|ero) (?:(?!,? (?:di concerto|d'intesa)).)+", words):
        authority = canonical_authority(ministry[0])
    return Urn(authority, kind)


def _italian_acts(text: str, found: re.Match[str]) -> list[Found]:
    kind = _type_of(found.groups()[: len(_TYPES)])
    items = [found]
    while len(items) < _MAX_LIST and (more := _NEXT_ITALIAN().match(text, items[-1].end())):
        if not more["dated"] and not _PLURAL.match(found[0]):
            break
        items.append(more)
    end = items[-1].end()
    if kind.authority in ("regione", "provincia") and (place := _PLACE_AFTER().match(text, end)):
        kind, end = replace(kind, authority=issuer_named(kind.authority, place[0])), place.end()
    acts: list[Found] = []
    when = None
    for item in reversed(items):  # in "nn. 1 e 2 del 1999" the year comes last
        when = item["date"] or item["when"] or item["year_first"] or when
        number = item["dated"] or item["number"] or item["second"] or ""
        start = item.start() if item is found else item.start("details")
        acts.append((_italian_act(kind, when, number), start, item.end() if acts else end))
    return acts[::-1]


@lru_cache(maxsize=16384)
def _italian_act(kind: Urn, when: str | None, number: str) -> Act | Urn:
    date, year = read_date(when) if when else (None, None)
    urn = Urn(kind.authority, kind.type, date, year, number.lstrip("0"))
    if urn.type == "testo.unico" and (known := _CONSOLIDATED.get((year, urn.number))):
        urn = replace(urn, authority=known.authority, type=known.type)
    elif urn.type == "testo.unico" and year and (year < 1946 or 1948 < year < 1988):
        # Until 1988 a consolidated text was a decree of the head of state.
        authority, name = ("stato", "regio.decreto") if year < 1946 else ("presidente.repubblica", "decreto")
        urn = replace(urn, authority=authority, type=name)
    if not is_complete(urn):
        return urn
    return act_of_urn(urn)._replace(title="testo.unico") if kind.type == "testo.unico" else act_of_urn(urn)


def _european_acts(text: str, found: re.Match[str]) -> list[Found]:
    kind = next(name for name in DESCRIPTORS if name.startswith(found["type"][:3]))
    items = [found]
    plural = _PLURAL.match(found[0])
    while len(items) < _MAX_LIST and (more := _NEXT_EUROPEAN().match(text, items[-1].end())):
        if not more["first"] or not (plural or _EU_SIGN.search(more[0])):
            break
        items.append(more)
    marked = bool(_EU_SIGN.search(text, found.start(), items[-1].end()) or _EU_AFTER.match(text, found.end()))
    if not found["first"] and not found["sign"]:
        return []
    acts = [
        (_european_act(kind, item, found["day"], marked=marked), item.start(), item.end()) for item in items
    ]
    return [
        (act, start if start == found.start() else text.index(" ", start + 1) + 1, end)
        for act, start, end in acts
    ]


def _european_act(kind: str, item: re.Match[str], day: str | None, *, marked: bool) -> Act | Urn:
    descriptor = DESCRIPTORS[kind]
    if kind == "decisione":  # framework decisions and the coal and steel ones have letters of their own
        descriptor = "F" if "quadro" in item[0] else "S" if "ceca" in item[0] and item["sign"] else descriptor
    if item["first"]:
        celex = act_celex(descriptor, item["first"], item["second"], year_first=_year_is_first(kind, item))
    else:
        when = item["date"] or day
        celex = (
            act_celex(descriptor, str(read_date(when)[1] or 0), item["alone"]) if when and marked else None
        )
    if not celex:
        return Urn("", kind, number=(item["alone"] or item["first"]).lstrip("0"))
    act = act_of_id(celex)
    # With no sign of Europe, "regolamento n. 3/2010" is as likely a town's, and "decisione 5/2010" a court's.
    likely = (kind == "direttiva" and act.urn.number != item["first"]) or (
        kind == "regolamento" and len(act.urn.number) > 2
    )
    return act if marked or likely else act.urn


def _year_is_first(kind: str, item: re.Match[str]) -> bool:
    """Regulations put the number first until 2015; other acts have always begun with the year."""
    first, second = int(item["first"]), int(item["second"])
    if item["by"] == "del" or (first < 100 and second in _EU_YEARS):
        return False
    numbered_the_old_way = item["sign"] and second in _EU_YEARS and second < 2015
    return kind != "regolamento" or (first >= 2015 and not numbered_the_old_way)
