"""On a real Ray cluster of two nodes. The last test leaves it with one."""

import os
import random
import shutil
import socket
from pathlib import Path

import numpy as np
import psutil
import pytest

import titolario
from benchmarks.judgments.printing import Style, print_judgment, scan
from tests.contract.test_judgments import PLANTED, blocks, plain
from tests.invented import invented_acts
from tests.models import word_averaging_encoder
from tests.ray_cluster import ray_cluster
from tests.stores import cli, dump, wipe, write_rows
from tests.workers.tasks import ancestors, work
from titolario import Graph
from titolario.enrich import topic_model
from titolario.enrich.recipes import encoders
from titolario.errors import WorkerError
from titolario.jobs import reading
from titolario.workers import spread

pytest.importorskip("ray")
ADDRESS = "TITOLARIO_RAY_ADDRESS"


@pytest.fixture(scope="module")
def cluster():
    with ray_cluster() as started:
        yield started


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    printed, _ = print_judgment(blocks(1, PLANTED[0]), Style())
    (folder / "scan.pdf").write_bytes(scan(printed, random.Random(0)))
    for number in range(2, 6):
        printed, _ = print_judgment(blocks(number, PLANTED[1]), Style())
        (folder / f"{number}.pdf").write_bytes(printed)
    (folder / "text.txt").write_text(plain(6, PLANTED[2]), encoding="utf-8")
    write_rows(folder / "laws.jsonl", *invented_acts(["waste", "school", "fishing"], 15))
    return folder


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("store")


@pytest.fixture(scope="module")
def graph(store):
    with Graph(store) as opened:
        yield opened


@pytest.fixture(scope="module")
def made_locally(graph, inputs):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(ADDRESS, raising=False)
        graph.run(inputs)
    return dump(graph)


def readers(raylet):
    family = psutil.Process(raylet).children(recursive=True)
    return [process for process in family if process.cmdline()[-1:] == ["titolario.workers"]]


def test_both_nodes_work_and_a_bad_item_costs_only_itself(cluster):
    lines = list(spread(ancestors, [[0.3]] * 12))
    assert {raylet for line in lines for raylet in cluster.raylets if raylet in line} == set(cluster.raylets)
    assert list(spread(work, [["a", "crash", "b"]], str)) == ["A", "crash", "B"]


def test_the_graph_is_that_of_a_local_run_and_ray_keeps_no_name(
    cluster, graph, inputs, made_locally, monkeypatch
):
    asked = []
    monkeypatch.setattr(topic_model, "_BLOCK_TOKENS", 500)
    monkeypatch.setattr(topic_model, "spread", lambda *own, **more: asked.append(1) or spread(*own, **more))
    wipe(graph)
    assert not graph.run(inputs).ingest.failures
    assert asked
    assert dump(graph) == made_locally
    kept = b"".join(file.read_bytes() for file in cluster.folder.rglob("*") if file.is_file()).lower()
    assert b"raylet" in kept
    assert not [person for person in PLANTED if person[0].lower().encode() in kept]


def test_an_encoder_gives_the_same_vectors_there(cluster, tmp_path, monkeypatch):
    encoder = encoders.LocalEncoder(word_averaging_encoder(tmp_path / "encoder"))
    texts = [row["text"] for row in invented_acts(["waste", "school"], 10)]
    here = encoder(texts)
    monkeypatch.setattr(encoders, "_SHARE", 8)
    monkeypatch.setattr(encoder, "encode", None)  # only the nodes' copies can work
    np.testing.assert_allclose(encoder(texts), here, atol=1e-6)


def test_nodes_with_another_titolario_are_refused(cluster, tmp_path, monkeypatch):
    shutil.copytree(Path(titolario.__file__).parent, tmp_path / "titolario")
    (tmp_path / "titolario" / "newer.py").write_text("RULE = 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(WorkerError, match="differs from this one"):
        list(spread(work, [["a"]]))


def test_a_cluster_that_is_not_there_gets_a_plain_message(inputs):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        done = cli("anonymise", inputs / "text.txt", env=os.environ | {ADDRESS: address})
    assert done.returncode == 1
    assert f"the Ray cluster at {address} cannot be reached" in done.stderr
    assert "Traceback" not in done.stderr


def test_killing_a_reader_a_ray_worker_and_a_node_loses_and_repeats_nothing(
    cluster, graph, store, inputs, made_locally, monkeypatch
):
    monkeypatch.setattr(reading, "_BATCH_BYTES", 1)  # so that work is under way at each kill
    head, other = cluster.raylets
    victims = {
        1: lambda: (readers(head) + readers(other))[0],
        8: lambda: (readers(head) + readers(other))[0].parent(),
        28: lambda: psutil.Process(other),
    }

    def kill_in_turn(stage, done, total):
        if done in victims:
            victims.pop(done)().kill()

    wipe(graph)
    with Graph(store, progress=kill_in_turn) as watched:
        assert not watched.ingest(inputs).failures
    assert not victims
    graph.enrich()
    assert dump(graph) == made_locally
