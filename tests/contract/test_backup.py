import hashlib
import signal
import subprocess
import sys

import pytest

from tests.invented import invented_acts
from tests.stores import cli, column, dump, wipe, write_rows
from titolario import Graph
from titolario.errors import InputError, StoreError
from titolario.graph import backup_file, copying, schema

EVERY_TYPE = """CREATE (:Nota:Mia {id: 'nota', `a b.c```: 'x', vuota: [], numeri: [1, 2], pesi: [0.1, 1.0],
intero: 1, reale: 1.0, grande: 4611686018427387904, vero: true, testo: '2020-01-01', dati: $data,
giorni: [date('1861-03-17')], ora: localtime('01:02:03'), durata: duration('P1M2DT3S'),
quando: localdatetime('2020-01-02T03:04:05.123456789'), luogo: point({longitude: 12.5, latitude: 41.9})})"""
NAMES = ["a`b", "x`) DETACH DELETE n //", "x\\u0060) DETACH DELETE n //", "è \\ '\"/"]
KILLED = """import os, signal, sys, titolario
def progress(stage, done, total):
    if stage == "Restoring relationships":
        os.kill(os.getpid(), signal.SIGKILL)
titolario.Graph(sys.argv[1], progress=progress).restore(sys.argv[2], replace=True)"""


@pytest.fixture(scope="module")
def other(tmp_path_factory):
    """A second store, always embedded."""
    with Graph(tmp_path_factory.mktemp("other")) as graph:
        graph.ingest()
        yield graph


@pytest.fixture
def file(tmp_path):
    return tmp_path / "graph.backup"


@pytest.fixture
def small(graph, load):
    load({"id": "a", "text": "Si applica la legge 7 agosto 1990, n. 241.", "date": "2020-01-02"})
    return graph


def everything(graph):
    """With the bookkeeping, and with each value's exact type."""
    nodes = graph._open().connection.stream("MATCH (n) RETURN labels(n), properties(n)")
    return sorted(repr((sorted(labels), sorted(values.items()))) for labels, values in nodes), dump(graph)


def test_a_graph_goes_to_another_store_and_back_and_work_goes_on(enriched, other, file, tmp_path):
    graph = enriched
    graph.cypher(EVERY_TYPE, data=bytes(range(256)))
    graph.cypher(
        "MATCH (n:Nota), (l:Law {id: 'waste-1'}) SET l:Letta, l.voto = 7 "
        "CREATE (n)-[:SU {n: 1}]->(l), (n)-[:SU {n: 1}]->(l), (n)-[:SU]->(n), (l)-[:VERSO]->()"
    )
    before = everything(graph)
    written = graph.backup(file)
    assert other.restore(file, replace=True) == written
    assert everything(other) == before
    other.backup(file)
    rows = write_rows(tmp_path / "more.jsonl", *invented_acts(["waste"], 2, start=50))
    graph.ingest(rows)
    graph.enrich()
    had_it_stayed = dump(graph)

    wipe(graph)
    graph.restore(file)
    assert everything(graph) == before
    graph.enrich()
    assert everything(graph) == before
    graph.ingest(rows)
    graph.enrich()
    assert dump(graph) == had_it_stayed
    assert set(schema.ensured(other._open().connection)) >= {"documents", "runs"}


def test_names_stay_text(graph, file):
    summary = {"nodes": 4, "relationships": 4, "labels": [], "types": [], "groups": [], "state": {}}
    summary["state"] = {"id": "store", "format": schema.FORMAT}
    with file.open("wb") as stream:
        writer = backup_file.BackupWriter(stream)
        for name in NAMES:
            writer.add(backup_file.NODES, [name, [name], {name: 1}])
            writer.add(backup_file.RELATIONSHIPS, [name, name, f"{name}!", {name: 2}])
        writer.add(backup_file.RELATIONSHIPS, [NAMES[0], "made while the backup ran", "LATE", {}])
        writer.add(backup_file.SUMMARY, summary)
        writer.finish()
    assert graph.restore(file).relationships == 4
    found = column(graph, "MATCH (n)-[r]->(n) RETURN labels(n) + keys(n) + [type(r)] + keys(r)")
    assert sorted(found) == sorted([name, name, f"{name}!", name] for name in NAMES)


