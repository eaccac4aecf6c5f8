"""Plain text, split at its "Art. N" and "Allegato" lines."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from titolario.ingest import limits
from titolario.ingest.laws.assembly import WHOLE, Draft, assemble, unwrap
from titolario.ingest.laws.headings import ARTICLE, NUMBER, clean_title
from titolario.ingest.laws.identity import complete, name_in, renamed, urn_in
from titolario.ingest.laws.passages import Passage, join
from titolario.model.documents import Law
from titolario.model.identifiers import CONSTITUTION, Urn, article_key

_START = re.compile(
    rf"(?:{ARTICLE}|art\.|articolo) ?(?:n[.°] ?)?(?P<number>{NUMBER})[°º]?(?P<bracket>\))?"
    r"(?:\.?$|\.? ?[-–—:] ?(?P<heading>.*)|(?<!^art)\.?(?: |(?=\())(?P<rest>[(A-ZÈ].*|1\. .*))"
)
_ANNEX = re.compile(r"(?:ALLEGATO|Allegato)(?: (?:n\. ?)?[A-Z\d][\w.-]{0,10})?(?= ?$| [-–—(:])")
_DIVISION = re.compile(
    r"(?:LIBRO|Libro|PARTE|Parte|TITOLO|Titolo|CAPO|Capo|SEZIONE|Sezione) [IVXLC\d]+\b(?!,| del| [eè] )"
)
_FORMULA = re.compile(r"IL (?:PRESIDENTE|MINISTRO|CONSIGLIO)|L[Aa] C(?:amera|AMERA)|Vist[oaie] |Il Consiglio")
_OTHER_ACT = re.compile(r"(?:circolare|decreto|delibera|determina|ordinanza|provvedimento)", re.IGNORECASE)
_QUOTATION = re.compile(r'(?:^|: ?)["“]')
_HEAD_LINES = 12
_LONGEST_LINE = 200
_LONGEST_TITLE = 1000


def read_plain(passage: Passage, law: Law, sections: frozenset[int] = frozenset()) -> Law:
    """Read a text into a law that holds what is already known of it.

    `sections` are the numbers of the lines that are marked as headings; they divide a text with no articles.
    """
    lines = list(_lines(passage))
    front, drafts = _split(lines)
    if not drafts and len(sections) > 1:
        front, drafts = _split_at_sections(lines, sorted(sections))
    law, front = _take_head(law, front, has_articles=bool(drafts))
    if drafts:
        return assemble(law, drafts, join(*front))
    return assemble(law, [Draft(WHOLE, join(*front))])


def _lines(passage: Passage) -> Iterator[Passage]:
    start = 0
    for line in limits.split_lines(passage.text):
        refs = passage.refs[
            bisect_left(passage.refs, (start,)) : bisect_left(passage.refs, (start + len(line),))
        ]
        yield Passage(" ".join(line.split()), tuple((0, href) for _, href in refs))
        start += len(line) + 1


def _split(lines: list[Passage]) -> tuple[list[Passage], list[Draft]]:
    """The lines before the first article, and the articles."""
    front: list[Passage] = []
    parts: list[tuple[Draft, list[Passage]]] = []
    current, annex, last = front, "", 0
    quoting, previous = False, ""
    for line in lines:
        text = line.text.removeprefix("((").strip()
        start = _START.fullmatch(text) if text[:3].lower() == "art" else None
        count = int(re.sub(r"\D.*", "", start["number"]) or 0) if start else 0
        # An amendment quotes other acts' articles, and a wrapped sentence may put a citation first
        # on its line: there, only the next number in turn starts an article.
        doubtful = quoting or text[:1].islower() or (start and start["bracket"])
        if start and not previous.endswith(("l'", "l’")) and (not doubtful or count == last + 1):
            heading, rest = start["heading"] or "", start["rest"] or ""
            if heading.endswith((".", ",", ";", ":")):
                heading, rest = "", heading
            current = [Passage(rest, line.refs)]
            parts.append((Draft(start["number"], Passage(), Passage(heading), annex), current))
            last, quoting = count, False
        elif parts and not quoting and len(text) < _LONGEST_LINE and (found := _ANNEX.match(text)):
            annex, last, current = found[0], 0, [Passage(text[found.end() :].lstrip(" -–—:"))]
            parts.append((Draft(WHOLE, Passage(), annex=annex), current))
        else:
            current.append(line)
        quoting = _is_quoting(text, quoting)
        previous = text
    for draft, body in parts:
        draft.text = join(*_without_divisions(body))
    return _without_divisions(front) if parts else front, _without_contents([draft for draft, _ in parts])


def _is_quoting(line: str, was_quoting: bool) -> bool:
    """Whether a quotation is open after the line. A straight mark opens one only where an amendment would."""
    if "«" in line or "»" in line:
        return line.rfind("«") > line.rfind("»")
    if was_quoting:
        return not line.rstrip(".;)").endswith(('"', "”"))
    return bool(_QUOTATION.search(line)) and (line.count('"') + line.count("“") + line.count("”")) % 2 == 1


def _without_contents(drafts: list[Draft]) -> list[Draft]:
    """Drop a table of contents, whose numbers recur later, and annex names with nothing under them."""
    last = {(draft.annex, article_key(draft.number)): draft for draft in drafts}

    def is_listing(draft: Draft) -> bool:
        text = draft.text.text.strip()
        if draft.number == WHOLE and draft.annex:
            return not text
        bare = len(text) < _LONGEST_LINE and "\n" not in text and not text.endswith(".")
        return bare and last[draft.annex, article_key(draft.number)] is not draft

    return [draft for draft in drafts if not is_listing(draft)]


def _without_divisions(lines: list[Passage]) -> list[Passage]:
    """Drop the "Capo II" and its title that stand between one article and the next."""
    written = [at for at, line in enumerate(lines) if line.text]
    end = len(lines)
    for at in reversed(written[-8:]):
        text = lines[at].text
        if len(text) > _LONGEST_LINE or (text.endswith((".", "»", ";", '"')) and not text.isupper()):
            break
        if _DIVISION.match(text):
            end = at
    return lines[:end]


def _split_at_sections(lines: list[Passage], starts: list[int]) -> tuple[list[Passage], list[Draft]]:
    sections = [
        (lines[start], join(*lines[start + 1 : end]))
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]
    written = [(heading, text) for heading, text in sections if text.text.strip()]
    return lines[: starts[0]], [
        Draft(str(at), text, heading) for at, (heading, text) in enumerate(written, 1)
    ]


def _take_head(law: Law, lines: list[Passage], *, has_articles: bool) -> tuple[Law, list[Passage]]:
    """Read the act's name and title from its first lines, and return the lines that remain."""
    name_at, start, title = 0, 0, ""
    if found := _find_name(lines, has_articles=has_articles):
        name_at, urn, title = found
        law, start = law if law.id else renamed(law, urn), name_at + 1
        title = title or (lines[name_at].text if str(urn) == CONSTITUTION else "")
    end = start
    if not title:
        title, end = _first_paragraph(lines, start)
    is_all = not has_articles and not any(line.text for line in lines[end:])
    if is_all or len(title) > _LONGEST_TITLE or law.title not in ("", clean_title(title)):
        return law, lines
    return replace(law, title=clean_title(title)), lines[:name_at] + lines[end:]


