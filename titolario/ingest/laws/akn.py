"""Akoma Ntoso, in any of its namespaces, and as Normattiva exports it."""

import re
import zlib
from dataclasses import replace

from lxml.etree import _Element

from titolario.errors import InputError
from titolario.ingest.dates import parse_date
from titolario.ingest.items import File, Row
from titolario.ingest.laws.akn_changes import read_changes, read_history
from titolario.ingest.laws.akn_own import OWN, given_labels, own_record, read_own_act, read_own_judgment
from titolario.ingest.laws.assembly import WHOLE, Draft, assemble
from titolario.ingest.laws.headings import clean_title
from titolario.ingest.laws.identity import complete, name_in, named_law, renamed, urn_in, version_in
from titolario.ingest.laws.passages import Passage, Role, flatten, join, local_name
from titolario.ingest.laws.xml import attribute, find, find_all, outermost
from titolario.model.documents import Law
from titolario.model.identifiers import parse_reference

_LAWS = ("act", "bill", "portion")
_QUOTED = ("quotedStructure", "embeddedStructure", "mod", "authorialNote", "attachments", "components")
_INLINE = """
abbr affectedDocument b concept date def embeddedText entity event i inline ins judge lawyer location mmod
mod mref object omissis organization party person placeholder process quantity quotedText relatedDocument
remark role span sub sup term time u
"""
_ROLES = (
    dict.fromkeys(("ref", "rref", "a"), Role.LINK)
    | dict.fromkeys(("td", "th", "eol", "eop", "docType", "docDate", "docNumber"), Role.CELL)
    | dict.fromkeys(("meta", "authorialNote", "noteRef", "del", "attachments"), Role.SKIP)
    | dict.fromkeys(re.findall(r"\w+", _INLINE), Role.INLINE)
    | {"num": Role.NUMBER}
)
_PART_OF_ANNEX = re.compile(r"(.{0,200}\S) ?- ?(?:art(?:\.|icolo| ) ?(\d.{0,200}|unico)|([A-Z].{0,200}))")
_ELI = re.compile(r".*eli/id/\d{4}/\d\d/\d\d/\w+")


class JudgmentInput(InputError):
    """The file is a court's decision. Its `text` names people, so it must go to the anonymiser."""

    def __init__(self, text: str, row: Row | None = None) -> None:
        super().__init__("is a court's judgment, not a law")
        self.text = text
        self.row = row  # its id and facts, where an export of Titolario's gives them

    def __reduce__(self) -> tuple[type, tuple[str, Row | None]]:
        return type(self), (self.text, self.row)


def read_akn(root: _Element, file: File) -> Law:
    if not len(root):
        raise InputError("holds no Akoma Ntoso document")
    act = root[0]
    kind = local_name(act)
    if (record := own_record(act)) is not None:
        if kind == "act":
            return read_own_act(act, record)
        row = read_own_judgment(act, record, file.source)
        raise JudgmentInput(row.text, row)
    if kind in ("judgment", "judgement"):
        raise JudgmentInput(flatten(act, _role).text)
    if kind not in _LAWS:
        raise InputError(f"is an Akoma Ntoso `{kind}`, not an act")
    if next(root.iter("{*}judgment", "{*}judgement"), None) is not None:  # an act's file is stored whole
        raise InputError("holds a court's judgment beside the act: give each in a file of its own")
    body = next((part for part in act if local_name(part) in ("body", "portionBody")), None)
    articles = _articles(body, "") if body is not None else {}
    drafts = list(articles.values())
    for position, attachment in enumerate(find_all(act, "attachments/*"), 1):
        drafts += _annex(attachment, position)
    law = replace(_as_exported(act, identify(act, file.name)), source=zlib.compress(file.data, 1))
    changes = read_changes(act, articles)
    return assemble(law, drafts, _text(find(act, "preamble")), changes)


def _role(element: _Element) -> Role:
    return _ROLES.get(local_name(element), Role.BLOCK)


def _text(element: _Element | None) -> Passage:
    return flatten(element, _role, keep_lines=True)


