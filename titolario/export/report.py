"""The map and the topics as one web page, which needs no service and asks the network for nothing."""

import base64
import gzip
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lxml.html import HtmlElement, tostring
from lxml.html.builder import E

from titolario.errors import UsageError
from titolario.export import ExportOptions
from titolario.export.atlas import Atlas, read_topics
from titolario.graph.connection import Row
from titolario.graph.selection import Selection
from titolario.model.exports import ExportedTopic
from titolario.model.topics import CORPORA

_PAGE = Path(__file__).parent.parent / "api" / "page"
_STYLES = ("base", "atlas", "reading")
_IMPORT = re.compile(r'^import [^;]*? from "([^"]+)";\n', re.MULTILINE)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TITLE_CHARACTERS = 201  # one more than the map shows, so that it marks the cut
_KEYWORDS = 10
_PHRASES = {"laws": "Legislation", "judgments": "Case law"}


def write(selection: Selection, target: Path, options: ExportOptions) -> None:
    maps = [drawn for corpus in CORPORA if (drawn := _map(selection, corpus))]
    if not maps:
        raise UsageError("there is nothing to report: run `titolario enrich`, or loosen the filters")
    selection.written = sum(drawn["documents"] for drawn in maps)
    style = "".join((_PAGE / "styles" / f"{name}.css").read_text("utf-8") for name in _STYLES)
    script = "".join(_modules(_PAGE / "report.js", set()))
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    run = selection.run or {}
    page = E.html(
        {"lang": "it"},
        E.head(
            E.meta(charset="utf-8"),
            E.meta({"http-equiv": "Content-Security-Policy"}, content=policy),
            E.meta(name="viewport", content="width=device-width, initial-scale=1"),
            E.title("Titolario"),
            E.style(style),
        ),
        E.body(
            _tag("header.masthead", _tag("span.brand", "Titolario"), _tag("span.meta", run.get("id", ""))),
            E.main(
                E.div(id="overview"),
                _tag("div.sheet entries", *(part for drawn in maps for part in _entries(selection, drawn))),
            ),
            E.script(json.dumps(maps).replace("<", "\\u003c"), id="data", type="application/json"),
            E.script(script, type="module"),
        ),
    )
    target.write_bytes(tostring(page, doctype="<!doctype html>", encoding="utf-8"))


def _map(selection: Selection, corpus: str) -> Row | None:
    """The whole corpus's map, with only the selected documents on it."""
    topics = read_topics(selection.transaction, corpus)
    if not topics:
        return None
    whole = Atlas.of(selection.transaction, corpus, topics)
    atlas = whole.only(set(selection.ids))
    if not atlas.ids:
        return None
    if len(atlas.ids) < len(whole.ids):
        names = dict(enumerate(atlas.topic_ids))
        sizes = Counter(names.get(number) for number in atlas.points[:, 2].tolist())
        for topic in topics:
            sizes[topic["parent"]] += sizes[topic["id"]]
        topics = [topic | {"size": sizes[topic["id"]]} for topic in topics]
    headings = [
        {
            name: getattr(document, name)
            for name in ("id", "kind", "type", "number", "year", "authority", "court")
        }
        | {"title": (document.title or "")[:_TITLE_CHARACTERS]}
        for document in selection.outlines(atlas.ids)
    ]
    packed = gzip.compress(json.dumps(headings, ensure_ascii=False).encode(), 6, mtime=0)
    return {"corpus": corpus, **atlas.drawn(topics), "headings": base64.b64encode(packed).decode()}


def _entries(selection: Selection, drawn: Row) -> Iterator[HtmlElement]:
    """The topics in plain markup, which also shows where scripts do not run."""
    yield _phrase("h1", _PHRASES[drawn["corpus"]])
    no_subject: Row = {"id": None, "size": 0}
    for subject in [no_subject, *drawn["subjects"]]:
        if subject["size"]:
            yield _tag("h2", subject["name"], id=subject["id"])
        for topic in drawn["topics"]:
            if topic["parent"] == subject["id"] and topic["size"]:
                yield _entry(selection.topics[topic["id"]], topic["size"])


def _entry(topic: ExportedTopic, size: int) -> HtmlElement:
    labels = [f"{label.rank}.\N{NO-BREAK SPACE}{label.label}" for label in topic.labels]
    return _tag(
        "article",
        E.div(_tag("h3", topic.name), _tag("p.meta", _phrase("span", "Documents"), f": {size}")),
        E.div(
            _tag("p.title", topic.summary or ""),
            _tag("p.meta", _phrase("b", "Keywords"), ", ".join(topic.keywords[:_KEYWORDS])),
            _tag("p.meta", _phrase("b", "Ranked labels"), ", ".join(labels)),
        ),
        id=topic.id,
    )


def _tag(selector: str, *children: HtmlElement | str, **attributes: str) -> HtmlElement:
    name, _, classes = selector.partition(".")
    content = (_NOT_IN_XML.sub(" ", child) if isinstance(child, str) else child for child in children)
    return E(name, {"class": classes} if classes else {}, *content, **attributes)


def _phrase(name: str, english: str) -> HtmlElement:
    """The script puts it in the reader's language."""
    return E(name, {"data-phrase": english}, english)


def _modules(file: Path, done: set[Path]) -> Iterator[str]:
    """The page's own modules as one, each after those it imports. No two may define the same name."""
    if file not in done:
        done.add(file)
        source = file.read_text("utf-8")
        for imported in _IMPORT.findall(source):
            yield from _modules((file.parent / imported).resolve(), done)
        yield re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE)


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