def _find_name(lines: list[Passage], *, has_articles: bool) -> tuple[int, Urn, str] | None:
    """The line that names the act, the name, and the rest of the line.

    Taking a mere mention for the name would replace the act mentioned, so a doubtful line is passed over.
    """
    written = [at for at, line in enumerate(lines) if line.text][:_HEAD_LINES]
    context = "\n".join(lines[at].text[:_LONGEST_LINE] for at in written)
    for at in written:
        text = lines[at].text
        urn = urn_in(text) if text.lower().startswith(("urn:", "urn ")) else None
        if urn and complete(urn):
            return at, urn, ""
        named = name_in(text, context)
        if named and not (at and _continues(lines[at - 1].text, text)):
            rest = text[named[1] :].strip(" .,:-–—")
            if has_articles or not rest:
                return at, named[0], rest
        if _FORMULA.match(text) or _OTHER_ACT.match(text) or len(text) > _LONGEST_LINE or text.endswith(":"):
            break
    return None


def _continues(line: str, following: str) -> bool:
    return bool(line) and "\n" not in unwrap(f"{line[-20:]}\n{following[:20]}")


def _first_paragraph(lines: list[Passage], start: int) -> tuple[str, int]:
    """A title may be wrapped over several lines, and ends at an empty line or where the preamble starts."""
    title = ""
    for at in range(start, len(lines)):
        text = lines[at].text
        if title and (not text or not _continues(title, text)):
            return title, at
        if _FORMULA.match(text):
            return title, at
        title = f"{title} {text}".strip()[: _LONGEST_TITLE + 1]
    return title, len(lines)
