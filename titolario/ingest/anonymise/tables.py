"""Tables with visible borders, in which a column's heading says what its cells hold."""

import re
from collections.abc import Iterator

from titolario.ingest.anonymise.tags import EntityKind, Finding

_HEADINGS = {
    EntityKind.PLACE: r"(?:luogo|comune|stato) (?:di )?nascita|nat[oa](?:/a)? a"
    r"|indirizzo|residenza|domicilio",
    EntityKind.DATE: r"(?:data (?:di )?)?(?:nascita|decesso|morte)|nat[oa](?:/a)? il",
    EntityKind.ID: r"matr(?:icola|\.)?|c\.?f\.?|cod(?:ice|\.) ?fisc(?:ale|\.)?"
    r"|tel(?:efono|\.)?|cell(?:ulare|\.)?"
    r"|targa|iban|conto|documento|badge|tessera|utenza|foglio|particella|p\.lla|mappale|sub(?:alterno|\.)?",
    EntityKind.PERSON: r"(?:cog)?nome(?: e (?:cog)?nome)?|nominativo|lavorat(?:ore|rice)"
    r"|dipendente|candidat[oa]"
    r"|erede|intestatario|proprietario|condomino|alunno|paziente|imputato|teste|socio",
}
_HEADING = re.compile(
    "|".join(f"(?P<{kind.name}>{words})" for kind, words in _HEADINGS.items()), re.IGNORECASE
)
_LINE = re.compile(r"[^\n\f]+")
_CELL = re.compile(r"[^|;]+|(?<=[|;])(?=[|;])")
_LONGEST_CELL = 60


def find_cells(text: str) -> Iterator[Finding]:
    columns: list[str | None] = []
    for line in _LINE.finditer(text):
        is_row = "|" in line[0] or line[0].count(";") > line[0].count("; ")
        cells = list(_CELL.finditer(text, *line.span())) if is_row else []
        headings = [found and found.lastgroup for found in (_HEADING.fullmatch(c[0].strip()) for c in cells)]
        if any(headings) or len(cells) != len(columns):
            columns = headings
            continue
        for kind, cell in zip(columns, cells, strict=True):
            content = cell[0].strip()
            if kind and len(content) <= _LONGEST_CELL and any(map(str.isalnum, content)):
                start = cell.start() + cell[0].index(content)
                yield Finding(start, start + len(content), EntityKind[kind])
