"""Files as offices and data tools save them: the result of a clean one, or a message with the cause."""

import datetime
import io
import json
import tarfile
import unicodedata
import zipfile

import pytest

from benchmarks.packing import signed, tarred, zipped
from titolario.errors import InputError
from titolario.ingest.inputs import File, find_inputs
from titolario.ingest.laws import read_law
from titolario.model.documents import Failure

ACT = "Pesca\n\nArt. 1\n(Oggetto)\nL'attività è libera.\n\nArt. 2\n(Quote)\nSono fissate ogni anno.\n"
ROW = {
    "id": "7",
    "text": "L'attività è libera.\nSempre.",
    "number": "1200",
    "date": "2091-08-01",
    "version": "2092-03-25",
    "labels": ["città", "acque interne"],
}


def laws(name, content):
    items = find_inputs([File(name, content.encode() if isinstance(content, str) else content)])
    return [item if isinstance(item, Failure) else read_law(item) for item in items]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("città.txt", ACT.replace("Art. 1", "Articolo n. 1").replace("Art. 2", "ART.2")),
        ("città.txt", ACT.replace("\n(", "(")),
        ("città.txt", ACT.replace("\n(", ") (")),
        ("città.txt", ACT.replace("libera.", "libera.\0") + "\x1a"),
        ("città.txt", "".join(f"<p>{line}</p>" for line in ACT.replace("à", "&agrave;").split("\n"))),
        (unicodedata.normalize("NFD", "città.TXT"), unicodedata.normalize("NFD", ACT)),
        ("città.txt.p7m", signed(ACT.encode())),
        ("a.zip", zipped({"città.txt": ACT.encode(), "Icon\r": b"", "a.txt:Zone.Identifier": b"x"})),
        ("a.zip", zipped({"cittXX.txt": ACT.encode()}).replace(b"XX", "à".encode())),
        ("a.zip", zipped({"città.txt": ACT.encode()}, zipfile.ZIP_BZIP2)),
        ("a.zip", zipped({"città.txt": ACT.encode()}, zipfile.ZIP_LZMA)),
        ("a.TXZ", tarred({"città.txt": ACT.encode()}, "w:xz")),
    ],
    ids=lambda value: "",
)
def test_an_act_is_the_same(name, content):
    [law] = laws(name, content)
    assert [law] == laws("città.txt", ACT)
    assert [article.heading for article in law.articles] == ["Oggetto", "Quote"]


@pytest.mark.parametrize(
    "cells",
    [
        {"number": "1.200", "date": "1° agosto 2091", "version": "25 / 03 / 2092"},
        {"date": "primo agosto 2091", "version": "70213,5"},
        {"date": "08/01/2091", "version": "03/25/2092"},
        {"date": "2091-08-01+02:00"},
        {"labels": "['città' 'acque interne']"},
        {"labels": '{città,"acque interne"}'},
        {"labels": unicodedata.normalize("NFD", "città;acque interne")},
        {"text": "L'attività è libera._x000D_\nSempre."},
        {"text": "L'attività è libera.\\r\\nSempre."},
        {"text": "<p>L&#39;attivit&agrave; è <b>libera</b>.<br>Sempre.</p>"},
    ],
    ids=str,
)
def test_a_row_is_the_same(cells):
    [law] = laws("a.jsonl", json.dumps(ROW | cells))
    assert [law] == laws("a.jsonl", json.dumps(ROW))
    assert (law.number, law.version) == ("1200", datetime.date(2092, 3, 25))


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.jsonl", lambda rows: "\n".join(json.dumps(row, indent=2) for row in rows)),
        ("a.json", lambda rows: json.dumps({key: dict(enumerate(row[key] for row in rows)) for key in ROW})),
        ("a.json", lambda rows: json.dumps({"columns": [*ROW], "data": [[*row.values()] for row in rows]})),
    ],
)
def test_the_shapes_in_which_jq_and_pandas_write_json(name, write):
    rows = [ROW, ROW | {"id": "8"}]
    assert laws(name, write(rows)) == laws("a.json", json.dumps(rows))


def test_a_long_line_is_not_cut_inside_a_letter_to_tell_its_encoding():
    for padding in ("", " "):
        [row] = find_inputs([File("a.jsonl", f'{padding}{{"id": 1, "text": "{"è" * 1_500_000}"}}'.encode())])
        assert set(row.text) == {"è"}


def test_quoted_words_are_not_taken_for_tags():
    [law] = laws("a.jsonl", json.dumps({"id": "a", "text": "Le parole <<a favore>> e <<i comuni>>."}))
    assert law.articles[0].text == "Le parole «a favore» e «i comuni»."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.DOCX", "x", "save it as PDF or as text"),
        ("a.rtf.p7m", signed(b"x"), "save it as PDF or as text"),
        ("a.xlsx", "x", "save it as CSV"),
        ("a.csv", zipped({"xl/workbook.xml": b"x"}), "office document"),
        ("a.heic", "x", "save it as JPEG"),
        ("a.csv", "", "the file is empty"),
        ("a.csv", "id,text\n1,attività\n".encode("cp850"), "DOS"),
        ("a.csv", "id,text\n1,attività\n".encode("mac_roman"), "old Mac"),
        ("a.csv", "id,text\n1,città\n".encode() + "2,è\n".encode("cp1252"), "mixes encodings"),
        ("a.csv", "id,text\n1,x\n".encode("utf-16-le"), "UTF-16"),
        ("a.jsonl", json.dumps(ROW | {"version": "1/2/92"}), "'1/2/92' is not a clear date"),
        ("a.jsonl", "testo\n" * 10_000, "none of its first 500 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_cannot_be_read_says_why(name, content, cause):
    [failure] = laws(name, content)
    assert failure.source.startswith(name)
    assert cause in failure.cause


def test_a_text_in_two_encodings_is_refused():
    with pytest.raises(InputError, match="line 4"):
        laws("a.txt", ACT.replace("\n\n", "\n").encode() + "È così.".encode("cp1252"))


@pytest.mark.parametrize("size", [1024, 1100])
def test_a_tar_that_is_cut_between_members_says_so(size):
    law, failure = laws("a.tar", tarred({"a.txt": ACT.encode(), "b.txt": ACT.encode()}, "w")[:size])
    assert law.title == "Pesca"
    assert "cut short" in failure.cause


def test_names_and_links_in_archives_reach_nothing_on_disk(tmp_path, monkeypatch):
    (tmp_path / "private.txt").write_text("Riservato.")
    (work := tmp_path / "work").mkdir()
    monkeypatch.chdir(work)
    members = dict.fromkeys(("../up.txt", f"{tmp_path}/absolute.txt", "..\\back.txt"), ACT.encode())
    with tarfile.open(fileobj=(links := io.BytesIO()), mode="w") as archive:
        for kind in (tarfile.SYMTYPE, tarfile.LNKTYPE):
            link = tarfile.TarInfo("link.txt")
            link.type, link.linkname = kind, str(tmp_path / "private.txt")
            archive.addfile(link)
    read = laws("a.zip", zipped(members)) + laws("a.tgz", tarred(members))
    assert [law.title for law in read] == ["Pesca"] * 6
    assert laws("a.tar", links.getvalue()) == [Failure("a.tar", "the archive holds no documents")]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["private.txt", "work"]
