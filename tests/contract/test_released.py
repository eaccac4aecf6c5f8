"""A store and a backup that the first release wrote."""

import json
import tarfile

from tests.invented import invented_acts
from tests.released.make import HERE, JUDGMENT, contents
from tests.stores import column, write_rows
from titolario import Graph


def assert_whole_and_working(graph, tmp_path):
    assert contents(graph) == json.loads((HERE / "format-1.json").read_text())
    assert graph.enrich().run is None
    report = graph.run(write_rows(tmp_path / "more.jsonl", *invented_acts(["waste"], 1)))
    assert report.enrich.corpora["laws"]["action"] == "placed 1"
    assert "waste-0" in [hit["id"] for hit in graph.search("rifiuti", limit=100)["hits"]]
    assert "Il mio argomento" in [topic["name"] for topic in report.topics]
    assert column(graph, "MATCH (:Nota)-[:SU]->(j) RETURN j.id") == [JUDGMENT["id"]]


def test_its_backup_is_restored_whole(graph, tmp_path):
    graph.restore(HERE / "format-1.backup")
    assert_whole_and_working(graph, tmp_path)


def test_its_embedded_store_opens_whole(tmp_path):
    with tarfile.open(HERE / "format-1.tar.xz") as archive:
        archive.extractall(tmp_path / "store", filter="data")
    with Graph(tmp_path / "store") as graph:
        assert_whole_and_working(graph, tmp_path)
