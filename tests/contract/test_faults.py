"""A few of the trials of `benchmarks.faults`, and proof that its checks can fail."""

import random
import subprocess
from collections import Counter

import pytest

from benchmarks.faults.faults import FAULTS, session_of
from benchmarks.faults.site import JOBS, Site, small_disk
from benchmarks.faults.trial import Ending, problems, reference, trial
from tests.stores import column, wipe
from titolario import Graph
from titolario.errors import StoreError


@pytest.fixture(scope="module")
def site(open_store, tmp_path_factory):
    wipe(open_store)
    folder = tmp_path_factory.mktemp("faults")
    with small_disk(folder / "outputs", 8):
        yield Site(open_store, folder)


@pytest.mark.parametrize(
    ("fault", "job", "code"),
    [
        ("kill -9", "ingest", -9),
        ("kill -9", "staged enrich", -9),
        ("kill -9", "restore", -9),
        ("Ctrl-C", "folder export", 130),
        ("Ctrl-C at start-up", "folder export", 130),
        ("SIGTERM", "restore", 143),
        ("output's disk full", "folder export", 1),
        ("second enrich", "staged enrich", 0),
    ],
)
def test_a_fault_leaves_a_whole_run_and_a_rerun_ends_the_same(site, fault, job, code):
    if "disk" in fault and not site.outputs.is_mount():
        pytest.skip("mounting a small disk is not allowed here")
    ending, found = trial(site, JOBS[job], FAULTS[fault], random.Random(1))
    assert (ending.code, found) == (code, [])


def test_each_check_can_fail(site):
    job = JOBS["folder export"]
    reference(site, job)
    site.reset(job)
    (site.outputs / ".litter").touch()
    site.graph.cypher("MATCH ()-[r:HAS_TOPIC]->() WITH r LIMIT 1 DELETE r")
    site.graph.cypher("CREATE (:Run {id: 'second'}), (:Law {id: 'not indexed', stub: false})")
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True) as left:
        ending = Ending(1, ["Traceback", "KeyError"], Counter(), session_of(left))
    found = " ".join(problems(site, job, ending))
    for words in ("no plain", "orphan", "litter", "one run", "neither", "disagree", "not the same graph"):
        assert words in found


def test_a_job_that_loses_its_lock_writes_no_more(graph):
    if "://" not in graph.location:
        pytest.skip("the embedded store's lock is a file's, and ends only with its process")
    with pytest.raises(StoreError, match="dropped this job's lock"), graph._open().writing() as connection:
        connection.run_alone(
            "SHOW TRANSACTIONS YIELD transactionId AS id, activeLockCount, currentQuery "
            "WHERE activeLockCount > 0 AND NOT currentQuery STARTS WITH 'SHOW' "
            "TERMINATE TRANSACTIONS id YIELD message RETURN message"
        )
        with connection.transaction() as transaction:
            transaction.run("CREATE (:Late)")
    assert column(graph, "MATCH (n:Late) RETURN n") == []


def test_an_embedded_store_survives_a_full_disk_and_a_kill(tmp_path):
    with small_disk(tmp_path / "store", 100) as mounted, Graph(tmp_path / "store") as graph:
        site, job = Site(graph, tmp_path), JOBS["enrich"]
        ending, found = trial(site, job, FAULTS["kill -9 the store"], random.Random(1))
        assert found == []
        if not mounted:
            pytest.skip("mounting a small disk is not allowed here")
        ending, found = trial(site, job, FAULTS["store's disk full"], random.Random(1))
        assert found == [] and "is full: make room" in ending.said[0]
