"""Personal data that has a shape, or that the words before it announce."""

from collections.abc import Iterator

from titolario.ingest.anonymise import addresses, births, codes, online
from titolario.ingest.anonymise.shapes import Scan, Shapes
from titolario.ingest.anonymise.tags import EntityKind, Finding

_NICKNAMES = Shapes(
    r"(?:dett[oa](?<=,\sdett.)|dett[oa](?<=\(dett.)|intes[oa](?<=,\sintes.)|soprannom\w{1,5}|in\sarte|alias"
    r"|nomignolo|pseudonimo|appellativo|nickname|conosciut[oa]\s(?:\w{2,12}\s){1,3}come|(?:conosciut"
    r"|not)[oa]\scome(?=\s.[\w']{1,12}\s)|chiamat[oa]\sda\stutti)\s",
    r"{cue}(?:di\s|anche\s|\w{2,15}\so\s)?[\"“«](?P<PERSON>[^\"”»\f]{2,30})[\"”»]",
)
_SCAN = Scan(*codes.SHAPES, *addresses.SHAPES, *births.SHAPES, *online.SHAPES, _NICKNAMES)


def find_shapes(text: str) -> Iterator[Finding]:
    """Findings may overlap."""
    yield from online.find_electronic_addresses(text)
    yield from codes.find_codes_by_shape(text)
    yield from addresses.find_by_number(text)
    yield from births.find_marked_births(text)
    for finding in _SCAN.find(text):
        yield addresses.with_number_before(text, finding) if finding.kind is EntityKind.PLACE else finding
