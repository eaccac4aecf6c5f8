"""Running a function over many items in other processes, here or on a Ray cluster."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

from titolario.errors import WorkerError
from titolario.workers.cluster import Cluster
from titolario.workers.local import Processes, processors, still_working

__all__ = ["PATIENCE_SECONDS", "cluster_address", "processors", "spread", "still_working"]

T = TypeVar("T")
R = TypeVar("R")

PATIENCE_SECONDS = 300  # for one page, one act or one block of texts
_QUEUED = 4  # batches for each worker: one slow batch must not idle the others


def cluster_address() -> str:
    return os.environ.get("TITOLARIO_RAY_ADDRESS", "").strip()


def _give_up(item: T) -> R:  # type: ignore[type-var]
    raise WorkerError("a worker process ended twice at the same task: it may have run out of memory")


def spread(
    work: Callable[[T], R],
    batches: Iterable[list[T]],
    lost: Callable[[T], R] = _give_up,
    *,
    most_processes: int | None = None,
    on_gpu: bool = False,
    patience: float = PATIENCE_SECONDS,
) -> Iterator[R]:
    """Results in the order of the items.

    A batch whose worker dies, or makes no progress for `patience` seconds, is tried again item by item.
    `lost` stands in for an item that takes a second worker down.
    """
    address = cluster_address()
    crew = Cluster(address, on_gpu) if address else Processes(most_processes)

    def attempt(batch: list[T]) -> list[R] | None:
        reply = crew.exchange(pickle.dumps((work, batch, patience)))
        results = None if reply is None else pickle.loads(reply)
        if isinstance(results, Exception):
            raise results
        return results

    def finish(batch: list[T]) -> list[R]:
        return attempt(batch) or [result for item in batch for result in attempt([item]) or [lost(item)]]

    # The crew closes first, which ends every exchange that a thread is waiting for.
    with ThreadPoolExecutor(crew.size) as threads, closing(crew):
        pending: deque[Future[list[R]]] = deque()
        for batch in batches:
            pending.append(threads.submit(finish, batch))
            if len(pending) > _QUEUED * crew.size:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
