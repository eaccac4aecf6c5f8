"""Markdown: an act in one file, with or without front matter, or one file for each article."""

import re
from dataclasses import replace
from typing import Any

import yaml

from titolario.errors import InputError
from titolario.ingest import limits
from titolario.ingest.cells import read_labels
from titolario.ingest.dates import parse_date
from titolario.ingest.items import Bundle, File
from titolario.ingest.laws.assembly import Draft, assemble, reference
from titolario.ingest.laws.headings import article_number, clean_title
from titolario.ingest.laws.identity import complete, name_in, named_law, urn_in, version_in
from titolario.ingest.laws.normattiva_html import is_normattiva_html, read_normattiva_html
from titolario.ingest.laws.passages import Passage, join
from titolario.ingest.laws.plain import read_plain
from titolario.ingest.markup import LINK, without_emphasis, without_layout
from titolario.model.documents import Law, Link, LinkKind
from titolario.model.identifiers import canonical_type

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_LINE_MARKS = re.compile(r"(?:> ?)*(?P<heading>#{1,6} )?(?:[-*+] (?=\S))?")
_DECORATION = re.compile(r"[-=*_|: ]{3,}|(?:```|~~~).*")
_LISTED = re.compile(r"\]\((?:\./)?([^()]{1,300}\.md)\)")
_DEEPEST_FRONT_MATTER = 20


def read_markdown(file: File) -> Law:
    facts, body = _front_matter(file.text())
    law = _identify(facts)
    if is_normattiva_html(body):
        amended = filter(None, map(reference, read_labels(_fact(facts, "atti-aggiornati"))))
        law = read_normattiva_html(body, law)
        return replace(law, links=law.links + tuple(Link(LinkKind.AMENDS, target) for target in amended))
    passage, sections = _strip_marks(body)
    return read_plain(passage, law, sections)


def read_bundle(bundle: Bundle) -> Law:
    """The articles are in the order of the index's links; any that it omits follow, by number."""
    if not bundle.index and len(bundle.articles) == 1:
        raise InputError(
            f"{bundle.articles[0].name} is one article of an act, and alone would replace the whole of it: "
            "give the folder that holds its _index.md"
        )
    facts, index = _front_matter(bundle.index.text()) if bundle.index else ({}, "")
    listed = {name: at for at, name in enumerate(_LISTED.findall(index))}
    files = sorted(bundle.articles, key=lambda file: (listed.get(file.name, len(listed)), _by_number(file)))
    drafts = []
    for file in files:
        try:
            own, body = _front_matter(file.text())
        except InputError as error:
            raise InputError(f"{file.name}: {error}") from error
        facts = _mapping(own, "atto") | {"aggiornato_al": own.get("aggiornato_al")} | facts
        drafts.append(_article(file, own, body))
    law = _identify(facts)
    if not law.id:
        raise InputError("its front matter does not name the act: add `urn:` or `id:` to _index.md")
    return assemble(replace(law, version=version_in(index) or law.version), drafts)


def _by_number(file: File) -> tuple[int, str]:
    digits = re.search(r"\d{1,6}", file.name)
    return int(digits[0]) if digits else 0, file.name.removesuffix(".md")


def _article(file: File, facts: dict[str, Any], body: str) -> Draft:
    article = _mapping(facts, "articolo")
    number = _text(article, "numero") or article_number(file.name.removesuffix(".md"))
    heading = _text(article, "rubrica")
    body = body.lstrip()
    if body.startswith("# "):
        line, _, body = body.partition("\n")
        heading = heading or line.partition(" — ")[2]
    repealed = _text(facts, "vigente").lower() == "false"
    return Draft(number, _strip_marks(body)[0], Passage(heading), repealed=repealed)


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    found = _FRONT_MATTER.match(text)
    if not found:
        return {}, text
    if len(found[1]) > limits.FRONT_MATTER_CHARACTERS:
        raise InputError(
            f"its front matter is longer than the limit of {limits.FRONT_MATTER_CHARACTERS} bytes"
        )
    # The base loader keeps every value as text, so that `numero: 010` is not read as octal.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        _refuse_deep(found[1], loader)
        facts = yaml.load(found[1], loader)
    except yaml.YAMLError as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 2
        raise InputError(
            f"its front matter is not valid YAML at line {line}: quote values that hold `:`"
        ) from error
    if not isinstance(facts, dict):
        return {}, text
    return {key.lower(): value for key, value in facts.items()}, text[found.end() :]


def _refuse_deep(text: str, loader: type) -> None:
    """The C loader recurses without a limit of its own."""
    depth = 0
    for event in yaml.parse(text, loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST_FRONT_MATTER:
            raise InputError(f"its front matter is nested deeper than the limit of {_DEEPEST_FRONT_MATTER}")


def _fact(facts: dict[str, Any], *names: str) -> Any:
    return next((facts[name] for name in names if facts.get(name) not in (None, "", "null", "~")), None)


def _text(facts: dict[str, Any], *names: str) -> str:
    value = _fact(facts, *names)
    return value.strip() if isinstance(value, str) else ""


def _mapping(facts: dict[str, Any], name: str) -> dict[str, Any]:
    value = facts.get(name)
    return value if isinstance(value, dict) else {}


def _identify(facts: dict[str, Any]) -> Law:
    address = _text(facts, "id", "urn", "normattiva-urn", "urn_nir", "url")
    kind, number = _text(facts, "tipo", "type"), _text(facts, "numero", "numero-atto", "number")
    date = parse_date(_text(facts, "data", "data-emanazione", "date"))
    title = _text(facts, "titolo", "titolo-atto", "title")
    named = name_in(f"{kind} {date}, n. {number}", _text(facts, "emanante", "authority"))
    if not named and (titled := name_in(title)) and titled[1] == len(title):
        named = titled
    given = _text(facts, "id")
    if urn := next(filter(complete, (urn_in(address), None if given else named and named[0])), None):
        law = named_law(urn)
    else:
        law = Law(
            given, type=canonical_type(kind), number=number, date=date, year=date.year if date else None
        )
    published, code = parse_date(_text(facts, "data-gu")), _text(facts, "codice-redazionale")
    version = parse_date(_text(facts, "data-vigenza", "vigenza", "datavigenza", "version"))
    return replace(
        law,
        title=clean_title(title),
        eli=f"eli/id/{published:%Y/%m/%d}/{code}" if published and code else _text(facts, "eli"),
        version=version or version_in(address) or parse_date(_text(facts, "aggiornato_al")),
        labels=read_labels(_fact(facts, "labels", "etichette", "tags", "senato-teseo")),
    )


def _strip_marks(text: str) -> tuple[Passage, frozenset[int]]:
    """The words without Markdown's marks, and which lines were headings below the title.

    A Markdown parser would renumber the commi as a list, and drop `2-bis.` from it.
    """
    lines, sections = [], set()
    for at, line in enumerate(limits.split_lines(without_layout(_COMMENT.sub("", text)))):
        line = " ".join(line.split())
        marks = _LINE_MARKS.match(line)
        assert marks
        if marks["heading"] and len(marks["heading"]) > 2:
            sections.add(at)
        line = "" if _DECORATION.fullmatch(line) else line[marks.end() :].rstrip("#\\").strip("| ")
        refs = tuple((0, href) for _, href in LINK.findall(line))
        lines.append(Passage(without_emphasis(LINK.sub(r"\1", line) if refs else line), refs))
    return join(*lines), frozenset(sections)
