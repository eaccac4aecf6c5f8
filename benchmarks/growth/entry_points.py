"""The functions that read users' text, and fragments of real texts to repeat at them."""

import string
from collections.abc import Callable
from contextlib import suppress
from itertools import count, product
from xml.sax.saxutils import escape

from benchmarks.growth.timing import Work
from titolario.ingest.anonymise import Policy, anonymise
from titolario.ingest.citations import find_citations, link_judgment, link_law
from titolario.ingest.items import File, Row
from titolario.ingest.judgments.assembly import judgment_from_pages
from titolario.ingest.judgments.plain_text import pages_from_text
from titolario.ingest.judgments.recognition import is_judgment
from titolario.ingest.laws import read_law
from titolario.model import identifiers

_LAW = "LEGGE 7 agosto 1990, n. 241\nNorme sul procedimento.\n\n"
_AKN = """<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0"><act><meta><identification>
<FRBRWork><FRBRuri value="/akn/it/act/legge/stato/1990-08-07/241"/></FRBRWork></identification></meta><body>
<article eId="art_1"><num>Art. 1.</num><paragraph><content><p>{}</p></content></paragraph></article>
</body></act></akomaNtoso>"""

# `#` becomes a number and `§` a capitalised word, each different from all before it.
FRAGMENTS = (
    " ", "\n", ".", ". ", "1", "# ", "#.", "1/", "a", "a ", "a-", "a.", "A", "A ", "A. ", "'", "(", "((", "«",
    "-\n", "§ ", "§ §, ", "§\n", "§-", "il sig. § § ha visto §. ", "l'avv. Mario § e ", "il teste § Rossi, ",
    "DE ", "ROSSI MARIO ", "via § #, ", "nato a § il 1.2.1970, ", "§@§.it ", "[PERSONA_#] ", "§ s.r.l., ",
    "art. #, ", "#, ", "comma #, ", "art. # della legge n. #/1990; ", "Cass. n. #/2020, ",
    "del medesimo decreto ", "l'articolo # è abrogato; ", "d.lgs. #/2001 (di seguito «§») ",
    "\nArt. #\n(§)\n1. Testo.\n", "\n#. Testo;",
)  # fmt: skip


def repeated(fragment: str) -> Callable[[int], str]:
    def text_of(size: int) -> str:
        syllables = [consonant + vowel for consonant in "bcdfglmnprstvz" for vowel in "aeiou"]
        words = ("".join(parts).title() for parts in product(syllables, repeat=4))
        numbers = count(1)
        template = string.Template(fragment.replace("#", "${n}").replace("§", "${w}"))
        pieces, length = [], 0
        while length < size:
            pieces.append(template.substitute(n=next(numbers), w=next(words)))
            length += len(pieces[-1])
        return "".join(pieces)

    return text_of


def _identify(text: str) -> None:
    for start in (
        "",
        "urn:nir:stato:",
        "urn:nir:stato:legge:1990;1~art",
        "/akn/it/act/",
        "ECLI:IT:",
        "CELEX:3",
    ):
        identifiers.parse_reference.__wrapped__(start + text)
        identifiers.document_key.__wrapped__(start + text)
        identifiers.describe(start + text)
    identifiers.article_key.__wrapped__(text)
    identifiers.annex_key.__wrapped__("", f"Allegato {text}")
    with suppress(ValueError):
        identifiers.decision_ecli(f"Tribunale {text}", 2020, 1)


ENTRY_POINTS: dict[str, Work] = {
    "identifiers": _identify,
    "cite": lambda text: find_citations(f"artt. {text} c.c."),
    "anonymise": lambda text: anonymise(f"proposto da {text}", Policy("paper")),
    "judgment": lambda text: link_judgment(
        judgment_from_pages(pages_from_text(f"SENTENZA\n{text}."), Policy())
    ),
    "law or judgment": is_judgment,
    "law as text": lambda text: link_law(read_law(File("a.txt", f"{_LAW}Art. 1\n{text}.".encode()))),
    "law as Markdown": lambda text: read_law(File("a.md", f"# {_LAW}## Art. 1\n{text}.".encode())),
    "law as XML": lambda text: read_law(File("a.xml", _AKN.format(escape(text)).encode())),
    "law as a row": lambda text: read_law(Row("a.csv", "a", f"{text}.", title=text)),
}
