import csv
import io
import json
import os
import socket
import subprocess
import sys

import pytest

from tests.stores import cli, write_rows
from titolario import Graph


@pytest.fixture(scope="module")
def store(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("cli")
    odd = write_rows(folder / "odd.jsonl", {"id": "=odd", "title": "@SUM(1)", "text": "La pesca."})
    with Graph(folder / "store") as graph:
        graph.run(examples, odd)
        yield folder / "store"


def printed(*arguments, **options):
    result = cli(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_run_prints_topics_names_a_bad_file_and_exits_with_1(tmp_path, examples):
    (tmp_path / "bad.xml").write_text("<html><body>Errore</body></html>")
    result = cli("run", examples, "bad.xml", cwd=tmp_path)
    assert result.returncode == 1
    assert "error: bad.xml: " in result.stderr and "Traceback" not in result.stderr
    assert "rifiuti" in result.stdout and len(result.stdout.splitlines()) == 6
    assert (tmp_path / "titolario-data").is_dir()


@pytest.mark.parametrize(
    "command",
    [["topics"], ["status"], ["show", "laws-1"], ["show", "=odd"], ["show", "run-1"], ["query"], ["enrich"]],
)
def test_each_look_prints_for_people_and_as_json(store, command):
    assert printed(*command, "--store", store).strip()
    assert json.loads(printed(*command, "--json", "--store", store))


def test_cypher_gives_plain_json(store):
    text = "MATCH p = (l:Law {id: $id})-[:HAS_ARTICLE]->() RETURN l, p, date('2091-01-02') AS day"
    [row] = json.loads(printed("cypher", text, "id==odd", "--json", "--store", store))
    assert (row["l"]["id"], row["p"][2]["text"], row["day"]) == ("=odd", "La pesca.", "2091-01-02")


def test_text_stays_text_in_a_spreadsheet_and_on_a_terminal(store):
    text = "MATCH (l:Law {id: '=odd'}) RETURN l.id AS id, l.title AS title, -1 AS n, $x AS x"
    rows = list(csv.reader(io.StringIO(printed("cypher", text, "x=a,\nb", "--csv", "--store", store))))
    assert rows == [["id", "title", "n", "x"], ["'=odd", "'@SUM(1)", "-1", "a,\nb"]]
    assert "\x1b" not in printed("cypher", text, "x=\x1b[2J", "--store", store)


def test_cite_reads_a_file_or_standard_input(tmp_path):
    text = "Si vedano l'art. 112 c.p.c. e l'articolo 3."
    (tmp_path / "a.txt").write_text(text)
    options = ["--json", "--context", "urn:nir:stato:legge:1990-08-07;241"]
    found = json.loads(printed("cite", tmp_path / "a.txt", *options))
    assert found == json.loads(printed("cite", "-", *options, input=text))
    assert [citation["id"].split(";")[1] for citation in found] == ["1443:1~art112", "241~art3"]
    assert all(text[citation["start"] : citation["end"]] == citation["text"] for citation in found)


@pytest.mark.parametrize(
    ("command", "code", "message"),
    [
        (["query", "nothing"], 2, "there is no query"),
        (["query", "laws-by-label", "rifiuti"], 2, "key=value"),
        (["topics", "--json", "--csv"], 2, "not both"),
        (["enrich", "--topics", "-1"], 2, "--topics"),
        (["show", "nessuno"], 1, "has no document"),
        (["cypher", "MATCH ("], 1, "refused a statement"),
    ],
)
def test_exit_codes(store, command, code, message):
    result = cli(*command, "--store", store)
    assert (result.returncode, result.stdout) == (code, "")
    assert message in result.stderr and "Traceback" not in result.stderr


def test_a_server_that_is_down_gets_a_plain_message():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = cli("status", "--store", f"bolt://127.0.0.1:{closed.getsockname()[1]}")
    assert result.returncode == 1 and result.stderr.startswith("error: cannot reach the store")


def test_help_loads_no_heavy_library():
    script = "import sys, titolario.cli; print({'numpy', 'neo4j', 'lxml', 'simplemma'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_a_look_up_loads_no_library_of_data_frames(store):
    result = cli("search", "pesca", "--store", store, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0 and "neo4j" in loaded
    assert not loaded & {"pandas", "pyarrow", "scipy", "simplemma"}
