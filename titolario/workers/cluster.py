"""Workers on a Ray cluster, reached through a relay.

Ray's driver takes over its process's signals and logs, and ends it if the cluster goes. So it has its own.
"""

import threading
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from typing import Any

from titolario.errors import WorkerError
from titolario.extras import require
from titolario.workers.local import receive, send, start, stop

_AHEAD = 2  # requests for each worker, so that none waits for the network


class Cluster:
    def __init__(self, address: str, on_gpu: bool) -> None:
        require("ray", "TITOLARIO_RAY_ADDRESS", "ray")
        self._name = f"the Ray cluster at {address}"
        self._relay = start("titolario.workers.relay")
        self._tickets = count()
        self._waiting: dict[int, Future[Any]] | None = {}  # None: the relay has gone
        self._sending, self._booking = threading.Lock(), threading.Lock()
        threading.Thread(target=self._deliver, daemon=True).start()
        try:
            self.size = _AHEAD * self._ask((address, on_gpu), "cannot be reached")
        except BaseException:
            self.close()
            raise

    def exchange(self, request: bytes) -> bytes | None:
        """None if the request took its worker down. Ray itself repeats what a lost node was doing."""
        return self._ask(request, "was lost; run the command again when it is back")

    def close(self) -> None:
        stop(self._relay)

    def _ask(self, request: object, silence: str) -> Any:
        future: Future[Any] = Future()
        with self._booking:
            ticket = next(self._tickets)
            if self._waiting is None:
                future.cancel()
            else:
                self._waiting[ticket] = future
        with self._sending, suppress(OSError, ValueError):
            send(self._relay.stdin, (ticket, request))
        reply = "" if future.cancelled() else future.result()
        if isinstance(reply, str):
            raise WorkerError(f"{self._name} {reply or silence}")
        return reply

    def _deliver(self) -> None:
        assert self._waiting is not None
        with suppress(ValueError):
            while message := receive(self._relay.stdout):
                ticket, reply = message
                self._waiting.pop(ticket).set_result(reply)
        with self._booking:
            unanswered, self._waiting = self._waiting, None
        for future in unanswered.values():
            future.set_result("")
