"""Personal data that has a shape, or that the words before it announce."""

import re
from collections.abc import Iterable, Iterator

from titolario.ingest.anonymise import addresses, births, codes, online
from titolario.ingest.anonymise.shapes import Scan, Shapes
from titolario.ingest.anonymise.tags import EntityKind, Finding

_NICKNAMES = Shapes(
    r"(?:dett[oa](?<=,\sdett.)|dett[oa](?<=\(dett.)|intes[oa](?<=,\sintes.)|soprannom\w{1,5}|in\sarte|alias"
    r"|nomignolo|pseudonimo|appellativo|nickname|conosciut[oa]\s(?:\w{2,12}\s){1,3}come|(?:conosciut"
    r"|not)[oa]\scome(?=\s.[\w']{1,12}\s)|chiamat[oa]\sda\stutti"
    r"|(?:memorizzat|salvat)[oa]\s(?:in\srubrica\s)?come)\s",
    r"(?i:soprannominat[oa]|alias|in\sarte)\s(?P<PERSON>(?:(?:il|l[ao]|'?[oua])\s|l')[A-Z]\w{2,20})",
    r"{cue}(?:di\s|anche\s|\w{2,15}\so\s)?[\"“«](?P<PERSON>[^\"”»\f]{2,30})[\"”»]",
)
_FROM_FIRST_DIGIT = re.compile(r"\d(?:\d?\s[a-z]{5,9}\s\d{4}|[\w./-]{4,30}\w)")
_SCAN = Scan(*codes.SHAPES, *addresses.SHAPES, *births.SHAPES, *online.SHAPES, _NICKNAMES)


def find_repeats(text: str, found: Iterable[Finding]) -> Iterator[Finding]:
    """A code or a date that was announced once is the same wherever else it stands."""
    known = {
        digits[0]: (text[finding.start : digits.start()], finding.kind)
        for finding in found
        if finding.kind in (EntityKind.ID, EntityKind.DATE)
        and (digits := _FROM_FIRST_DIGIT.search(text, finding.start, finding.end))
        and digits.end() == finding.end
    }
    for digits in _FROM_FIRST_DIGIT.finditer(text) if known else ():
        letters, kind = known.get(digits[0], ("", None))
        if kind and text.endswith(letters, 0, digits.start()):
            yield Finding(digits.start() - len(letters), digits.end(), kind)


def find_shapes(text: str) -> Iterator[Finding]:
    """Findings may overlap."""
    yield from online.find_electronic_addresses(text)
    yield from codes.find_codes_by_shape(text)
    yield from addresses.find_by_number(text)
    yield from births.find_marked_births(text)
    for finding in _SCAN.find(text):
        yield addresses.with_number_before(text, finding) if finding.kind is EntityKind.PLACE else finding
