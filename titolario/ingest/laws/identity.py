"""Which act a file holds, and which version of it."""

import datetime
import hashlib
import re
from dataclasses import replace
from pathlib import PurePosixPath
from unicodedata import normalize
from urllib.parse import unquote

from titolario.ingest.dates import parse_date
from titolario.ingest.items import File
from titolario.model.documents import Law
from titolario.model.folding import fold
from titolario.model.identifiers import CONSTITUTION, Urn
from titolario.model.places import REGION, region_named

_ABBREVIATIONS = {
    "l": "legge",
    "lr": "legge regionale",
    "dl": "decreto legge",
    "dlgs": "decreto legislativo",
    "dpr": "decreto del presidente della repubblica",
    "dpcm": "decreto del presidente del consiglio dei ministri",
    "rd": "regio decreto",
}
_STATE_TYPE = re.compile(
    r"legge(?: costituzionale)?|(?:regio )?decreto[ -](?:legge|legislativo)(?: luogotenenziale)?"
    r"|regio decreto|decreto del presidente (?:della repubblica|del consiglio dei ministri)"
)
_DATE = r"\d{1,2}\W{0,2} ?[a-z]{3,9} \d{4}|\d\d?[/.-]\d\d?[/.-]\d{4}|\d{4}-\d\d-\d\d"
_TYPE = r"(?P<type>[a-z][a-z .'-]{0,70}?)"
_NUMBER = r"(?:n|nr|num|numero)\W{0,3}(?P<number>\d{1,6})"
_NAMES = (
    re.compile(rf"{_TYPE} (?:del )?(?P<date>{_DATE})[ ,-]{{1,3}}{_NUMBER}(?!\w)"),
    re.compile(rf"{_TYPE} {_NUMBER},? del (?P<date>{_DATE})"),
    re.compile(rf"{_TYPE} (?:n\W{{0,3}})?(?P<number>\d{{1,6}})(?:/| del )(?P<year>\d{{4}})(?!\w)"),
)
_REGION = re.compile(rf"(?:regione|regionale) (?:autonoma )?(?:del(?:la|l'|le)? ?)?({REGION})")
_MINISTRY = re.compile(r"^(?:il )?(ministe?ro [a-z', ]+)", re.MULTILINE)
_VERSION = re.compile(r"(?:VIGENZA_|@|!vig=|CONSOLIDATED/)(\d{4}-?\d\d-?\d\d)", re.IGNORECASE)


def version_in(*texts: str) -> datetime.date | None:
    """The first date of a version in these addresses or file names."""
    return next((parse_date(found[1]) for text in texts if (found := _VERSION.search(text))), None)


def urn_in(text: str) -> Urn | None:
    """The act that a URN names, alone or at the end of an address."""
    start = text.lower().find("urn:nir:")
    try:
        return Urn.parse(unquote(text[start:])) if start >= 0 else None
    except ValueError:
        return None


def named_law(urn: Urn) -> Law:
    """A law that so far has only its name."""
    return renamed(Law(""), urn)


def complete(urn: Urn | None) -> bool:
    return bool(urn and urn.authority and (urn.year or urn.type in ("costituzione", "statuto")))


def name_in(line: str, context: str = "") -> tuple[Urn, int] | None:
    """The act whose name, such as "LEGGE 7 agosto 1990, n. 241", opens the line, and where the name ends.

    A regional act needs its region, and a decree its ministry, in the line or in `context`.
    """
    folded = fold(line[:200])
    if folded.strip(" .") == "costituzione della repubblica italiana":
        return Urn.parse(CONSTITUTION), len(line)
    for name in _NAMES:
        found = name.match(folded)
        if not found or re.match(r",? +[a-z]", line[found.end() :]):  # a sentence, not a name
            continue
        kind = _ABBREVIATIONS.get(re.sub(r"\W", "", found["type"]), found["type"])
        when = parse_date(found["date"]) if "date" in name.groupindex else found["year"]
        if "legge regionale" in kind and (region := _REGION.search(f"{kind} {fold(context)}")):
            authority, kind = f"regione.{region_named(region[1]).name}", "legge"
        elif kind in ("decreto", "decreto ministeriale") and (
            ministry := _MINISTRY.search("\n".join(map(fold, context.splitlines())))
        ):
            authority, kind = ministry[1], "decreto"
        elif _STATE_TYPE.fullmatch(kind):
            authority = "stato"
        else:
            continue
        if when:
            return Urn.parse(f"urn:nir:{authority}:{kind}:{when};{found['number']}"), found.end()
    return None


def renamed(law: Law, urn: Urn) -> Law:
    return replace(
        law,
        id=str(urn),
        type=urn.type,
        number=urn.number,
        date=urn.date,
        year=urn.year,
        authority=urn.authority,
    )


def with_fallback_id(law: Law, file: File) -> Law:
    """Name an act that does not name itself by its file, and by a digest of how it opens.

    Two files of one name stay apart, and a file whose later articles were edited replaces itself.
    """
    if law.id:
        return law
    stem = normalize("NFC", PurePosixPath(file.name).stem)  # macOS keeps accents apart
    named = name_in(stem.replace("_", " "))
    if named and named[1] == len(stem):
        return renamed(law, named[0])
    opening = f"{law.title} {law.number} {law.date} {law.articles[0].text}"
    digest = hashlib.sha256(" ".join(opening.split()).encode()).hexdigest()[:8]
    return replace(law, id=f"{re.sub(r'[ ~#:]+', '-', stem)}-{digest}", title=law.title or stem)
