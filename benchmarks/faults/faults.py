"""What can go wrong. Each is a context that strikes on entry, and puts the machine right at its end."""

import http.server
import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil

from benchmarks.faults.site import JOBS, Site
from tests.stores import COMMAND, servers


class TooLateError(Exception):
    """What was to be struck had ended."""


@dataclass(frozen=True)
class Fault:
    strike: Callable[[Site, subprocess.Popen], AbstractContextManager]
    jobs: tuple[str, ...] = tuple(JOBS)
    engine: str | None = None
    paused: bool = False  # whether the command stands still meanwhile
    at_imports: bool = False
    may_fail: bool = True


def session_of(command: subprocess.Popen) -> list[psutil.Process]:
    """The command and its workers, even once they have lost their parent."""
    found = []
    for pid in psutil.pids():
        with suppress(OSError, psutil.Error):
            if os.getsid(pid) == command.pid and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                found.append(psutil.Process(pid))
    return found


@contextmanager
def _signal(send: Callable[[int, int], None], number: int, site: Site, command: subprocess.Popen) -> Iterator:
    send(command.pid, number)
    yield


@contextmanager
def _kill_store(site: Site, command: subprocess.Popen) -> Iterator[None]:
    if not (running := servers(Path(site.graph.location))):
        raise TooLateError
    running[0].kill()
    yield


@contextmanager
def _kill_worker(site: Site, command: subprocess.Popen) -> Iterator[None]:
    """The first that is seen from now on."""
    killed = []

    def hunt() -> None:
        while not killed and command.poll() is None:
            time.sleep(0.1)
            for worker in [own for own in session_of(command) if own.pid != command.pid][:1]:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
                    killed.append(worker)

    hunter = threading.Thread(target=hunt)
    hunter.start()
    yield
    hunter.join()
    if not killed:
        raise TooLateError


@contextmanager
def _restart(number: int, site: Site, command: subprocess.Popen) -> Iterator[None]:
    assert site.server
    site.server.stop(number)
    site.server.start()
    yield
    site.graph.close()


@contextmanager
def _filled(folder: Path) -> Iterator[None]:
    assert folder.is_mount()
    with suppress(OSError), (folder / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(1 << 20))
    try:
        yield
    finally:
        (folder / "filler").unlink()


@contextmanager
def _fill_store(site: Site, command: subprocess.Popen) -> Iterator[None]:
    with _filled(site.inputs.with_name("store")):
        yield
    if site.server:  # Neo4j stops writing until it is restarted
        site.server.stop()
        site.server.start()
        site.graph.close()


@contextmanager
def _second_enrich(site: Site, command: subprocess.Popen) -> Iterator[None]:
    second = [*COMMAND, "enrich", "--store", site.graph.location]
    with subprocess.Popen(second, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as rival:
        any(line.startswith("Waiting") for line in rival.stderr)
        yield
        said = rival.stderr.read()
    assert rival.returncode == 0, f"the second enrich failed: {said}"


@contextmanager
def broken_hub(status: int) -> Iterator[str]:
    """The address of a model hub that gives nothing."""

    class Refusing(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_error(status)

        do_HEAD = do_GET

        def log_message(self, *arguments: object) -> None:
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{hub.server_port}"
        hub.shutdown()


_WRITERS = ("ingest", "enrich", "staged enrich", "restore", "large restore", "forget")
_CTRL_C = partial(_signal, os.killpg, signal.SIGINT)  # a terminal signals the whole group
FAULTS = {
    "kill -9": Fault(partial(_signal, os.kill, signal.SIGKILL)),
    "kill -9 the store": Fault(_kill_store, engine="embedded"),
    "kill -9 a worker": Fault(_kill_worker, ("ingest",), may_fail=False),
    "Ctrl-C": Fault(_CTRL_C),
    "Ctrl-C at start-up": Fault(_CTRL_C, at_imports=True),
    "SIGTERM": Fault(partial(_signal, os.kill, signal.SIGTERM)),
    "Neo4j restarted": Fault(partial(_restart, signal.SIGTERM), _WRITERS, "neo4j", paused=True),
    "Neo4j killed": Fault(partial(_restart, signal.SIGKILL), engine="neo4j"),
    "store's disk full": Fault(_fill_store, _WRITERS, paused=True),
    "output's disk full": Fault(
        lambda site, command: _filled(site.outputs), ("export", "folder export", "backup"), paused=True
    ),
    "second enrich": Fault(_second_enrich, ("enrich", "staged enrich"), paused=True, may_fail=False),
}
