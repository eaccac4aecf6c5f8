"""Holds the originals that are under review, in memory and for a limited time."""

import secrets
import threading
from collections.abc import Callable

from titolario.errors import ConflictError, NotFoundError
from titolario.jobs.reviewing import Review

MOST_OPEN = 12
IDLE_SECONDS = 30 * 60


class OpenReviews:
    """The reviews under way in a server. One that is left alone ends by itself."""

    def __init__(self, idle_seconds: float = IDLE_SECONDS) -> None:
        self._idle_seconds = idle_seconds
        self._places = threading.Semaphore(MOST_OPEN)
        self._lock = threading.RLock()
        self._open: dict[str, tuple[Review, threading.Timer]] = {}

    def start(self, read: Callable[[], Review]) -> str:
        if not self._places.acquire(blocking=False):
            raise ConflictError(
                f"{MOST_OPEN} reviews are open already: end one, or wait until it ends by itself"
            )
        try:
            review = read()
        except BaseException:
            self._places.release()
            raise
        self._hold(identifier := secrets.token_urlsafe(18), review)
        return identifier

    def get(self, identifier: str, revised: Review | None = None) -> Review:
        """The review, which gains time; from now on, the `revised` one if that is given."""
        with self._lock:
            if identifier not in self._open:
                raise NotFoundError("this review has ended, and its original is gone")
            review, timer = self._open[identifier]
            timer.cancel()
            self._hold(identifier, revised or review)
            return revised or review

    def end(self, identifier: str) -> None:
        with self._lock:
            if identifier in self._open:
                self._open.pop(identifier)[1].cancel()
                self._places.release()

    def _hold(self, identifier: str, review: Review) -> None:
        timer = threading.Timer(self._idle_seconds, self.end, [identifier])
        timer.daemon = True
        self._open[identifier] = review, timer
        timer.start()
