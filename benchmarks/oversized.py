"""A file past each stated limit. Most are small, and would only grow if they were read."""

import bz2
import gzip
import io
import struct
import tarfile
import zipfile
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from benchmarks.packing import signed, zipped
from titolario.ingest import limits
from titolario.ingest.judgments.pages import options
from titolario.ingest.limits import MB

_GB = 1024 * MB


class Case(NamedTuple):
    what: str
    name: str
    content: Callable[[], bytes]
    cause: str  # part of the refusal
    size: int = 0  # the file is extended with zeros to this size, which takes no room on disk

    def write(self, folder: Path) -> Path:
        with (folder / self.name).open("wb") as file:
            file.write(self.content())
            if self.size:
                file.truncate(self.size)
        return folder / self.name


def _gzipped(start: bytes, piece: bytes, size: int) -> bytes:
    return gzip.compress(start) + gzip.compress(piece * (MB // len(piece))) * (size // MB)


def _patched(archive: bytes, at: int, layout: str, *values: int) -> bytes:
    """A zip of one member, with a field of its directory changed."""
    data = bytearray(archive)
    struct.pack_into(layout, data, archive.rindex(b"PK\1\2") + at, *values)
    return bytes(data)


def _zip_hiding_its_size() -> bytes:
    return _patched(zipped({"a.pdf": bz2.compress(bytes(16 * MB)) * 640}, zipfile.ZIP_STORED), 10, "<H", 12)


def _crowded_zip() -> bytes:
    single = zipped({"a.txt": b"a"})
    start, end = single.index(b"PK\1\2"), single.index(b"PK\5\6")
    count = limits.ZIP_MEMBERS + 1
    size = (end - start) * count
    ending = struct.pack("<4sQ2H2L4Q", b"PK\6\6", 44, 45, 45, 0, 0, count, count, size, start)
    locator = struct.pack("<4sLQL", b"PK\6\7", 0, start + size, 1)
    return single[:start] + single[start:end] * count + ending + locator + single[end:]


def _tar_with(kind: bytes, size: int) -> bytes:
    member = tarfile.TarInfo("a.unread")
    member.type, member.size = kind, size
    return _gzipped(member.tobuf(tarfile.GNU_FORMAT), b"\0", size)


def _sparse_tar() -> bytes:
    member = tarfile.TarInfo("a.txt")
    member.pax_headers = {"GNU.sparse.map": "0,0", "GNU.sparse.size": str(1024 * _GB)}
    return member.tobuf() + bytes(1024)


def _parquet(text: bytes, rows: int) -> bytes:
    import pyarrow.parquet

    same = pyarrow.DictionaryArray.from_arrays(pyarrow.repeat(pyarrow.scalar(0, "int8"), rows), [text])
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table({"id": same, "text": same}), file, compression="zstd")
    return file.getvalue()


def _act(body: str, declarations: str = "") -> bytes:
    return f"{declarations}<akomaNtoso><act><body>{body}</body></act></akomaNtoso>".encode()


def _laughs() -> str:
    return "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10 if n else "ah"}">' for n in range(11))


def _versions() -> bytes:
    years = range(1000, 2002)
    events = "".join(f'<evento id="t{year}" data="{year}0101"/>' for year in years)
    articles = "".join(f'<articolo iniziovigore="t{year}">Testo.</articolo>' for year in years)
    return f"<NIR><Legge><meta>{events}</meta><articolato>{articles}</articolato></Legge></NIR>".encode()


def _pages(count: int) -> bytes:
    import pypdfium2

    file = io.BytesIO()
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(count):
            document.new_page(10, 10).close()
        document.save(file)
    return file.getvalue()


def _picture(side: int, file_format: str, dotted: bool = False) -> bytes:
    from PIL import Image

    dots = (b"\x0f" * (side // 8) * 8 + b"\xff" * (side // 8) * 4) * (side // 12 + 1)
    picture = Image.frombytes("1", (side, side), dots) if dotted else Image.new("1", (side, side))
    picture.save(file := io.BytesIO(), file_format)
    return file.getvalue()


def _crowded_page() -> bytes:
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(io.BytesIO())
    canvas.setFontSize(1)
    for line in range(options.MAX_PAGE_CHARACTERS // 500 + 1):
        canvas.drawString(10, 10 + 3 * line, "legge" * 100)
    return canvas.getpdfdata()


def _nested_zips() -> bytes:
    return reduce(lambda inner, _: zipped({"a.zip": inner}), range(limits.NESTING), zipped({"a.txt": b"a"}))


def _skos_of_laughs() -> bytes:
    root = 'RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
    return f"<!DOCTYPE a [{_laughs()}]><{root}><a><b>&e10;</b></a></RDF>".encode()


CASES = (
    Case("a text of 100 GB", "a.txt", lambda: b"Art. 1", "limit of 64 MB", 100 * _GB),
    Case("a PDF of 100 GB", "a.pdf", lambda: b"%PDF-1.7", "limit of 256 MB", 100 * _GB),
    Case("a JSON file of 100 GB", "a.json", lambda: b"[", "limit of 256 MB", 100 * _GB),
    Case("10 million lines", "a.txt", lambda: b"\n" * 10_000_000, "500,000 lines"),
    Case("a gzipped text of 10 GB", "a.txt.gz", lambda: _gzipped(b"", b"a", 10 * _GB), "limit of 64 MB"),
    Case("a tar that unpacks to 10 GB", "a.tgz", lambda: _tar_with(tarfile.REGTYPE, 10 * _GB), "300 times"),
    Case("a sparse tar member of 1 TB", "a.tar", _sparse_tar, "300 times"),
    Case("a tar member with a name of 1 GB", "a.tgz", lambda: _tar_with(b"L", _GB), "impossible size"),
    Case(
        "a zip that declares 4 GB",
        "a.zip",
        lambda: _patched(zipped({"a.txt": b"a"}), 24, "<L", 4 * _GB - 2),
        "300 times",
    ),
    Case("a zip that hides 10 GB", "a.zip", _zip_hiding_its_size, "300 times"),
    Case("a zip of 1,000,001 files", "a.zip", _crowded_zip, "1,000,000 files"),
    Case("6 zips inside one another", "a.zip", _nested_zips, "nested deeper"),
    Case("9 signatures", "a.pdf.p7m", lambda: signed(b"%PDF-", 9), "8 signatures"),
    Case("XML 100,000 deep", "a.xml", lambda: _act("<p>" * 100_000 + "</p>" * 100_000), "256 elements deep"),
    Case("XML of 10 million tags", "a.xml", lambda: _act("<p/>" * 10_000_000), "4,000,000 tags"),
    Case(
        "XML entities that expand to 20 GB",
        "a.xml",
        lambda: _act("&e10;", f"<!DOCTYPE a [{_laughs()}]>"),
        "entities",
    ),
    Case("an act in 1,002 versions", "a.xml", _versions, "1,000 versions"),
    Case(
        "front matter 500 deep",
        "a.md",
        lambda: b"---\na: " + b"[" * 500 + b"]" * 500 + b"\n---\n",
        "nested deeper",
    ),
    Case(
        "front matter of 2 MB",
        "a.md",
        lambda: b"---\na: " + b"a" * 2 * MB + b"\n---\n",
        "front matter is longer",
    ),
    Case("JSON a million deep", "a.json", lambda: b"[" * 1_000_000, "nested too deeply"),
    Case("JSON of 20 million lists", "a.json", lambda: b"[" + b"[]," * 20_000_000, "5,000,000 lists"),
    Case(
        "a JSONL row of 10 GB",
        "a.jsonl.gz",
        lambda: _gzipped(b'{"text": "', b"a", 10 * _GB),
        "limit of 64 MB",
    ),
    Case(
        "a CSV cell of 10 GB",
        "a.csv.gz",
        lambda: _gzipped(b'id,text\n1,"', b"a" * 255 + b"\n", 10 * _GB),
        "limit of 64 MB",
    ),
    Case(
        "a Parquet file of 20 million equal rows",
        "a.parquet",
        lambda: _parquet(b"a", 20_000_000),
        "300 times",
    ),
    Case("an id of 1,000 characters", "a.csv", lambda: b"id,text\n" + b"a" * 1000 + b",a", "500 characters"),
    Case(
        "a label of 2,000 characters",
        "a.csv",
        lambda: b"id,text,labels\na,a," + b"a" * 2000,
        "1,000 characters",
    ),
    Case("a vocabulary whose entities expand to 20 GB", "vocabulary.rdf", _skos_of_laughs, "multiply"),
    Case("a vocabulary 50,000 deep", "vocabulary.jsonld", lambda: b'{"a:b":' * 50_000, "nested too deeply"),
    Case("a PDF of 5,001 pages", "a.pdf", lambda: _pages(options.MAX_PAGES + 1), "5000 pages"),
    Case("a picture of 100 million pixels", "a.png", lambda: _picture(10_000, "PNG"), "80 million pixels"),
    Case("a PDF with such a picture", "a.pdf", lambda: _picture(10_000, "PDF"), "80 million pixels"),
    Case("a page of 100,500 characters", "a.pdf", _crowded_page, "100000 characters"),
    Case("a scan of 55,000 blots", "a.png", lambda: _picture(2304, "PNG", dotted=True), "30000 marks"),
)
