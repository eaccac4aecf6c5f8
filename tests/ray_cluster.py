"""A real Ray cluster of two nodes on loopback, which lasts as long as the process that asked for it."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest


@contextmanager
def ray_cluster():
    """Sets the variables that lead Titolario to it. Yields its folder, and each node's raylet process id."""
    # A short path, because Ray's sockets are made in it.
    with tempfile.TemporaryDirectory(prefix="ray") as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # on any system, this keeps Ray on loopback
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_AUTH_MODE", "token")
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
        # Without this file, Ray asks the clouds' metadata services where it runs, even with statistics off.
        Path(folder, "ray_bootstrap_config.yaml").write_text("{}")
        home = {"HOME": folder, "HF_HOME": os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface"))}
        with subprocess.Popen(
            [sys.executable, "-m", __name__, folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | home,
            cwd=Path(__file__).parent.parent,
        ) as keeper:
            address, raylets = json.loads(keeper.stdout.readline())
            patch.setenv("TITOLARIO_RAY_ADDRESS", address)
            yield Path(folder), raylets


def keep(folder):
    from ray.cluster_utils import Cluster

    cluster = Cluster()
    nodes = [
        cluster.add_node(temp_dir=folder, include_dashboard=False, no_monitor=True),
        cluster.add_node(),
    ]
    raylets = [node.all_processes["raylet"][0].process.pid for node in nodes]
    print(json.dumps([cluster.address, raylets]), flush=True)
    sys.stdin.read()
    cluster.shutdown()


if __name__ == "__main__":
    keep(sys.argv[1])
