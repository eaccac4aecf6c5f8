"""Texts written to try the rules on wordings that they have not met. The labels are a model's.

The rules were mended on each round in turn, except the last of citations. To measure unseen wordings, write
a new round and score it before mending. Passages are marked as `generator_passages` says. A line of citations
is a text, `=>`, and the acts and articles that it cites.
"""

from pathlib import Path
from typing import Any

from benchmarks.judgments.generator import Truth
from benchmarks.judgments.generator_passages import passages

_PREFIXES = {
    "l": "urn:nir:stato:legge:",
    "lc": "urn:nir:stato:legge.costituzionale:",
    "dl": "urn:nir:stato:decreto.legge:",
    "dlgs": "urn:nir:stato:decreto.legislativo:",
    "rd": "urn:nir:stato:regio.decreto:",
    "rdl": "urn:nir:stato:regio.decreto.legge:",
    "dpr": "urn:nir:presidente.repubblica:decreto:",
    "lr": "urn:nir:regione.",
    "cc": "urn:nir:stato:regio.decreto:1942;262:2",
    "cp": "urn:nir:stato:regio.decreto:1930;1398:1",
    "cpc": "urn:nir:stato:regio.decreto:1940;1443:1",
    "cpp": "urn:nir:presidente.repubblica:decreto:1988;447",
    "cost": "urn:nir:stato:costituzione",
    "it": "ECLI:IT:",
    "eu": "CELEX:",
}


def _rounds(kind: str) -> list[Path]:
    return sorted(Path(__file__).parent.glob(f"{kind}_*.txt"))


def passage_rounds() -> dict[str, list[tuple[str, list[Truth], list[str]]]]:
    return {file.stem: list(passages("tune", 1, file)) for file in _rounds("passages")}


def citation_rounds() -> dict[str, list[dict[str, Any]]]:
    return {
        file.stem: [_case(line) for line in file.read_text(encoding="utf-8").splitlines()]
        for file in _rounds("citations")
    }


def _case(line: str) -> dict[str, Any]:
    """`l=1990;241~3,7` stands for articles 3 and 7 of that law."""
    text, _, labels = line.partition(" =>")
    expected = []
    for label in labels.split():
        act, _, articles = label.partition("~")
        prefix, _, rest = act.partition("=")
        provisions = [f"~art{number}" for number in articles.split(",") if number] or [""]
        expected += [_PREFIXES[prefix] + rest + provision for provision in provisions]
    return {"set": "written", "text": text, "expected": expected}
