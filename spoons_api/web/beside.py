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


@cache
def _thread() -> ThreadPool:
    sys.setswitchinterval(SWITCH_SECONDS)
    return ThreadPool(1)


def beside_the_loop(work: Callable[[], T]) -> tuple[T, float]:
    """Its result, and the seconds that it took. Only the calling greenlet waits."""

    def timed() -> tuple[T, float]:
        began = time.thread_time()
        return work(), time.thread_time() - began

    return _thread().apply(timed)
