"""A real Ray cluster of two nodes on loopback, which lasts as long as the process that asked for it."""

import json
import secrets
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest


@contextmanager
def ray_cluster():
    """Sets the variables that lead Titolario to it. Yields its folder, and each node's raylet process id."""
    # A short path, because Ray's sockets are made in it.
    with tempfile.TemporaryDirectory(prefix="ray") as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # on any system, this keeps Ray on loopback
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_AUTH_MODE", "token")
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
        with subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parent.parent,
        ) as keeper:
            address, raylets = json.loads(keeper.stdout.readline())
            patch.setenv("TITOLARIO_RAY_ADDRESS", address)
            yield SimpleNamespace(folder=Path(folder), raylets=raylets)


def keep():
    from ray.cluster_utils import Cluster

    cluster = Cluster()
    # Even with statistics off, that server calls Ray's makers and the clouds' metadata services.
    with mock.patch("ray._private.node.Node.start_api_server"):
        nodes = [cluster.add_node(include_dashboard=False, no_monitor=True), cluster.add_node()]
    raylets = [node.all_processes["raylet"][0].process.pid for node in nodes]
    print(json.dumps([cluster.address, raylets]), flush=True)
    sys.stdin.read()
    cluster.shutdown()


if __name__ == "__main__":
    keep()
