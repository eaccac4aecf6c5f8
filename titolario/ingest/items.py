"""The units of input: each becomes one law or one judgment."""

import datetime
import re
from dataclasses import dataclass, field

from titolario.errors import InputError
from titolario.ingest.formats import inner_name, suffix_of

# "attività", "è" and "perché" as Windows-1252 shows them when they were saved as UTF-8, for DOS or for a Mac.
_GARBLED = re.compile(r"Ã[\xa0¨©¬²¹]|â€[™œ]|it[…ˆ\x85\x88]| [Š\x8a\x8f] |ch[‚Ž\x82\x8e] ")
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]")
_SAMPLE = 4096


def decode(data: bytes) -> tuple[str, str]:
    """The text and its encoding: that of the byte-order mark, else UTF-8, else Windows-1252."""
    from bs4 import UnicodeDammit

    if not data:
        return "", "utf-8"
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if len(_CONTROL.findall(text, 0, _SAMPLE)) > max(1, min(len(text), _SAMPLE) // 25):
        raise InputError("is not text, or is UTF-16 with no byte-order mark: save it as UTF-8")
    if not encoding.startswith("utf") and (garbled := _GARBLED.search(text)):
        line = text.count("\n", 0, garbled.start()) + 1
        raise InputError(f"mixes encodings, or has that of DOS or an old Mac (line {line}): save it as UTF-8")
    return text, encoding


@dataclass(frozen=True, slots=True)
class File:
    source: str  # "acts.zip/2020/12.xml"
    data: bytes = field(repr=False)

    @property
    def name(self) -> str:
        """The file's own name, as it was before compression."""
        return inner_name(self.source.rpartition("/")[2])

    @property
    def suffix(self) -> str:
        return suffix_of(self.name, self.data)

    def text(self) -> str:
        return decode(self.data)[0].replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")


@dataclass(frozen=True, slots=True)
class Bundle:
    """An act kept as one Markdown file per article."""

    source: str  # the folder
    index: File | None
    articles: tuple[File, ...]


@dataclass(frozen=True, slots=True)
class RowArticle:
    number: str
    text: str = field(repr=False)
    heading: str = ""
    annex: str = ""


@dataclass(frozen=True, slots=True)
class Row:
    """A table's row. Its texts are not yet cleaned."""

    source: str  # "acts.csv, row 7"
    id: str
    text: str = field(repr=False)
    title: str = field(default="", repr=False)
    date: datetime.date | None = None
    articles: tuple[RowArticle, ...] = ()
    labels: tuple[str, ...] = ()
    type: str = ""
    number: str = ""
    year: int | None = None
    authority: str = ""
    version: datetime.date | None = None
    eli: str = ""
    ecli: str = ""
    court: str = ""
    section: str = ""


Input = File | Bundle | Row