def test_a_store_that_is_not_empty_is_replaced_only_on_request(small, load, file):
    small.backup(file)
    saved = everything(small)
    load({"id": "b", "text": "Un altro atto."})
    grown = everything(small)
    refused = cli("restore", file, "--store", small.location)
    assert refused.returncode == 1 and "not empty" in refused.stderr
    assert everything(small) == grown
    small.restore(file, replace=True)
    assert everything(small) == saved


def test_a_large_restore_that_stops_at_any_step_is_never_taken_for_a_graph(small, file, monkeypatch):
    monkeypatch.setattr(backup_file, "_FRAME_BYTES", 1)
    monkeypatch.setattr(copying, "ONE_TRANSACTION_ROWS", 0)
    small.backup(file)
    saved = everything(small)
    steps = []
    with Graph(small.location, progress=lambda *step: steps.append(step)) as counting:
        counting.restore(file, replace=True)
    assert len(steps) >= 6
    for last in steps:

        def stop(*step, last=last):
            if step == last:
                raise KeyboardInterrupt

        with Graph(small.location, progress=stop) as stopped, pytest.raises(KeyboardInterrupt):
            stopped.restore(file, replace=True)
        for command in (small.status, small.enrich, small.ingest, lambda: small.backup(file)):
            with pytest.raises(StoreError, match="restore that is not finished"):
                command()
        small.restore(file)
        assert everything(small) == saved


def test_a_killed_restore_leaves_a_small_store_as_it_was(small, load, file):
    small.backup(file)
    load({"id": "b", "text": "Un altro atto."})
    saved = everything(small)
    killed = subprocess.run([sys.executable, "-c", KILLED, small.location, file])
    assert killed.returncode == -signal.SIGKILL
    assert small.status()["laws"] == 2 and everything(small) == saved


def test_a_backup_that_stops_leaves_the_earlier_one(small, file):
    def stop(*step):
        raise KeyboardInterrupt

    file.write_text("earlier")
    with Graph(small.location, progress=stop) as stopped, pytest.raises(KeyboardInterrupt):
        stopped.backup(file)
    assert file.read_text() == "earlier" and not list(file.parent.glob(".*"))


def test_a_bad_file_is_refused_before_the_store_is_touched(small, file, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(schema, "FORMAT", schema.FORMAT + 1)
        small.backup(file)
        of_newer_store = file.read_bytes()
        small.cypher("MATCH (s:Titolario) SET s.format = s.format - 1")
    small.backup(file)
    good, saved = file.read_bytes(), everything(small)
    nonsense = b"Titolario backup 1\n\x93\x01"
    for data, cause in [
        (b"", "is not a backup"),
        (b"PK\x03\x04", "is not a backup"),
        (good[:25], "checksum"),
        (good[:-1], "checksum"),
        (good + b"\n", "checksum"),
        (good[:99] + bytes([good[99] ^ 1]) + good[100:], "checksum"),
        (good.replace(b"backup 1", b"backup 2", 1), "upgrade Titolario"),
        (of_newer_store, "upgrade Titolario"),
        (nonsense + hashlib.sha256(nonsense).digest(), "is not a backup"),
    ]:
        file.write_bytes(data)
        with pytest.raises(InputError, match=f"graph.backup: .*{cause}"):
            small.restore(file, replace=True)
    with pytest.raises(InputError, match="absent: no such file"):
        small.restore(file.with_name("absent"))
    assert everything(small) == saved


def test_what_only_neo4j_holds(graph, other, file):
    if "://" not in graph.location:
        pytest.skip("the embedded engine has neither time zones nor these labels")
    graph.cypher(
        "CREATE (:`a~b` {a: datetime('2020-07-02T03:04:05.000000006[Europe/Rome]'), "
        "b: datetime('2020-01-02T03:04:05-03:00'), c: time('01:02:03+02:00'), d: point({x: 1, y: 2, z: 3})})"
    )
    graph.backup(file)
    saved, untouched = everything(graph), everything(other)
    graph.restore(file, replace=True)
    assert everything(graph) == saved
    with pytest.raises(StoreError, match="cannot hold the label 'a~b'"):
        other.restore(file, replace=True)
    assert everything(other) == untouched
