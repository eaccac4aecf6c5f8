"""A run of words that cites decisions, cut into groups that share a court and a section.

The parts come in any order ("Cass., sez. V, 6 febbraio 2019, n. 3389", "sentenza n. 48/2021 della CTP di
Ferrara"), so the run is read token by token, up to the first word that has no place in a citation.
"""

import re
from dataclasses import dataclass, field

from titolario.ingest.citations.text import DATE, MONTH, NUMBER_SIGN, YEAR, lazy, read_date
from titolario.model.celex import full_year
from titolario.model.courts import COURT_PATTERNS
from titolario.model.places import REGION, SEAT

_MAX_TOKENS = 600
_SECTIONS = 7

_SECTION_NAME = (
    rf"(?:[ivx]{{1,4}}|\d\d?(?![\d/]|\.\d| {MONTH})|prima|seconda|terza|quarta|quinta|sesta|settima|[flt])"
)
_HEADS = {
    "court": "|".join(f"(?P<{kind}>{name})" for kind, name in COURT_PATTERNS.items()),
    "ours": r"questa (?:stessa )?(?:corte|sezione)\b(?! dei conti)",
    "section": r"ss\.? ?(?:uu|rr)\b\.?|s\. ?u\b\.?|src\b(?!/)"
    r"|(?:sezion[ei]|sezz?\b\.?|collegio) ?(?:n\. ?(?=\d\d?,))?"
    rf"(?:(?:unite|un|uu?|{_SECTION_NAME}(?:[\^°ªa]? ?- ?[1-6lt](?![\d/]| {MONTH}))?)(?![a-z'])[\^°ªa.]?)?",
    "form": r"(?:sentenz[ae]|ordinanz[ae]|decision[ei]|pronun[cz]i?[ae]|decret[oi]|parer[ei]|arrest[oi]"
    r"|sentt?"
    r"|delib(?:er(?:azion[ei]|[ae]))?|ordd?|decr?|del(?=\. n))\b\.?"
    r"|(?<!s\.)[so]{1,2}\.(?= ?(?:nn?\b|\d))"
    r"|(?:cfr|vedi?|conform[ei])\b\.?(?=:? (?:nn?\. )?\d{1,4}/\d)",
}
_TOKENS = {
    "comma": r"[,(:-]|(?<=ord\.|tate|mate)\)|(?<= sic| v\.g)\.",
    "close": rf"\)(?=,? ?(?:nn?\.|sent|ord|seguita|{DATE}))",
    "slash": r"/(?=\d)",
    "stop": r";",
    # The Corte dei conti's "102/2023/SRCPIE/PAR" and "LOMBARDIA/164/2019/PAR".
    "coded": rf"(?:{NUMBER_SIGN})?(?:[a-z]{{5,14}}/)?\d{{1,4}}/(?:\d{{4}}/)?(?!del\b)[a-z]{{1,8}}\b"
    r"(?:/[a-z]{2,8}|/\d{2,4}){0,3}",
    # The Corte costituzionale dates a decision from its signing to its filing: "9-11 febbraio 2015".
    "date": rf"(?:\d\d?°?(?: {MONTH}(?: \d{{4}})?)? ?[-/] ?(?=\d\d?°? {MONTH}))?{DATE}",
    "inverted": rf"(?:{NUMBER_SIGN})?(?:19|20)\d\d/(?!(?:19|20)\d\d\b)\d{{3,5}}(?![\d/])",
    "number": rf"(?P<sign>{NUMBER_SIGN})?(?P<digits>\d\d?\.\d{{3}}(?!\d)|\d{{1,6}})"
    rf"(?:(?:/\d\d?(?=/\d)|-\d\d?(?=-\d))?"
    rf"(?: ?[/\\] ?|-|[. ](?=(?:19|20)\d\d(?:[,;.)]|$)))(?P<year>{YEAR}))?(?![\d^°a])",
    "since": r"del(?: giorno)?\b(?!\. n)|dell'(?= ?\d)|in data\b|(?:dell' ?)?anno(?= \d{4})",
    "headnote": r"(?:rv|mass|massima|r\.? ?g\.?(?: ?n)?)\.? ?(?:n\. ?)?\d[\d/]*(?: ?- ?0\d|(?:, \d{5}\b)*)",
    "journal": r"in [a-z][a-z .']{3,30}, (?:19|20)\d\d"
    r"(?:, (?:[ivx]{1,3}|(?:[pc]\. ?)?\d{1,4})\b){1,3}(?: ss\.)?",
    "subject": r"in (?:tema|materia|fattispecie) di [a-z' ]{3,40}(?=[,;] (?:nonche'? |e )?n\. ?\d)",
    "judge": r"(?:pres|est|rel)\. (?:[a-z]\. )?[a-z' ]{2,30}(?=,)",
    "follows": r"(?:(?:seguita|confermata|ripresa) da|che richiama)(?= n\. ?\d)",
    "hearing": rf"(?:data )?ud\. ?{DATE}\)",
    "filed": rf"(?:dep\.|depositat[ao]|pubblicata) ?(?:il |in data )?(?:{DATE}|{YEAR})\)?",
    **_HEADS,
    "by": r"(?:(?:res|emess|pronunciat|emanat|adottat)[ae] )?(?:d[ae]ll[ae]\b|d[ae]ll'|dal\b)|di(?= questa)",
    "see": r"(?:v\.|cfr\b\.?|vedi\b)(?! ?n)",
    "filler": r"(?:di|ed?|la|le|il|con|per|in|nell[ae]|anche|cfr|adde|nonche|questa|gia|sua|propria"
    r"|recente|nota|citat[ae]|depositata|dep|pubblicata|pronunciata|cit|qui|richiamat[ae]|costituzional[ei]"
    r"|manifesta|infondatezza|inammissibilita|n(?=\. n)|resa|emessa|ud|conf|italiana|id|idem|pure|altresi"
    r"|conform[ei]|vedi|gemelle|motiv|motivazione|piu|non|definitiva|forma|materia|impres[ae]|composizione"
    r"|senso|termini|ultimo|multis|plurimis|tante|altre|tutte|successiva|precedente|istruttoria"
    r"|additiva|interpretativa|rigetto|accoglimento|correzione|parziale|illegittimita"
    r"|ex(?= mul| plu)|(?:tra|fra)(?= le )|(?:d?a|corte)(?= n\.| sez| ult)"
    r"|(?<=\d )[a-h](?=[,;.)]| e ))\b(?:'|(?<!\d [a-h])\.)?"
    r"|[dl]'|v\.",
    "detail": rf"(?:{_SECTION_NAME}|civ(?:il[ei])?|pen(?:al[ei])?|lav(?:oro)?|trib(?:utaria)?|unite"
    r"|riun(?:ite)?"
    r"|giur(?:isd(?:izionale)?)?|centr(?:al[ei])?|app(?:ello)?|contr(?:ollo)?|autonomie|regionale|reg"
    r"(?:ione)?"
    r"|staccata|distaccata|sede|breve|cautelare|collegiale|interl(?:ocutoria)?|feriale|su|cesena|brianza|bis"
    r"|ter|quater|grado|plenaria|a\.p|aut|dist(?:acc)?|stacc|stralcio|semplificata|specializzata"
    r"|presidenziale|monocratic[oa]|consultiva|atti|norm(?:ativi)?|ottava|nona|decima|secondo(?= grado)"
    r"|primo(?= grado))"
    rf"(?![a-z'])[\^°ª]?\.?|\d[\^°ªa]|{SEAT}|{REGION}",
}
_TOKEN = lazy(" ?(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _TOKENS.items()) + ")")
_PARTY = re.compile(r" ?(?!ric|r\.? ?g|proc|caus|legg|decr|art|[dl]\.|in g)[a-z' .]{2,30}, (?=n\. ?\d)")
_AFTER_BARE_NUMBER = re.compile(r" del| anno| a n| e |[,;.)]|$")
_OTHER_AUTHOR = re.compile(
    r" ?(?:pretor|pretur|giudic|g\.?[iu]\.?p|sindac|presiden|ministr|commiss|prefett|giunta|consiglio|capo"
    r"|comun"
    r"|magistrat|autorit|collegio)"
)


