"""A process that makes the calls on a Graph that come pickled on its input, and reports in JSON lines."""

import os
import pickle
import sys
import threading
from contextlib import suppress
from typing import Any

from titolario.errors import TitolarioError
from titolario.export.cells import to_json
from titolario.graph.driver_imports import without_data_frames
from titolario.interface import Graph

_NICENESS = 10


def work() -> None:
    without_data_frames()
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library that prints must not corrupt the reports

    def report(**news: Any) -> None:
        reports.write(f"{to_json(news)}\n".encode(errors="replace"))
        reports.flush()

    def progress(stage: str, done: int, total: int | None) -> None:
        report(stage=stage, done=done, total=total)

    with suppress(AttributeError, OSError):
        os.nice(_NICENESS)
    location, calls = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    result = {}
    try:
        with Graph(location, progress=progress) as graph:
            for name, call in calls.items():
                result[name] = call(graph)
        report(state="done", result=result, stage=None, done=0, total=None)
    except Exception as error:
        # Another library's message could quote a judgment, so only the error's name is passed on.
        cause = str(error) if isinstance(error, TitolarioError) else f"unexpected {type(error).__name__}"
        report(state="failed", result=result, error=cause)


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    work()
