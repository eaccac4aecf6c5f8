"""What kind of file a name and its first bytes stand for, and what to do with a kind that is not read."""

import re

from titolario.errors import InputError
from titolario.ingest import limits

XML_SUFFIXES = frozenset({".xml", ".akn", ".nir"})
MARKDOWN_SUFFIXES = frozenset({".md", ".markdown"})
PLAIN_SUFFIXES = frozenset({".txt", ".text"})
TEXT_SUFFIXES = XML_SUFFIXES | MARKDOWN_SUFFIXES | PLAIN_SUFFIXES
PAGE_SUFFIXES = frozenset(
    {".pdf", ".p7m", ".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".bmp", ".webp"}
)
TABLE_SUFFIXES = frozenset({".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet"})
TAR_SUFFIXES = frozenset({".tar", ".tgz", ".tbz2", ".txz"})

_ADVICE = {
    suffix: advice
    for suffixes, advice in {
        ".doc .docx .docm .odt .rtf .pages .wpd": "a word processor's document: save it as PDF or as text",
        ".xls .xlsx .xlsm .xlsb .ods .numbers": "a spreadsheet: save it as CSV UTF-8",
        ".html .htm .xhtml .mht .mhtml": "a web page: save it as PDF or as text",
        ".eml .msg .mbox": "an e-mail: save its attachments, and give those",
        ".heic .heif .avif .gif .jp2": "a picture: save it as JPEG, PNG or PDF",
        ".7z .rar .zst": "an archive: unpack it, or pack it again as zip or tar",
        ".p7s .tsd .tsr .m7m": "a signature or a time stamp: give the document that it belongs to",
        ".office": "an office document or a zip under another name: save it as PDF, text or CSV UTF-8",
    }.items()
    for suffix in suffixes.split()
}
_READ = TEXT_SUFFIXES | PAGE_SUFFIXES | TABLE_SUFFIXES | TAR_SUFFIXES | {".zip"}
KNOWN_SUFFIXES = _READ | _ADVICE.keys()
_SIGNED = re.compile(rf"(?i)\.(?:{'|'.join(s[1:] for s in KNOWN_SUFFIXES - PAGE_SUFFIXES)})(?:\.p7m){{1,8}}$")

# Read as a law's text, each of these would store a judgment in a spelling that the anonymiser cannot read.
_DISGUISES = re.compile(
    rb"(?:\xef\xbb\xbf)?\s{0,20}(?:(?P<pdf>%PDF-\d)|(?P<rtf>\{\\rtf)|(?P<office>PK\x03\x04|\xd0\xcf\x11\xe0)"
    rb"|(?P<eml>(?:[\w-]{2,40}:.*\n(?:[ \t].*\n)*+)*?(?i:mime-version|received|return-path): ))"
)
_IN_PLAIN_TEXT = re.compile(
    rb'(?:\xef\xbb\xbf)?\s{0,20}(?:(?P<jsonl>(?:\[\s*)?\{\s*")|(?P<xml><\?xml(?![\s\S]*<html)|<akomaNtoso|<NIR))'
)
# RTF, PDF, and the base64 of a PDF, a signed file, a Word file or RTF, as databases hold them.
_ENCODED = re.compile(r"\s{0,20}(?:\{\\rtf|%PDF-\d|(?:JVBERi0|MI[AIM]|UEsDB|0M8R4|e1xydG)[\w+/]{50})")
START_BYTES = 512


def inner_name(name: str) -> str:
    """A file's name before it was compressed or signed. A signed PDF or picture keeps its `.p7m`."""
    for _ in range(limits.NESTING + limits.SIGNATURES):
        wrapping = _suffix(name)
        if wrapping in (".gz", ".bz2", ".xz") or (wrapping == ".p7m" and _SIGNED.search(name)):
            name = name.rpartition(".")[0]
        else:
            break
    return name


def suffix_of(name: str, data: bytes) -> str:
    """The name's extension in lower case, unless the first bytes belie it."""
    suffix = _suffix(name)
    if suffix in PAGE_SUFFIXES or suffix in TAR_SUFFIXES or suffix == ".zip":
        return suffix
    found = _DISGUISES.match(data, 0, START_BYTES)
    if not found and suffix in PLAIN_SUFFIXES:
        found = _IN_PLAIN_TEXT.match(data, 0, START_BYTES)
    return f".{found.lastgroup}" if found and (suffix in _READ or found.lastgroup == "pdf") else suffix


def _suffix(name: str) -> str:
    stem, _, last = name.rpartition(".")
    return f".{last.lower().rstrip()}" if stem else ""


def refuse_encoded(text: str) -> None:
    if _ENCODED.match(text):
        raise InputError("holds an RTF, PDF or Word file, not text: give the file's text, or the PDF itself")


def unsupported(suffix: str, otherwise: str) -> InputError:
    """`otherwise` says what is read, for a kind with no advice of its own."""
    if suffix in _ADVICE:
        return InputError(f"is not a supported kind of file, but {_ADVICE[suffix]}")
    return InputError(f"{suffix or 'a name with no extension'} is not a supported kind of file: {otherwise}")
