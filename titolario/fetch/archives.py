"""Telling which acts a downloaded archive holds whole."""

import re
import shutil
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from titolario.fetch.acts import Act
from titolario.fetch.service import PassingError, unexpected
from titolario.ingest import limits
from titolario.ingest.archives import DAMAGE, open_zip

Publication = tuple[str, str]  # the Gazzetta's date, "19900818", and the editors' code

_HEAD = 8192
_IN_NAME = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)_([0-9A-Z]{8})_")
_IN_TEXT = re.compile(r"eli/id/(\d{4})/(\d\d)/(\d\d)/(\w+)")
_END = re.compile(rb"</(?:\w+:)?akomaNtoso\s*>")
_NUMBERED_URN = re.compile(r'FRBRalias[^>]{0,300}"(urn:nir:[^"]{0,300};[1-9]\d{0,9})"')


@dataclass
class Contents:
    """Members are named by their paths in the archive."""

    whole: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)
    reprints: list[str] = field(default_factory=list)  # they have the act's own URN, and would replace it
    publications: set[Publication] = field(default_factory=set)
    members: int = 0

    def missing(self, acts: tuple[Act, ...]) -> list[Act]:
        days = {(day, "") for day, _ in self.publications}
        present = self.publications | days
        return [act for act in acts if (act.published.isoformat().replace("-", ""), act.code) not in present]


def inspect(file: Path) -> Contents:
    """Read every member. An act with one damaged version is left out altogether."""
    try:
        with file.open("rb") as stream, open_zip(stream, limits.Allowance(file.stat().st_size)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            # Other members are scanned annexes, which would be read as judgments.
            found = [_Member.read(archive, m) for m in members if m.filename.lower().endswith(".xml")]
    except (*DAMAGE, RuntimeError):
        with file.open("rb") as stream:
            start = stream.read(_HEAD)
        if start.startswith(b"PK"):
            raise PassingError("the archive arrived damaged or cut short") from None
        raise unexpected(start, "an archive") from None
    contents = Contents(publications={member.publication for member in found}, members=len(members))
    contents.damaged = [member.name for member in found if not member.whole]
    spoilt = {member.publication for member in found if not member.whole}
    first: dict[str, Publication] = {}
    for member in sorted(found, key=lambda member: member.publication):
        reprint = member.urn and first.setdefault(member.urn, member.publication) != member.publication
        if member.publication not in spoilt:
            (contents.reprints if reprint else contents.whole).append(member.name)
    return contents


def copy_members(source: Path, names: list[str], target: Path) -> None:
    with (
        zipfile.ZipFile(source) as old,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in dict.fromkeys(names):
            with old.open(name) as reading, new.open(name, "w") as writing:
                shutil.copyfileobj(reading, writing)


@dataclass(frozen=True, slots=True)
class _Member:
    name: str
    publication: Publication
    urn: str
    whole: bool

    @classmethod
    def read(cls, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> "_Member":
        with archive.open(member) as stream:
            head = tail = stream.read(_HEAD)
            while chunk := stream.read(limits.MB):  # to the end, where the checksum is compared
                tail = tail[-_HEAD:] + chunk
        text = head.decode(errors="replace")
        where = _IN_NAME.search(member.filename) or _IN_TEXT.search(text)
        publication = ("".join(where.groups()[:3]), where[4]) if where else ("?", member.filename)
        urn = _NUMBERED_URN.search(text) if where else None
        return cls(member.filename, publication, urn[1] if urn else "", bool(_END.search(tail[-_HEAD:])))
