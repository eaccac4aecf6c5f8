"""NormeInRete XML. A file can hold several versions, told apart by when each wording starts and ends."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

from lxml.etree import _Element, strip_elements

from titolario.errors import InputError
from titolario.ingest.cleaning import clean_text
from titolario.ingest.dates import parse_date
from titolario.ingest.laws.assembly import WHOLE, Change, Draft, assemble, dated_changes, reference
from titolario.ingest.laws.headings import article_number, clean_title
from titolario.ingest.laws.identity import complete, name_in, named_law, urn_in, version_in
from titolario.ingest.laws.passages import XLINK, Passage, Role, flatten, join, local_name
from titolario.ingest.laws.xml import attribute, find, find_all, outermost
from titolario.model.documents import Article, Law, LinkKind
from titolario.model.identifiers import Urn, canonical_type
from titolario.model.urn import canonical_authority

_QUOTED = ("virgolette", "mod", "annessi", "meta", "inlinemeta")
_ROLES = (
    dict.fromkeys(("rif", "irif"), Role.LINK)
    | dict.fromkeys(("td", "th"), Role.CELL)
    | dict.fromkeys(("meta", "inlinemeta", "ndr", "annessi", "formulafinale", "conclusione"), Role.SKIP)
    | dict.fromkeys(
        ("mrif", "mod", "mmod", "imod", "virgolette", "def", "data", "luogo", "soggetto"), Role.INLINE
    )
    | dict.fromkeys(("ente", "atto", "span", "a", "b", "i", "u", "sub", "sup"), Role.INLINE)
    | {"num": Role.NUMBER}
)
_CHANGES = ("abrogazione", "sostituzione", "integrazione", "ricollocazione")
_WORDS = ("parole", "periodo", "alinea", "rubrica", "capoverso")  # striking these out amends
_NOTICE = re.compile(r"\*[^;]{0,200};(.*)")
_LATER = "not-yet-in-force"
_MOST_VERSIONS = 1_000

_Events = dict[str, datetime.date | None]


def read_nir(root: _Element, file_name: str) -> Law:
    if not len(root):
        raise InputError("holds no NormeInRete document")
    act = root[0]
    events = {event.get("id", ""): parse_date(event.get("data")) for event in find_all(act, "meta//evento")}
    days = _days_of_change(act, events)
    law = _identify(act, file_name, days[-1] if days else None)
    newest = _read(act, replace(law, changes=_history(act)))
    if not days:
        return newest
    first = min(filter(None, events.values()), default=None)
    first = first if first and first < days[0] else law.date
    earlier = [day for day in (first, *days) if day and law.version and day < law.version]
    if len(earlier) > _MOST_VERSIONS:
        raise InputError(f"holds more than the limit of {_MOST_VERSIONS:,} versions")
    shared: dict[Article, Article] = {}  # most articles are the same in most versions
    versions = []
    for day in dict.fromkeys(earlier):
        with suppress(InputError):  # nothing was in force yet
            version = _read(_as_on(act, day, events), replace(newest, version=day))
            articles = tuple(shared.setdefault(article, article) for article in version.articles)
            versions.append(replace(version, articles=articles))
    return replace(newest, earlier=tuple(versions))


def _days_of_change(act: _Element, events: _Events) -> list[datetime.date]:
    """The days on which some wording starts or ends, leaving out the one on which the act itself starts."""
    ends, starts = (
        {events.get(event) for event in act.xpath(f"descendant-or-self::*/@{name}")}
        for name in ("finevigore", "iniziovigore")
    )
    return sorted(filter(None, ends | (starts - {min(filter(None, events.values()), default=None)})))


def _as_on(act: _Element, day: datetime.date, events: _Events) -> _Element:
    """A copy of the act as its file would have stood on that day."""
    past = deepcopy(act)
    for element in past.xpath("descendant-or-self::*[@iniziovigore or @finevigore]"):
        start, end = (events.get(element.get(name)) for name in ("iniziovigore", "finevigore"))
        if start and start > day and element is not past:
            element.tag = _LATER
        elif end and end > day:
            element.attrib.pop("finevigore")
            element.attrib.pop("status", None)
    strip_elements(past, _LATER, with_tail=False)
    return past


def _history(act: _Element) -> tuple[tuple[datetime.date, str], ...]:
    acts = {other.get("id"): other.get(XLINK, "") for other in find_all(act, "meta//relazioni/passiva")}
    events = (event for event in find_all(act, "meta//evento") if event.get("fonte") in acts)
    return dated_changes((event.get("data"), acts[event.get("fonte")]) for event in events)


def _read(act: _Element, law: Law) -> Law:
    articles = dict(_parts(act, ""))
    unplaced = _place_changes(act, articles)
    # Some acts have their articles inside the opening formula, or their opening inside a container.
    opening = (
        part
        for part in act
        if local_name(part) == "formulainiziale" or (act not in articles and _is_loose(part))
    )
    preamble = join(
        *(flatten(part, lambda inner: Role.SKIP if inner in articles else _role(inner)) for part in opening)
    )
    return assemble(law, list(articles.values()), preamble, unplaced)


def _is_superseded(element: _Element) -> bool:
    return bool(element.get("finevigore"))


def _is_loose(element: _Element) -> bool:
    return local_name(element) in ("contenitore", "gerarchia")


def _role(element: _Element) -> Role:
    return Role.SKIP if _is_superseded(element) else _ROLES.get(local_name(element), Role.BLOCK)


def _text(element: _Element | None) -> Passage:
    return flatten(element, _role)


def _line(element: _Element | None) -> str:
    return " ".join(_text(element).text.split())


def _current(parent: _Element, path: str) -> _Element | None:
    return next((element for element in find_all(parent, path) if not _is_superseded(element)), None)


def _identify(act: _Element, file_name: str, last_change: datetime.date | None) -> Law:
    names = [(urn.get("valore") or urn.text or "").strip() for urn in find_all(act, "meta/descrittori/urn")]
    urn = urn_in(names[0]) if names else None
    if urn and (notice := _NOTICE.search(names[0])):
        # "…;300*entrata.vigore;2001-08-07" is a notice about the act, and must not replace it.
        date = parse_date(notice[1][:10])
        subject = f"{urn.type}-{urn.year}-{urn.number}"
        urn = Urn(urn.authority, "comunicato", date, date.year if date else urn.year, subject)
    urn = next(filter(complete, (urn, _urn_of_header(act))), None)
    law = named_law(urn) if urn else Law("")
    dates = [last_change, *map(version_in, names)]
    subjects = (clean_text(subject.get("valore", "")) for subject in find_all(act, "meta//materia"))
    return replace(
        law,
        title=clean_title(_line(_current(act, "intestazione/titoloDoc"))),
        version=max(filter(None, dates), default=version_in(file_name) or law.date),
        labels=tuple(dict.fromkeys(filter(None, subjects))),
    )


def _urn_of_header(act: _Element) -> Urn | None:
    issuer, kind, when, number = (
        _line(find(act, f"intestazione/{part}")) for part in ("emanante", "tipoDoc", "dataDoc", "numDoc")
    )
    date = parse_date(attribute(act, "intestazione/dataDoc", "norm")) or parse_date(when)
    if not date or not kind:
        return None
    if named := name_in(f"{kind} {date}, n. {number or 0}", issuer):
        return named[0]
    return Urn(canonical_authority(issuer), canonical_type(kind), date, date.year, number.lstrip("0"))


def _parts(document: _Element, annex: str) -> Iterator[tuple[_Element, Draft]]:
    """The articles of a document, or its undivided text, and then those of its annexes."""
    elements = list(outermost(document, "articolo", outside=_QUOTED))
    numbers = [article_number(_line(_current(element, "num"))) for element in elements]
    ended = [any(map(_is_superseded, (element, *element.iterancestors()))) for element in elements]
    # Of the wordings of one article, the one in force wins, or else the last, which was repealed.
    last = dict(zip(numbers, elements, strict=True))
    in_force = {number for number, gone in zip(numbers, ended, strict=True) if not gone}
    for position, (element, number, gone) in enumerate(zip(elements, numbers, ended, strict=True), 1):
        if not gone or (number not in in_force and last[number] is element):
            yield element, _article(element, number or str(position), annex, repealed=gone)
    loose = [part for part in document if _is_loose(part)]
    if not elements and (text := join(*map(_text, loose or find_all(document, "articolato")))).text.strip():
        yield document, Draft(WHOLE, text, annex=annex, repealed=_is_superseded(document))
    for position, attachment in enumerate(find_all(document, "annessi/annesso"), 1):
        name = _line(find(attachment, "testata/denAnnesso"))[:60] or f"Allegato {position}"
        for inner in attachment:
            for element, draft in _parts(inner, name):
                if element is inner:
                    draft.heading = _text(find(attachment, "testata/titAnnesso"))
                yield element, draft


def _article(article: _Element, number: str, annex: str, *, repealed: bool) -> Draft:
    def role(part: _Element) -> Role:
        is_label = part.getparent() is article and local_name(part) in ("num", "rubrica")
        return Role.SKIP if is_label else _role(part)

    text = flatten(article, role)
    if not text.text.strip() and article.xpath("*[@finevigore]"):  # every comma was repealed
        text, repealed = Passage("Articolo abrogato"), True
    repealed = repealed or article.get("status") == "abrogato"
    return Draft(number, text, _text(_current(article, "rubrica")), annex, repealed)


def _place_changes(act: _Element, articles: dict[_Element, Draft]) -> list[Change]:
    """Put each typed amendment on the article that makes it, and return those that belong to none."""
    changes = [change for change in find_all(act, ".//modificheattive/*") if local_name(change) in _CHANGES]
    if not changes:
        return []
    makers = {part.get("id"): draft for element, draft in articles.items() for part in element.iter()}
    unplaced: list[Change] = []
    for change in changes:
        maker = makers.get(attribute(change, "pos", XLINK).rpartition("#")[2])
        unit = attribute(change, "novellando/subarg/tipo", "valore")
        for norm in find_all(change, "norma"):
            parts = [reference(part.get(XLINK, "")) for part in norm.iterdescendants()]
            for target in list(filter(None, parts)) or filter(None, [reference(norm.get(XLINK, ""))]):
                repeals = local_name(change) == "abrogazione" and unit not in _WORDS
                (maker.changes if maker else unplaced).append(
                    (LinkKind.REPEALS if repeals else LinkKind.AMENDS, target)
                )
    return unplaced
