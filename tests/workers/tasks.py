"""Work that goes wrong on purpose. Workers import it by name."""

import os
import signal
import time
from pathlib import Path

import psutil

from titolario.errors import ModelError
from titolario.workers import still_working


def work(item):
    if isinstance(item, Path):
        if not item.exists():
            item.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return "survived"
    if item == "crash":
        os._exit(3)
    if item == "hang":
        time.sleep(600)
    if item == "refuse":
        raise ModelError("no model")
    for _ in range(6 * (item == "slow")):
        time.sleep(0.4)
        still_working()
    print("a library's chatter about", item)
    return item.upper()


def sign_and_wait(path):
    draft = Path(f"{path}.draft")
    draft.write_text(str(os.getpid()))
    draft.rename(path)
    time.sleep(600)


def ancestors(seconds):
    time.sleep(seconds)
    return [process.pid for process in psutil.Process().parents()]
