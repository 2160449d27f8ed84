"""The queue for all writes to the SQLite file. It keeps the event loop from waiting for the disk.

The queue holds changes and tasks, and one greenlet works through it.

A change is a function that runs SQL. All waiting changes run in one transaction on the event loop, where they touch
only SQLite's cache. The commit, which writes and syncs, runs in a thread. Changes that arrive meanwhile share the next
commit (a group commit), so a slow disk delays only acknowledgements.

A task is a step of upkeep, which runs wholly in a thread while nothing else writes. A task never runs ahead of an
earlier change, so a table whose expiry has just been extended cannot be deleted as expired.
"""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, TypeVar, cast

import gevent
from gevent.event import AsyncResult, Event
from gevent.threadpool import ThreadPool

from ..base import StoreError
from .database import Connection, Database, DiskFull

T = TypeVar("T")

PROBE_EVERY_SECONDS = 0.1

_Change = tuple[Callable[[Connection], Any], "AsyncResult[Any]"]
_Task = tuple[Callable[[], Any], "AsyncResult[Any]"]


def _result_or_error(work: Callable[[], T]) -> T | Exception:
    """Calls `work`, and returns its result or its exception. A thread pool would print any exception that is raised."""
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
        self._has_work = Event()
        self._is_closing = False
        self._probed_at = 0.0
        self._runner: gevent.Greenlet[[], None] | None = None

    @cached_property
    def _threads(self) -> ThreadPool:
        """One thread for the queue and one for `in_thread`. gevent's shared pool is avoided: DNS can fill it."""
        return ThreadPool(2)

    def submit(self, change: Callable[[Connection], T]) -> "AsyncResult[T | Exception]":
        """Queues a change for the next commit. The change may be retried, so it must be safe to run twice."""
        outcome: AsyncResult[T | Exception] = AsyncResult()
        self._changes.append((change, outcome))
        self._wake()
        return outcome

    def write(self, change: Callable[[Connection], T]) -> T:
        """Queues a change, waits for the commit, and returns the change's result."""
        return result_of(self.submit(change))

    def run_alone(self, task: Callable[[], T]) -> T:
        """Runs a task in a thread while nothing else writes, and returns the task's result."""
        outcome: AsyncResult[T | Exception] = AsyncResult()
        self._tasks.append((task, outcome))
        self._wake()
        return result_of(outcome)

    def in_thread(self, work: Callable[[], T]) -> T:
        """Runs `work` in a thread, bypassing the queue of writes, and returns its result."""
        return result_of(cast("AsyncResult[T | Exception]", self._threads.spawn(_result_or_error, work)))

    def check(self) -> None:
        """Raises StoreError if the file cannot be written."""
        if self._db.fault:
            self.write(lambda _: None)

    def _wake(self) -> None:
        self._has_work.set()
        if not self._runner:
            self._runner = gevent.spawn(self._run)

    def _run(self) -> None:
        """Works through the queue until `close`. A new greenlet for each commit would cost more than its SQL."""
        while self._changes or self._tasks or not self._is_closing:
            task = self._tasks.popleft() if self._tasks else None
            changes, self._changes = self._changes, []
            if changes:
                self._commit_and_report(changes)
            if task:
                task[1].set(_result_or_error(partial(self.in_thread, task[0])))
            if not (changes or task):
                self._has_work.clear()
                self._has_work.wait()

    def _commit_and_report(self, changes: list[_Change]) -> None:
        """Commits the changes, and hands each change's result or exception to the caller that is waiting for it."""
        try:
            try:
                results = self._commit(changes)
            except DiskFull:  # The retry first empties the write-ahead log, which may free enough space.
                results = self._commit(changes)
        except Exception as error:
            if len(changes) > 1 and not self._db.fault:  # Retry one by one, so that only the faulty change fails.
                for change in changes:
                    self._commit_and_report([change])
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
        """Waits for all queued and running writes to finish, and then stops the threads."""
        self._is_closing = True
        self._has_work.set()
        if self._runner:
            self._runner.join()
        if "_threads" in vars(self):
            self._threads.join()
            self._threads.kill()
