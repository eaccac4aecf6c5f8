import gzip
import pickle

import pytest

from benchmarks.packing import tarred, zipped
from titolario.ingest import limits
from titolario.ingest.inputs import Bundle, File, find_inputs
from titolario.model.documents import Failure

ACT = b"Art. 1\nUn testo."


def found(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return list(find_inputs([folder]))


def test_folders_and_archives_are_walked_in_order_and_never_extracted(tmp_path):
    inner = zipped({"z.XML": ACT, "__MACOSX/._z.XML": b"junk", "../up.md": ACT})
    files = {"b.txt": ACT, "a.tgz": tarred({"./in/x.zip": inner}), "sub/c.txt.gz": gzip.compress(ACT)}
    items = found(tmp_path, files | {"README.md": ACT, ".DS_Store": ACT, ".git/x.txt": ACT, "s.pdf": ACT})
    assert [(item.source.removeprefix(f"{tmp_path}/"), item.suffix) for item in items] == [
        ("a.tgz/in/x.zip/z.XML", ".xml"),
        ("a.tgz/in/x.zip/../up.md", ".md"),
        ("b.txt", ".txt"),
        ("s.pdf", ".pdf"),
        ("sub/c.txt.gz", ".txt"),
    ]
    assert {item.data for item in items} == {ACT}
    assert pickle.loads(pickle.dumps(items)) == items
    assert not (tmp_path.parent / "up.md").exists()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", ACT, "not a supported kind"),
        ("a.xml", b"", "empty"),
        ("a.zip", b"not a zip", "damaged"),
        ("a.zip", zipped({}), "no documents"),
        ("a.tar.gz", tarred({"x.txt": ACT})[:30], "damaged"),
        ("a.txt.gz", gzip.compress(ACT)[:-9], "damaged"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_load(tmp_path, name, content, cause):
    bad, good = found(tmp_path, {name: content, "b.txt": ACT})
    assert bad.source.endswith(name)
    assert cause in bad.cause
    assert isinstance(good, File)


def test_missing_path_and_empty_folder(tmp_path):
    assert list(find_inputs([tmp_path / "gone.xml", tmp_path])) == [
        Failure(str(tmp_path / "gone.xml"), "no such file or directory"),
        Failure(str(tmp_path), "the folder holds no documents"),
    ]


def test_a_link_to_a_folder_above_is_not_followed_twice(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    assert len(found(tmp_path, {"a.txt": ACT})) == 1


@pytest.mark.parametrize("name", ["a.zip", "a.tgz"])
def test_expansion_is_limited(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    pack = zipped if name == "a.zip" else tarred
    [failure] = found(tmp_path, {name: pack({"a.txt": bytes(4 * limits.MB), "b.txt": ACT})})
    assert failure.source.endswith(name)
    assert "unpacks to more" in failure.cause


def test_the_articles_of_one_act_are_bundled_wherever_they_lie_in_a_tar(tmp_path):
    members = {"a/art-1.md": ACT, "b/artigianato.md": ACT, "a/_index.md": ACT, "a/art-2.md": ACT}
    bundle, alone = found(tmp_path, {"x.tgz": tarred(members)})
    assert isinstance(bundle, Bundle)
    assert [file.name for file in bundle.articles] == ["art-1.md", "art-2.md"]
    assert alone.name == "artigianato.md"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_decoded(encoding):
    assert File("a.txt", "l’età\r\ncosta 5 €".encode(encoding)).text() == "l’età\ncosta 5 €"
