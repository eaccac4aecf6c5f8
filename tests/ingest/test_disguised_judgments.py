"""However a judgment is wrapped, it is anonymised or refused, and never stored as a law."""

import base64
import csv
import gzip
import html
import io
import json

import pytest
from reportlab.pdfgen.canvas import Canvas

from benchmarks.packing import signed, tarred, zipped
from titolario.errors import InputError
from titolario.ingest.inputs import File, find_inputs
from titolario.jobs.reading import Reader
from titolario.model.documents import Failure, Kind

LINES = (
    "sul ricorso iscritto al n. 8120/2021 proposto da Gualtiero Scannapieco,",
    "rappresentato e difeso dall'avvocato Ombretta Valsecchi.",
    "Il ricorrente Scannapieco è caduto sulle scale del condominio.",
)
TEXT = "\n".join(LINES)
HTML = "".join(
    f"<p class='a'>{'&nbsp;'.join(f'<b>{word}</b>' for word in line.split())}</p>" for line in LINES
)
MARKDOWN = "\n\n".join(" ".join(f"**{word}**" for word in line.split()) for line in LINES)
RTF = "{\\rtf1\\ansi " + TEXT.replace(" ", "\\~") + "}"


def akn(kind, body):
    return f"<akomaNtoso><{kind}>{body}</{kind}></akomaNtoso>"


def row(**cells):
    return json.dumps({"id": "a", **cells})


def table(text, delimiter):
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows(
        [["Elenco"], ["ID", "Testo"], ["a", text]]
    )
    return file.getvalue()


def pdf():
    canvas = Canvas(io.BytesIO())
    for at, line in enumerate(LINES):
        canvas.drawString(60, 700 - 16 * at, line)
    return canvas.getpdfdata()


def records(files, kind=None):
    given = [File(name, data.encode() if isinstance(data, str) else data) for name, data in files.items()]
    for item in find_inputs(given):
        if isinstance(item, Failure):
            raise InputError(item.cause)
        yield Reader.of([], kind, None, None).record(item)[1]


PARAGRAPHS = f"<p>{html.escape(TEXT)}</p>"
WRAPPED = {
    "text.TXT": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "html.txt": HTML,
    "html.md": HTML,
    "marks.md": MARKDOWN,
    "marks.txt": MARKDOWN,
    "html.csv": table(HTML, ";"),
    "table.txt": table(TEXT, "\t"),
    "json.txt": row(text=TEXT),
    "marks.jsonl": row(text=MARKDOWN),
    "articles.jsonl": row(text="Caduta sulle scale.", articles=[{"text": TEXT}]),
    "judgment.xml": akn("judgment", f"<judgmentBody>{PARAGRAPHS}</judgmentBody>"),
    "xml.txt": akn("judgment", f"<judgmentBody>{PARAGRAPHS}</judgmentBody>"),
    "act.xml": akn("act", f"<body>{PARAGRAPHS}</body>"),
    "nir.xml": f"<NIR><DocumentoNIR><contenitore>{PARAGRAPHS}</contenitore></DocumentoNIR></NIR>",
    "articles.zip": zipped({"_index.md": b"---\nid: a\n---\n", "art-1.md": TEXT.encode()}),
    "pdf.txt": pdf(),
    "sentenza n. 12.2024": pdf(),
    "signed.pdf.p7m.gz": gzip.compress(signed(pdf())),
    "signed.txt.p7m.p7m": signed(TEXT.encode(), 2),
    "signed.zip.p7m": signed(zipped({"a.tgz": tarred({"a.text": TEXT.encode()})})),
}
ANNEXED = f"<body><p>Testo.</p></body><components><judgment>{PARAGRAPHS}</judgment></components>"
REFUSED = {
    "rtf.txt": (RTF, "word processor"),
    "rtf.csv": (table(RTF, ","), "holds an RTF"),
    "base64.jsonl": (row(text=base64.b64encode(pdf()).decode()), "holds an RTF, PDF"),
    "word.txt": (zipped({"word/document.xml": TEXT.encode()}), "office document"),
    "mail.txt": ("From: a@example.org\nMIME-Version: 1.0\n\n" + TEXT.replace(" ", "=20"), "e-mail"),
    "no-mark.txt": (TEXT.encode("utf-16-le"), "UTF-16"),
    "annexed.xml": (akn("act", ANNEXED), "judgment beside the act"),
}


@pytest.mark.parametrize("name", WRAPPED)
def test_it_is_anonymised(name):
    [record] = records({name: WRAPPED[name]})
    stored = str([record.properties, record.parts, record.source])
    assert record.label == "Judgment"
    assert "Il ricorrente [PERSONA_1] è caduto sulle scale" in stored
    assert "Scannapieco" not in stored


@pytest.mark.parametrize("name", REFUSED)
def test_or_refused(name):
    content, cause = REFUSED[name]
    with pytest.raises(InputError, match=cause):
        list(records({name: content}))


def test_an_act_that_the_caller_vouches_for_stays_a_law():
    [record] = records({"act.xml": WRAPPED["act.xml"]}, Kind.LAW)
    assert record.label == "Law"
