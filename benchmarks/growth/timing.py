"""Telling linear work from worse, by its CPU time on a text and on one ten times as long."""

import math
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

from titolario.errors import TitolarioError

WORST_RATIO = 25  # linear work gives 10, quadratic work 100
Work = Callable[[str], object]


class _OverdueError(BaseException):
    """No handler of bad input may take it for one of its own."""


def _interrupt(_number: int, _frame: FrameType | None) -> None:
    raise _OverdueError


def seconds(work: Work, text: str, limit: float) -> float:
    """The CPU time that the work takes, or infinity if it is cut short at `limit`. A refusal is an answer."""
    signal.signal(signal.SIGPROF, _interrupt)
    start = time.thread_time()
    try:
        signal.setitimer(signal.ITIMER_PROF, limit)
        with suppress(TitolarioError):
            work(text)
    except _OverdueError:
        return math.inf  # the timer counts in ticks, and on a busy machine it rings early
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return time.thread_time() - start


def outgrows(work: Work, text_of: Callable[[int], str], size: int, negligible: float) -> bool:
    """Whether ten times the size costs over `WORST_RATIO` times as much, twice running."""
    for _ in range(2):
        small = seconds(work, text_of(size), 2)
        if small >= 2:
            return True
        allowed = max(small * WORST_RATIO, negligible)
        if seconds(work, text_of(size * 10), allowed * 1.5 + 0.02) < allowed:
            return False
    return True
