"""The queue through which every write reaches the file, so that the loop never waits for the disk.

One greenlet works through the queue. It runs all the waiting changes in one transaction, on the loop, where they
touch only SQLite's cache. The commit, which writes and syncs, runs in a thread. Changes that are submitted
meanwhile share the next commit, so a slow disk delays acknowledgements and nothing else.

Upkeep submits tasks instead. A task has the file to itself, and runs wholly in the thread. It never runs ahead of a
change that was submitted before it, so a table that has just been renewed cannot be freed as expired.
"""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, TypeVar, cast

import gevent
from gevent.event import AsyncResult
from gevent.threadpool import ThreadPool

from ..base import StoreError
from .database import Connection, Database, DiskFull

T = TypeVar("T")

PROBE_EVERY_SECONDS = 0.1

_Change = tuple[Callable[[Connection], Any], "AsyncResult[Any]"]
_Task = tuple[Callable[[], Any], "AsyncResult[Any]"]


def _outcome(work: Callable[[], T]) -> T | Exception:
    """Returns an exception in place of raising it. A pool would print its traceback."""
    try:
        return work()
    except Exception as error:
        return error


def result_of(pending: "AsyncResult[T | Exception]") -> T:
    """Waits for the work, and returns its result or raises its exception."""
    outcome = cast("T | Exception", pending.get())
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


class Writer:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._changes: list[_Change] = []
        self._tasks: deque[_Task] = deque()
        self._runner: gevent.Greenlet[[], None] | None = None
        self._probed_at = 0.0

    @cached_property
    def _threads(self) -> ThreadPool:
        """Makes two threads, for the queue and for `in_thread`. The hub's pool can be full of DNS look-ups."""
        return ThreadPool(2)

    @property
    def is_idle(self) -> bool:
        return self._runner is None

    def submit(self, change: Callable[[Connection], T]) -> "AsyncResult[T | Exception]":
        """Queues a change for the next commit. It may be run again if a transaction fails, so it must tell nobody."""
        outcome: AsyncResult[T | Exception] = AsyncResult()
        self._changes.append((change, outcome))
        self._start()
        return outcome

    def write(self, change: Callable[[Connection], T]) -> T:
        """Submits a change, and returns its result once it is committed."""
        return result_of(self.submit(change))

    def run_alone(self, task: Callable[[], T]) -> T:
        """Runs a task in the thread, between two commits, and returns its result."""
        outcome: AsyncResult[T | Exception] = AsyncResult()
        self._tasks.append((task, outcome))
        self._start()
        return result_of(outcome)

    def in_thread(self, work: Callable[[], T]) -> T:
        """Runs work in a thread at once, whatever the queue is doing."""
        return result_of(cast("AsyncResult[T | Exception]", self._threads.spawn(_outcome, work)))

    def check(self) -> None:
        """Raises StoreError unless the file takes writes."""
        if self._db.fault:
            self.write(lambda _: None)

    def _start(self) -> None:
        if self._runner is None:
            self._runner = gevent.spawn(self._run)

    def _run(self) -> None:
        try:
            while self._changes or self._tasks:
                task = self._tasks.popleft() if self._tasks else None
                changes, self._changes = self._changes, []
                if changes:
                    self._settle(changes)
                if task:
                    task[1].set(_outcome(partial(self.in_thread, task[0])))
        finally:
            self._runner = None

    def _settle(self, changes: list[_Change]) -> None:
        """Commits the changes, and gives each its result or its exception."""
        try:
            try:
                results = self._commit(changes)
            except DiskFull:  # The second try begins by emptying the WAL, which may make room enough.
                results = self._commit(changes)
        except Exception as error:
            if len(changes) > 1 and not self._db.fault:  # One table's damage must not fail the others in its commit.
                for change in changes:
                    self._settle([change])
                return
            results = [error] * len(changes)
        for (_, outcome), result in zip(changes, results, strict=True):
            outcome.set(result)

    def _commit(self, changes: list[_Change]) -> list[object]:
        db = self._db
        if db.fault and time.monotonic() - self._probed_at > PROBE_EVERY_SECONDS:
            with suppress(StoreError):
                self.in_thread(db.probe)
            self._probed_at = time.monotonic()
        if db.fault:
            raise db.fault.with_traceback(None)
        try:
            connection = db.begin()
            results = [change(connection) for change, _ in changes]
            self.in_thread(partial(db.commit, db.bytes_needed()))
        except Exception as error:
            db.roll_back(error)
            raise
        return results

    def close(self) -> None:
        """Waits for everything that is queued or under way."""
        while self._runner is not None:
            self._runner.join()
        if "_threads" in vars(self):
            self._threads.join()
            self._threads.kill()
