"""Turns an exception into a refusal for the caller and a log line for the operator."""

import logging
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import gevent

from ..engine.declare.refusals import InternalError, Refusal, StoreUnavailable, TableDamaged
from ..store.base import DamagedTable, StoreError

log = logging.getLogger("spoons")

REPEAT_AFTER_SECONDS = 5


def log_bug(where: str, error: BaseException) -> Refusal:
    """Logs an exception's type and traceback, and returns a 500.

    The exception's message is left out, since it could hold a card or a token.
    """
    log.error("%s in %s\n%s", type(error).__name__, where, "".join(traceback.format_tb(error.__traceback__)).rstrip())
    return InternalError("The service met a fault of its own. Read the view to see where things stand.")


@contextmanager
def contained(where: str) -> Iterator[None]:
    """Logs any exception and goes on, so that a bug in one caller's work does not stop the others'."""
    try:
        yield
    except Exception as error:
        log_bug(where, error)


def keep_running(loop: Callable[..., None], *arguments: object) -> "gevent.Greenlet[Any, None]":
    """Runs an endless loop in a greenlet, and restarts the loop after an exception.

    If such a loop died, the process would look healthy and serve nobody.
    """

    def run() -> None:
        while True:
            try:
                loop(*arguments)
            except Exception as error:
                log_bug(loop.__name__, error)
                gevent.sleep(0.1)

    return gevent.spawn(run)


class Faults:
    def __init__(self) -> None:
        self._quiet_until = 0.0

    def of_table(self, table_id: str, error: Exception) -> Refusal:
        """Returns the refusal to send when a whole batch of a table's jobs fails.

        A `Refusal` that gets this far is a bug. It is not passed on, since its text could name another player's cards.
        """
        where = f"table {table_id}"
        return log_bug(where, error) if isinstance(error, Refusal) else self.refusal(where, error)

    def refusal(self, where: str, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            return error
        if not isinstance(error, StoreError):
            return log_bug(where, error)
        if time.monotonic() > self._quiet_until:  # A store that is down fails every request, so log only now and then.
            self._quiet_until = time.monotonic() + REPEAT_AFTER_SECONDS
            log.error("store fault in %s: %s", where, error)
        if isinstance(error, DamagedTable):
            return TableDamaged(f"This table cannot be read: {error}.", retry_after=30)
        return StoreUnavailable("The store is unavailable. Retry with the same key.", retry_after=1)
