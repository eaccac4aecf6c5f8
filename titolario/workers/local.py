"""Workers as plain child processes on pipes.

Unlike those of `multiprocessing` they need no `__main__` guard in the caller's script, inherit no lock or
socket, and end when their parent dies. What they print is dropped, because a library could quote a judgment.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, NoReturn

from titolario.processes import child_python

_patience: float | None = None  # set in a worker


def processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def still_working() -> None:
    """Tell the watchdog that this worker has made progress."""
    if _patience:
        faulthandler.dump_traceback_later(_patience, exit=True)


def send(pipe: IO[bytes] | None, message: object) -> None:
    assert pipe
    pickle.dump(message, pipe)
    pipe.flush()


def receive(pipe: IO[bytes] | None) -> Any:
    """None once the other end has gone."""
    assert pipe
    with suppress(EOFError, pickle.UnpicklingError):
        return pickle.load(pipe)


def start(module: str) -> "subprocess.Popen[bytes]":
    return child_python(module, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(BrokenPipeError), process:
        pass


class Processes:
    """One worker for each thread that asks, started when it first does."""

    def __init__(self, most: int | None = None) -> None:
        self.size = min(most or processors(), processors())
        self._workers: dict[int, subprocess.Popen[bytes]] = {}
        self._starting = threading.Lock()
        self._closed = False

    def exchange(self, request: bytes) -> bytes | None:
        """None if the worker died."""
        thread, reply = threading.get_ident(), None
        with self._starting:
            if self._closed:
                raise CancelledError
            worker = self._workers[thread] = self._workers.get(thread) or start("titolario.workers")
        with suppress(OSError, ValueError):  # the pipe is broken, or closed
            send(worker.stdin, request)
            reply = receive(worker.stdout)
        if reply is None:
            with self._starting:
                stop(self._workers.pop(thread))
        return reply

    def close(self) -> None:
        with self._starting:
            self._closed = True
            for worker in self._workers.values():
                stop(worker)


def own_replies() -> IO[bytes]:
    """A child's pipe to its parent, out of the reach of a library that prints. Ctrl-C is the parent's."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return replies


def listen(take: Callable[[Any], object]) -> NoReturn:
    """Pass on each of the parent's messages. When the parent goes, end at once, even in mid-task."""
    while (message := receive(sys.stdin.buffer)) is not None:
        take(message)
    os._exit(0)


def serve() -> None:
    replies = own_replies()

    def reply(request: bytes) -> None:
        try:
            send(replies, _answer(request))
        except BaseException:
            os._exit(1)

    working = ThreadPoolExecutor(1)
    listen(lambda request: working.submit(reply, request))


def _answer(request: bytes) -> bytes:
    global _patience
    results: Any = []
    try:
        work, batch, _patience = pickle.loads(request)
        for item in batch:
            still_working()
            results.append(work(item))
    except Exception as error:
        results = error
    faulthandler.cancel_dump_traceback_later()
    return pickle.dumps(results)
