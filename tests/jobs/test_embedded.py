import shutil
import socket
import stat
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.stores import COMMAND, cli, column, servers
from titolario import Graph
from titolario.errors import StoreError

HOLD = "import sys, titolario; g = titolario.Graph(sys.argv[1]); g.ingest(); print(flush=True); input()"


def holder(folder):
    process = subprocess.Popen(
        [sys.executable, "-c", HOLD, folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    process.stdout.readline()
    return process


def test_the_server_outlives_its_starter_and_ends_with_the_last_command(tmp_path):
    with holder(tmp_path) as first, Graph(tmp_path) as second:
        assert second.status()["laws"] == 0
        first.kill()
        first.wait()
        second.cypher("CREATE (:Note {text: 'after'})")
        [server] = servers(tmp_path)
    server.wait(10)
    with Graph(tmp_path) as graph:
        assert column(graph, "MATCH (n:Note) RETURN n.text") == ["after"]


def test_a_killed_command_leaves_no_server(tmp_path):
    with holder(tmp_path) as only:
        [server] = servers(tmp_path)
        only.kill()
    assert not psutil.wait_procs([server], 60)[1] or server.status() == psutil.STATUS_ZOMBIE


def test_a_killed_server_is_replaced_loses_nothing_and_the_folder_can_move(tmp_path, examples):
    folder = tmp_path / "città 1"
    with Graph(folder) as graph:
        topics = graph.run(examples).topics
        revision = graph.revision()
        [server] = servers(folder)
        server.kill()
        server.wait()
        assert graph.topics() == topics and graph.revision() != revision
    shutil.move(folder, tmp_path / "moved")
    with Graph(tmp_path / "moved") as graph:
        assert graph.topics() == topics


def test_work_that_another_command_overtakes_is_done_again(tmp_path):
    with Graph(tmp_path) as graph:
        graph.ingest()
        graph.cypher("CREATE (:Counter {n: 0})")
        rivals = ["MATCH (c:Counter) SET c.n = c.n + 10"]

        def add_one(transaction):
            transaction.run("MATCH (c:Counter) SET c.n = c.n + 1")
            if rivals:
                graph.cypher(rivals.pop())

        graph._read(add_one)
        assert column(graph, "MATCH (c:Counter) RETURN c.n") == [11]


def test_the_server_is_private(tmp_path):
    folder = tmp_path / "store"
    (tmp_path / "own.csv").write_text("secret\n")
    with Graph(folder) as graph:
        graph.ingest()
        listening = [c.laddr for c in servers(folder)[0].net_connections() if c.status == psutil.CONN_LISTEN]
        assert listening and all(address.ip.endswith("127.0.0.1") for address in listening)
        assert stat.S_IMODE((folder / "titolario-store/password").stat().st_mode) == 0o600
        with pytest.raises(StoreError):
            graph.cypher(f"LOAD CSV FROM '{(tmp_path / 'own.csv').as_uri()}' AS line RETURN line")
        with socket.create_connection(
            ("127.0.0.1", int((folder / "titolario-store/server.port").read_text()))
        ) as stranger:
            stranger.sendall(b"0" * 64)
            assert stranger.recv(16) == b""


def test_a_server_whose_starter_dies_before_its_lease_stops(tmp_path):
    folder = tmp_path / "titolario-store"
    folder.mkdir()
    command = [sys.executable, "-m", "titolario.graph.embedded_server", folder, "1g"]
    ended = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    assert ended.returncode == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="the system has no device that is always full")
def test_output_to_a_full_disk_gets_a_plain_message():
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run([*COMMAND, "query"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr) == (
        1,
        "error: cannot write the output: No space left on device\n",
    )


def test_looking_makes_no_store(tmp_path):
    result = cli("topics", "--store", tmp_path / "absent")
    assert (result.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "there is no store" in result.stderr


def test_a_store_inside_the_folder_of_documents_is_not_read_as_documents(tmp_path, examples):
    shutil.copy(examples / "appalti-subappalto.txt", tmp_path)
    result = cli("ingest", ".", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "Documents: 1 added.\n")
