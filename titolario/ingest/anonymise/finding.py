"""Runs the finders, each on what those before it have left."""

import re
from collections.abc import Iterator, Sequence

from titolario.ingest.anonymise.births import find_births_after
from titolario.ingest.anonymise.cues import HIDDEN
from titolario.ingest.anonymise.mentions import MentionFinder
from titolario.ingest.anonymise.patterns import find_repeats, find_shapes
from titolario.ingest.anonymise.people import settle
from titolario.ingest.anonymise.policy import Policy
from titolario.ingest.anonymise.public import find_public_data
from titolario.ingest.anonymise.reading import Reading
from titolario.ingest.anonymise.spans import mask, merge
from titolario.ingest.anonymise.spelling import Role
from titolario.ingest.anonymise.tables import find_cells
from titolario.ingest.anonymise.tagger import find_tagged
from titolario.ingest.anonymise.tags import TAG, EntityKind, Finding

_KEPT = "\x01"


def find(text: str, policy: Policy) -> list[Finding]:
    text = mask(text, (tag.span() for tag in TAG.finditer(text)), _KEPT)
    wanted = [Finding(*span, EntityKind.PERSON) for span in _occurrences(policy.always_hide, text)]
    text = mask(text, _occurrences(policy.always_keep, text), _KEPT)
    cells = list(find_cells(text))
    names = [cell for cell in cells if cell.kind is EntityKind.PERSON]
    shapes = merge(
        text, [*find_shapes(text), *(cell for cell in cells if cell.kind is not EntityKind.PERSON)]
    )
    shapes = merge(text, [*shapes, *find_repeats(text, shapes)])
    finder = MentionFinder(mask(text, (shape[:2] for shape in shapes), HIDDEN))
    people, others = settle(finder, names)
    found = [*shapes, *people, *wanted, *find_births_after(text, people)]
    if policy.hides_public_data:
        found += find_public_data(finder, others)
    if policy.gliner_model:
        bench = {at for other in others if other.role is Role.BENCH for at in range(other.start, other.end)}
        found += (
            finding
            for finding in find_tagged(text.replace(_KEPT, " "), policy)
            if not {finding.start, finding.end - 1} <= bench
            and _KEPT not in text[finding.start : finding.end]
        )
    return [finding for finding in found if finding.certainty >= policy.threshold]


def _occurrences(phrases: Sequence[str], text: str) -> Iterator[tuple[int, int]]:
    spelled = (Reading(phrase).text.split() for phrase in sorted(phrases, key=len, reverse=True))
    if choices := "|".join(r"\s".join(map(re.escape, words)) for words in spelled if words):
        yield from (
            match.span() for match in re.finditer(rf"(?<!\w)(?:{choices})(?!\w)", text, re.IGNORECASE)
        )