@dataclass(slots=True)
class Number:
    value: int
    year: int  # 0: not yet known
    start: int
    end: int
    written: str


@dataclass(slots=True)
class Group:
    start: int
    kind: str = ""  # a key of COURT_PATTERNS
    words: dict[str, str] = field(default_factory=dict)  # under "court", "ours", "section" and "form"
    numbers: list[Number] = field(default_factory=list)
    year: int = 0  # of a date that stands before its numbers
    other_author: bool = False  # "ordinanza n. 3/1980 del sindaco"

    def date_numbers(self, year: int, end: int = 0) -> bool:
        undated = [number for number in self.numbers if not number.year]
        for number in undated:
            number.year = year
        if undated and end:
            undated[-1].end = end
        return bool(undated)


def read_groups(text: str, start: int) -> tuple[list[Group], int]:
    """The groups of the run that starts here, and where it ends."""
    groups = [group := Group(start)]
    position, previous, head = start, "", "court"
    for _ in range(_MAX_TOKENS):
        token = _TOKEN().match(text, position)
        name = str(token.lastgroup) if token else ""
        dated = groups[0].kind and group.year and not group.numbers
        if not token and dated and (party := _PARTY.match(text, position)):
            position = party.end()
            continue
        if not token or (position == start and name not in _HEADS) or _is_stray(name, previous, group):
            group.other_author = previous in ("by", "since") and bool(_OTHER_AUTHOR.match(text, position))
            break
        # In "Sez. II App." the last word names a section, not a Corte d'appello.
        if (
            name == "court"
            and (group.kind or head == "section")
            and token[name].startswith(("app.", "trib.", "ad"))
        ):
            name = "detail"
        if name == "stop":
            if group.numbers or group.kind:
                groups.append(group := Group(token.end() + text.startswith(" ", token.end())))
        elif name in _HEADS:
            if _opens_group(group, name, previous):
                groups.append(group := Group(token.start(name)))
            if name == "court":
                group.kind = next(kind for kind in COURT_PATTERNS if token[kind])
            head = name
        elif name in ("number", "date", "coded", "inverted", "filed") and not _note(group, token, previous):
            break
        if name in _HEADS or name == "detail":
            group.words[head] = f"{group.words.get(head, '')}{token[0]} "
        position, previous = token.end(), name
    for group in groups:
        group.date_numbers(group.year)
        group.numbers = [number for number in group.numbers if number.year]
    return groups, position