def _as_exported(act: _Element, law: Law) -> Law:
    """An export writes down the id and version that only the name of the act's first file gave."""
    told = act.find(f"{{*}}meta/{{*}}references[@{OWN}id]")
    if told is None:
        return law
    identifier, title, version = (told.get(f"{OWN}{name}", "") for name in ("id", "title", "version"))
    law = renamed(law, urn) if (urn := urn_in(identifier)) else law
    return replace(law, id=identifier, title=title, version=parse_date(version))


def identify(act: _Element, file_name: str) -> Law:
    work = "meta/identification/FRBRWork"
    aliases = [alias.get("value", "") for alias in find_all(act, f"{work}/FRBRalias")]
    uri = attribute(act, f"{work}/FRBRuri", "value") or attribute(act, f"{work}/FRBRthis", "value")
    target = parse_reference(uri)
    name = " ".join(_text(find(act, f"preface//{part}")).text for part in ("docType", "docDate"))
    named = name_in(" ".join(f"{name}, n. {_text(find(act, 'preface//docNumber')).text}".split()))
    # Early drafts of the Italian naming rules leave the State out of the path.
    stateless = parse_reference(re.sub(r"^(/akn/it/act/[^/]+)(?=/\d{4}-)", r"\1/stato", uri))
    urns = [*map(urn_in, aliases), *(urn_in(found.document) for found in (target, stateless) if found)]
    if urn := next(filter(complete, [*urns, named and named[0]]), None):
        law = named_law(urn)
    else:
        date = parse_date(attribute(act, f"{work}/FRBRdate", "date"))
        number = attribute(act, f"{work}/FRBRnumber", "value")
        identifier = target.document if target else uri.rstrip("/")
        law = Law(identifier, number=number, date=date, year=date.year if date else None)
    eli = next((alias for alias in aliases if "eli/" in alias), "")
    # Normattiva's date of the expression can be older than an earlier version's; that in its ELI cannot.
    expression = parse_date(attribute(act, "meta/identification/FRBRExpression/FRBRdate", "date"))
    version = (
        law.date if eli.endswith("/ORIGINAL") else version_in(eli) or expression or version_in(file_name)
    )
    return replace(
        law,
        title=_title(act),
        eli=found[0] if (found := _ELI.match(eli)) else eli,
        version=version,
        changes=read_history(act),
        labels=given_labels(act),
    )


def _title(act: _Element) -> str:
    paths = (
        f"{part}//{name}"
        for name in ("docTitle", "longTitle", "shortTitle", "docPurpose")
        for part in ("preface", "coverPage", "preamble")
    )
    titles = (clean_title(_text(find(act, path)).text) for path in (*paths, "preface"))
    return next(filter(None, titles), "")


def _articles(body: _Element, annex: str) -> dict[_Element, Draft]:
    """The articles of a body; failing those its sections; failing those the whole of it."""
    for unit in ("article", "section"):
        if elements := list(outermost(body, unit, outside=_QUOTED)):
            return {element: _article(element, annex, at) for at, element in enumerate(elements, 1)}
    return {body: Draft(WHOLE, _text(body), annex=annex)}


def _article(article: _Element, annex: str, position: int) -> Draft:
    number, heading = find(article, "num"), find(article, "heading")
    text = flatten(
        article, lambda part: Role.SKIP if part in (number, heading) else _role(part), keep_lines=True
    )
    return Draft(
        _text(number).text.strip() or str(position),
        text,
        _text(heading),
        annex,
        repealed=article.get("status") == "removed",
        notes="\n".join(" ".join(_text(note).text.split()) for note in article.iter("{*}authorialNote")),
    )


def _annex(attachment: _Element, position: int) -> list[Draft]:
    """Normattiva makes each article of an annex an attachment of its own, named "Allegato I.1-art. 2"."""
    document = next(attachment.iter("{*}doc", "{*}act", "{*}bill"), None)
    body = None if document is None else next(document.iter("{*}mainBody", "{*}body"), None)
    if document is None or body is None:
        return []
    name = " ".join(document.get("name", "").split())[:200] or str(position)
    if part := _PART_OF_ANNEX.fullmatch(name):
        return [Draft(part[2] or part[3], _text(body), annex=part[1])]
    drafts = list(_articles(body, name).values())
    if drafts[0].number == WHOLE:
        drafts[0].text = join(_text(find(document, "preface")), drafts[0].text)
    return drafts
