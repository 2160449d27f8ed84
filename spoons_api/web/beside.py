"""A thread for a library's long work, which cannot be cut into slices."""

import sys
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from gevent.threadpool import ThreadPool

T = TypeVar("T")

SWITCH_SECONDS = 0.0002
"""The loop waits this long for the interpreter after each system call. Python's own 5 ms would add up to a stall."""
_seconds_collected = 0.0


def processor_seconds() -> float:
    """The loop's own, and the thread's. Those count at the moment that the greenlet which asked gets its result."""
    return time.thread_time() + _seconds_collected


@cache
def _thread() -> ThreadPool:
    sys.setswitchinterval(SWITCH_SECONDS)
    return ThreadPool(1)


def beside_the_loop(work: Callable[[], T]) -> T:
    """Only the calling greenlet waits."""
    global _seconds_collected

    def timed() -> tuple[T, float]:
        began = time.thread_time()
        return work(), time.thread_time() - began

    result, seconds = _thread().apply(timed)
    _seconds_collected += seconds
    return result
