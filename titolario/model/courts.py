"""Courts as citations and headings name them, and the ECLI of their decisions."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from titolario.model.ecli import Ecli
from titolario.model.folding import fold
from titolario.model.places import REGION, SEAT, region_named, seat_code

_TAX_COURT = r"corte +(?:(?:di +)?giust(?:izia|\.) *)?trib(?:utaria|\.)"
_GRADE = rf"(?:{_TAX_COURT}|c\.? ?g\.? ?t\.?|corte +di +giustizia(?= +di +\S{{1,7}} +grado)) *(?:di +)?"
_TAX_COMMISSION = r"comm(?:issione|\.)? *trib(?:utaria|\.)? *"
# Each pattern is matched on folded text; the first that fits wins.
COURT_PATTERNS = {
    "COST": r"(?:corte|c\.) *cost(?:ituzionale|\b\.?)|consulta\b|giudice +delle +leggi"
    r"|cost\.(?=,? (?:nn?\.|sent|ord))",
    "CASS": r"(?:(?:suprema +)?corte +(?:suprema +)?(?:di +)?|c\. *)?cass(?:azione|az\b\.?|\b\.?)"
    r"|suprema +corte|corte +suprema|s\. ?c\.(?! ?[ar]\.)|supremo +collegio|ermellini|corte +regolatrice"
    r"|(?:corte|giudic[ei]) +di +legittimita(?!'? +cost)'?",
    "CGARS": r"c\.? ?g\.? ?a\b\.?(?: ?r\.? ?s\b\.?)?|cgars"
    r"|cons(?:iglio|\.) *(?:di +)?giust(?:izia|\.) *amm[a-z]{0,11}\.?",
    "CDS": r"cons(?:iglio|\.)? *(?:di +)?st(?:ato|\.)|c\.? ?d\.? ?s\b\.?|c\. *(?:di +)?stato"
    r"|ad(?:unanza|\.) *plen(?:aria|\b\.?)",
    "CONT": r"(?:corte|c\.) *(?:dei +)?conti\b|c\.d\.c\.(?=,? sez)",
    "TRGA": r"t\.? ?r\.? ?g\.? ?a\b\.?|tribunale +regionale +di +giustizia +amministrativa",
    "TAR": r"t\.? ?a\.? ?r\b\.?|trib(?:unale|\.) *amm(?:inistrativo|\.)(?: *reg(?:ionale|\.))?",
    "CTCIT": rf"{_TAX_COMMISSION}centr(?:ale|\.)|c\.?t\.?c\b\.?",
    "CTR": rf"{_TAX_COMMISSION}(?:reg(?:ionale|\b\.?)|di +(?:secondo|ii) +grado)|c\.? ?t\.? ?r(?:eg)?\b\.?"
    r"|commissione +regionale(?= +d[ei])",
    "CTP": rf"{_TAX_COMMISSION}(?:prov(?:inciale|\b\.?)|di +(?:primo|i) +grado)|c\.? ?t\.? ?p(?:rov)?\b\.?"
    r"|commissione +provinciale(?= +di )",
    "CT": r"commissione +tributaria",
    "CGT2": rf"{_GRADE}(?:secondo|ii|2)\b[°^]?(?: *grado)?",
    "CGT1": rf"{_GRADE}(?:primo|i|1)\b[°^]?(?: *grado)?",
    "CGT": rf"{_TAX_COURT}|c\.?g\.?t\b\.?",
    "EDU": r"corte +(?:e\.?d\.?u\b\.?|europea +(?:dei +)?diritti +(?:(?:dell' *)?uomo|umani)"
    r"|di +strasburgo)|cedu\b",
    "T": r"trib(?:unale|\.) *(?:ue\b|dell' *unione(?: +europea)?|di +primo +grado +(?:ce\b|delle +comunita))",
    "C": r"c\.?g\.?[uc]\.?e\b\.?|(?:corte|c\.) *(?:europea +)?(?:di +)?giust(?:izia|\.)"
    r"(?: *(?:ue\b|cee?\b|europea|dell' *unione(?: +europea)?|delle +comunita'? +europee))?",
    "ASSAPP": r"corte +d(?:' *|i +)assise +d(?:' *|i +)appello",
    "ASS": r"corte +(?:d' *|di +)?assise",
    "CAPP": r"(?:corte|c\.) *(?:d' *|di +)?app(?:ello|\.)|app\.|c(?:\.?d\.?a\b\.?|\. ?a\.)(?= [a-z]{2})",
    "TSAP": r"tribunale +superiore +(?:delle +)?acque(?: +pubbliche)?|t\.?s\.?a\.?p\b\.?",
    "TRIBSORV": r"trib(?:unale|\.) *(?:di +)?sorv(?:eglianza|\.)",
    "TRIBMIN": r"trib(?:unale|\.) *(?:per +i +|dei +)?min(?:orenni|\.)",
    "TRIB": r"trib(?:unale\b|\.)(?: +(?:ordinario|civile|penale|del +lavoro))?",
    "GDP": r"giudice +di +pace|g\.?d\.?p\b\.?",
}
_NATIONAL = frozenset({"CASS", "COST", "CDS", "CGARS", "CONT", "CTCIT", "TSAP"})
_TAX_COURT_GRADES = {"CGT": ("CGT1", "CGT2"), "CT": ("CTP", "CTR")}
_SECOND_TAR_SEATS = frozenset({"BS", "SA", "CT", "LE", "PR", "RC", "PE", "LT"})
_FIRST_TAR_SEATS = {
    "RM": "LAZ", "FI": "TOS", "VE": "VEN", "TO": "PIE", "GE": "LIG", "AN": "MAR", "PG": "UMB", "CB": "MOL",
    "PZ": "BAS", "CA": "SAR", "TS": "FVG", "AO": "VDA", "MI": "MI", "NA": "NA", "PA": "PA", "BA": "BA",
    "BO": "BO", "CZ": "CZ", "AQ": "AQ",
}  # fmt: skip
# The administrative courts number each form of decision apart.
_FORMS = {
    r"\bbreve|semplificata": "SENB",
    r"\bord\w*\.? +colleg": "OCOL",
    r"\bord(?:inanz|\b)": "OCAU",
    r"\bdecr(?:et|\b)": "DCAU",
    r"\bparer[ei]": "PDEF",
    "": "SENT",
}
_APPEAL_SECTIONS = {"1": r"prima|i|1", "2": r"seconda|ii|2", "3": r"terza|iii|3"}


@dataclass(frozen=True, slots=True)
class Court:
    code: str  # "CASS", "TRIBMI"; empty when the words lack the seat
    suffix: str = ""


@cache
def _court_name() -> re.Pattern[str]:
    return re.compile(r"\b(?:" + "|".join(f"(?P<{k}>{name})" for k, name in COURT_PATTERNS.items()) + ")")


@lru_cache(maxsize=4096)
def court_of(kind: str, words: str) -> Court:
    """The court of a kind in `COURT_PATTERNS`, with the seat and suffix that the folded `words` give."""
    if kind == "CASS":
        branch = re.search(
            r"\b(?:(pen)(?:al[ei])?|civ(?:il[ei])?|lav(?:oro)?|trib(?:utaria)?|sez\. *[lt])\b", words
        )
        return Court(kind, "" if not branch else "PEN" if branch[1] else "CIV")
    if kind == "CONT":
        return Court(kind, _audit_section(words))
    code = kind if kind in _NATIONAL else _local_code(kind, words)
    if kind in ("CDS", "CGARS", "TAR", "TRGA"):
        return Court(code, next(suffix for form, suffix in _FORMS.items() if re.search(form, words)))
    return Court(code)


def decision_ecli(court: str, year: int, number: int | str, branch: str = "") -> Ecli | None:
    """The ECLI that citations of this decision resolve to; None if the court is unknown or lacks its seat.

    `court` is the court's name with its seat and section, as a heading gives them. `branch` is any further
    wording that settles the suffix: "civile", "PEN", "sezione lavoro", "ordinanza".

    >>> str(decision_ecli("Corte Suprema di Cassazione", 2020, 123, "penale"))
    'ECLI:IT:CASS:2020:123PEN'
    """
    words = fold(f"{court} {branch}")
    named = _court_name().search(words)
    if not named or named.lastgroup in (None, "C", "T", "EDU") or not re.fullmatch("[0-9]{1,9}", str(number)):
        return None
    found = court_of(named.lastgroup, words)
    return Ecli(found.code, year, int(number), found.suffix) if found.code else None


def _local_code(kind: str, words: str) -> str:
    seats = [seat_code(name) for name in re.findall(rf"\b{SEAT}", words)]
    named = re.search(rf"\b(?<!reggio )(?<!reggio di ){REGION}", words)
    region = region_named(named[0]) if named else None
    if kind in ("TAR", "TRGA"):
        for seat in reversed(seats):
            if seat in ("TN", "BZ"):
                return f"TRGA{seat}"
            if seat in _SECOND_TAR_SEATS:
                return f"TAR{seat}"
        seat = region.tar or region.code if region else _FIRST_TAR_SEATS.get(seats[0], "") if seats else ""
        return f"TAR{seat}" if seat else ""
    if kind in _TAX_COURT_GRADES:
        appeal = bool(region or re.search(r"\b(?:secondo|ii|2)\W+grado", words))
        kind = _TAX_COURT_GRADES[kind][appeal]
    if kind in ("CTR", "CGT2"):
        place = region.code if region else _REGION_OF_SEAT.get(seats[0], "") if seats else ""
    else:
        place = seats[0] if seats else ""
    return kind + place if place else ""


def _audit_section(words: str) -> str:
    """The Corte dei conti numbers its decisions section by section."""
    named = re.search(rf"\b{REGION}", words)
    region = region_named(named[0]).code if named else ""
    if re.search(r"\baut(?:onomie|\b)", words):
        return "SEZAUT"
    if re.search(r"riun|ss\.? ?rr|sez\. *un", words):
        return "SSRRCO" if "contr" in words else "SSR"
    if region:
        reviews = "contr" in words or "src" in words
        return f"SRC{region}" if reviews else "APPSIC" if "app" in words else f"SG{region}"
    return next(
        (f"APP{n}" for n, name in _APPEAL_SECTIONS.items() if re.search(rf"\b(?:{name})\b", words)), ""
    )


# Regional tax courts are often cited by the town in which they sit.
_REGION_OF_SEAT = {
    seat: region
    for region, seats in {
        "ABR": "AQ PE", "BAS": "PZ", "CAL": "CZ RC", "CAM": "NA SA", "EMR": "BO PR", "FVG": "TS",
        "LAZ": "RM LT", "LIG": "GE", "LOM": "MI BS", "MAR": "AN", "MOL": "CB", "PIE": "TO",
        "PUG": "BA FG LE TA", "SAR": "CA SS", "SIC": "PA CT ME CL SR", "TOS": "FI LI", "TAA": "TN BZ",
        "UMB": "PG", "VDA": "AO", "VEN": "VE VR",
    }.items()
    for seat in seats.split()
}  # fmt: skip
