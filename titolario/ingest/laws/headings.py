"""Numbers, headings and titles, which sources often leave inside the running text."""

import re

from titolario.ingest.cleaning import clean_text
from titolario.model.identifiers import article_key

_LATIN = r"(?:bis|ter|quater|[a-z]{2,16}ies|[a-z]{0,10}ies[ -]?(?:semel|bis|ter|quater))"
NUMBER = rf"(?i:\d{{1,5}}(?:\s?[-–]?\s?{_LATIN}\b){{0,3}}(?:[./]\d{{1,2}}(?![\d]))?|unico\b)"
ARTICLE = r"(?:Art(?:icolo|icle|\.)?|ART(?:ICOLO|\.)?)"

_NUMBER = re.compile(NUMBER)
_LATIN_JOINT = re.compile(r"(?<=\d)\s?[-–]?\s?(?=[a-z])|\s[-–]?\s?")
_OPENING = re.compile(
    rf"^(?:{ARTICLE}|[^\n]{{1,80}}-art\.)\s?({NUMBER})(?![,\w])[°º]?\.?[ \-–—:]*", re.MULTILINE
)
_BRACKETED = re.compile(
    r"\.? ?\(((?:[^()]|\([^()]{0,80}\)){3,800}+)\) ?\.*(?:[ \-–—]*\n|[ \-–—]+(?=[^a-z])|$)"
)
# A consolidated text names, next to each heading, the older articles that it draws on.
_SOURCES = re.compile(r"^\(?Artt?\. ?\d.*\)\.? (?=[A-Z][a-z]{2})| \(Artt?\. ?\d.*")
_FIRST_COMMA = re.compile(r"(?:^|(?<!omma)(?<!rt\.)(?<!olo)(?<!n\.)(?<!ato)\s)0?1\. (?=[A-ZÈ])")
_ENUMERATED = re.compile(r"\(?(?:\d+|[a-z])(?:-[a-z]+)?[.)°]")
_EDITORIAL_CODE = re.compile(r"\(\d{2,3}[A-Z]\d{4,5}\)")
_WRAPPERS = (("«", "»"), ("[", "]"), ('"', '"'), ("“", "”"), ("(", ")"))
_LONGEST_HEADING = 800
_LONGEST_BARE_HEADING = 150


def article_number(label: str) -> str:
    """`Art. 2 bis.` is `2-bis`. A label with no number, such as `Tabella A`, stays as it is."""
    label = " ".join(label.split()).strip("(). ")
    found = _NUMBER.search(label, 0, 100)
    if not found or label.startswith(("Tab", "TAB")):
        return re.sub(rf"^{ARTICLE}(?![a-zA-Z]) ?", "", label)
    rest = label[found.end() :].strip(".°º ")
    return _LATIN_JOINT.sub("-", found[0].lower()) + (rest if re.fullmatch(r"[-#/ ]?\w{1,12}", rest) else "")


def clean_title(text: str) -> str:
    """A title or a heading on one line, without brackets, final stop or editorial code."""
    return trim_title(clean_text(text))


def trim_title(text: str) -> str:
    text = " ".join(_EDITORIAL_CODE.sub("", text).split()).strip(" -–—")
    for opening, closing in _WRAPPERS:
        text = _without_stop(text)
        inner = text.removeprefix(opening).removesuffix(closing)
        # Sources often lose one of the pair; "(A) e (B)" has no pair around it.
        if inner.count(opening) == inner.count(closing) and inner.find(opening) <= inner.find(closing):
            text = inner.strip() if opening != closing or opening not in inner else text
    return _without_stop(text)


def split_sources(heading: str) -> tuple[str, str]:
    """The heading without the older articles that a consolidated text credits in it, and that credit."""
    found = _SOURCES.search(heading) if "Art" in heading else None
    return (heading.replace(found[0], ""), found[0].strip()) if found else (heading, "")


def _without_stop(text: str) -> str:
    abbreviation = text[-3:-2] == "." and text[-2:-1].isalpha()  # "S.p.A."
    return text if abbreviation else text.rstrip(". ")


def split_opening(text: str, number: str) -> tuple[str, str]:
    """What stands before the article's own "Art. 5" line, and what follows it."""
    if (
        number.isupper()
        and f"{number}\n" in text
        and (line := re.search(rf"^{re.escape(number)}\n", text, re.M))
    ):
        return text[: line.start()].rstrip(), text[line.end() :]  # a Roman number on its own
    for found in _OPENING.finditer(text):
        if article_key(found[1]) == article_key(number):
            return text[: found.start()].rstrip(), text[found.end() :].lstrip()
    return "", text


def split_overflow(heading: str) -> tuple[str, str]:
    """The true heading, and the wording that a source ran into it."""
    if found := _FIRST_COMMA.search(heading):
        return heading[: found.start()], heading[found.start() :].strip()
    if heading.endswith((":", "«")) or len(heading) > _LONGEST_HEADING:
        return "", heading
    return heading, ""


def split_heading(text: str) -> tuple[str, str]:
    """The heading with which a text opens, if it does, and the rest."""
    if found := _BRACKETED.match(text):
        rest = text[found.end() :]
        credits_sources = found[1].startswith("Art") and not rest.lstrip(". ").startswith("(Art")
        if credits_sources and (proper := split_heading(rest))[0]:
            return f"({found[1]}) {proper[0]}", proper[1]
        return found[1], rest
    if _ENUMERATED.match(text) or not text[:1].isupper():
        return "", text
    start = text[:_LONGEST_HEADING]
    if (comma := start.find("\n1. ")) > 0 and not re.search(r":$|[.;]\n|:\n\w\)", start[:comma]):
        return text[:comma], text[comma + 1 :]
    first, _, rest = text.partition("\n")
    if (
        rest
        and 3 < len(first) <= _LONGEST_BARE_HEADING
        and first[-1] not in '.,;:»"'
        and not rest[0].islower()
    ):
        return first, rest
    return "", text
