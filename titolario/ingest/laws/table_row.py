"""A table's row as a law."""

import re
from dataclasses import replace

from titolario.errors import InputError
from titolario.ingest.cleaning import split_notes
from titolario.ingest.items import Row
from titolario.ingest.laws.assembly import Draft, assemble, repeal_notice
from titolario.ingest.laws.headings import clean_title
from titolario.ingest.laws.identity import complete, named_law, urn_in, version_in
from titolario.ingest.laws.passages import Passage
from titolario.ingest.markup import without_layout
from titolario.model.documents import Article, Law
from titolario.model.identifiers import canonical_type

# A URN that goes on to name an annex or an article is the id of that part, and stays as it is given.
_WHOLE_ACT = re.compile(r"urn:nir:[^:]*:[^:~#*]*(?::[^:~#*]*)?", re.IGNORECASE)


def read_row(row: Row) -> Law:
    urn = urn_in(row.id) if _WHOLE_ACT.fullmatch(row.id) else None
    law = named_law(urn) if urn and complete(urn) else Law(row.id)
    law = replace(
        law,
        title=clean_title(row.title) if row.title else "",
        type=law.type or canonical_type(row.type),
        number=law.number or row.number,
        date=law.date or row.date,
        year=law.year or row.year,
        authority=law.authority or row.authority,
        eli=row.eli,
        version=row.version or (version_in(row.id) if urn else None),
        labels=row.labels,
    )
    if row.articles:
        drafts = [
            Draft(part.number, Passage(without_layout(part.text)), Passage(part.heading), part.annex)
            for part in row.articles
        ]
        return assemble(law, drafts)
    text, notes = split_notes(without_layout(row.text))
    notice = repeal_notice("", text, notes)
    if not (text or notes):
        raise InputError("has no `text`")
    return replace(law, articles=(Article("1", notice or text, repealed=bool(notice), notes=notes),))
