"""Ray's driver. Each request becomes a task, which hands it to an ordinary worker on its node.

A reply is what that worker gave, or, as text, what is wrong with the cluster.
"""

import faulthandler
import hashlib
import socket
import threading
from concurrent.futures import Future
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import ray
from ray.exceptions import RayError, RayTaskError

import titolario
from titolario.workers.local import Processes, listen, own_replies, send

_CONNECTING_SECONDS = 30  # Ray itself keeps trying for minutes
_RETRIES = 8  # of a task whose node or Ray process died; an input cannot cause that
_NOT_INSTALLED = "has a node whose Titolario is missing, or differs from this one: install the same on all"

_node = Processes()


@cache
def edition() -> str:
    """Tells two copies of the package apart, since other rules would anonymise differently."""
    digest = hashlib.sha256()
    for file in sorted(Path(titolario.__file__).parent.rglob("*")):
        if file.suffix in (".py", ".txt", ".onnx"):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def on_node(wanted_edition: str, request: bytes) -> bytes | str | None:
    return _node.exchange(request) if wanted_edition == edition() else _NOT_INSTALLED


class Relay:
    def __init__(self) -> None:
        self._replies, self._sending = own_replies(), threading.Lock()
        self._task: Any = None

    def take(self, message: tuple[int, Any]) -> None:
        ticket, request = message
        if self._task is None:
            self._reply(ticket, self._connect(*request))
        else:
            self._task.remote(edition(), request).future().add_done_callback(partial(self._done, ticket))

    def _connect(self, address: str, on_gpu: bool) -> int | str:
        """The number of workers."""
        faulthandler.dump_traceback_later(_CONNECTING_SECONDS, exit=True)
        try:
            if (place := urlsplit(f"//{address.removeprefix('ray://')}")).port:
                socket.create_connection((place.hostname, place.port)).close()  # fails sooner than Ray
            ray.init(address, log_to_driver=False)
            resources = ray.cluster_resources()
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
            return f"cannot be reached ({cause})"
        faulthandler.cancel_dump_traceback_later()
        gpus = int(resources.get("GPU", 0)) if on_gpu else 0
        # With no limit on calls, a node keeps its models loaded between tasks.
        self._task = ray.remote(num_gpus=min(gpus, 1), max_retries=_RETRIES, max_calls=0)(on_node)
        return gpus or int(resources.get("CPU", 0)) or "has no node with a processor to work on"

    def _done(self, ticket: int, future: "Future[bytes | str | None]") -> None:
        try:
            self._reply(ticket, future.result())
        except RayTaskError:
            self._reply(ticket, _NOT_INSTALLED)
        except RayError as error:
            self._reply(ticket, f"could not finish a task ({type(error).__name__})")

    def _reply(self, ticket: int, reply: object) -> None:
        with self._sending:
            send(self._replies, (ticket, reply))


if __name__ == "__main__":
    from titolario.workers import relay  # so that nodes find the task by its module's name

    listen(relay.Relay().take)