def _is_stray(name: str, previous: str, group: Group) -> bool:
    """A slash belongs only in "14 aprile 1999/3671", and a bracket after the numbers closes the citation."""
    if name == "slash":
        return previous != "date" or bool(group.numbers)
    if name == "see":  # "… della Cassazione, v. sentenza n. …" may point at another court
        return bool(group.kind) and not group.numbers
    return name == "close" and bool(group.numbers) and previous != "headnote"


def _opens_group(group: Group, name: str, previous: str) -> bool:
    """After its numbers, a group takes only the court or section that it still lacks."""
    if name == "court" and group.kind:
        return True
    completes = previous in ("by", "since") or (name == "court" and previous == "section")
    return bool(group.numbers) and not completes and (name != "section" or name in group.words)


def _note(group: Group, token: re.Match[str], previous: str) -> bool:
    """Take in a number or a date. False: it is something else, and the run is over."""
    text, name = token.string, str(token.lastgroup)
    start, end = token.span(name)
    if name in ("coded", "inverted"):
        value, *years = re.findall(r"\d+", token[name])[:: 1 if name == "coded" else -1]
        year = full_year(years[-1]) if years else 0
        group.numbers.append(Number(int(value), year or 0, start, end, token[name]))
        return True
    bare = name == "number" and not token["sign"] and not token["year"]
    year_alone = bare and (previous == "since" or (not group.numbers and text.startswith((", n", " n"), end)))
    if name != "number" or (year_alone and full_year(token["digits"])):
        _note_year(
            group, read_date(token[name])[1] or 0, end, filed=name == "filed", follows=previous == "since"
        )
        return True
    value = int(token["digits"].replace(".", ""))
    if bare and not group.numbers and value <= _SECTIONS and not text.startswith(" del ", end):
        return True  # "Cass. 5, n. …" is the fifth section
    if bare and group.numbers and text.endswith(". ", 0, start) and text.startswith(".", end):
        return False  # the number of the next paragraph
    if bare and not _AFTER_BARE_NUMBER.match(text, end):
        return False
    year = read_date(token["year"])[1] if token["year"] else None
    if year:
        group.date_numbers(group.year or year)
    group.numbers.append(Number(value, year or 0, start, end, token[name]))
    return True


def _note_year(group: Group, year: int, end: int, *, filed: bool, follows: bool) -> None:
    if filed and group.numbers:
        # A decision is numbered in the year in which it is filed, which may follow that of the hearing.
        last = group.numbers[-1]
        numbered_with_year = "/" in last.written
        if not group.date_numbers(year, end) and not numbered_with_year:
            last.year = year
    elif not ((follows or not group.year) and group.date_numbers(year, end)):
        group.date_numbers(group.year)
        group.year = 0 if follows and group.numbers else year
