"""Turning what went wrong into a refusal for the caller and a line for the operator."""

import logging
import time
import traceback

from ..engine.refusal import Refusal
from ..store.base import StoreError
from .replica import DamagedTable

log = logging.getLogger("spoons")

REPEAT_AFTER_SECONDS = 5


def log_bug(where: str, error: BaseException) -> Refusal:
    """Leaves out the exception's message, which could hold a card or a token."""
    log.error("%s in %s\n%s", type(error).__name__, where, "".join(traceback.format_tb(error.__traceback__)).rstrip())
    return Refusal("internal_error", "The service met a fault of its own. Read the view to see where things stand.")


class Faults:
    def __init__(self) -> None:
        self._quiet_until = 0.0

    def refusal(self, where: str, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            return error
        if not isinstance(error, StoreError):
            return log_bug(where, error)
        if time.monotonic() > self._quiet_until:  # A dead store fails every request, and one line says as much.
            self._quiet_until = time.monotonic() + REPEAT_AFTER_SECONDS
            log.error("store fault in %s: %s", where, error)
        if isinstance(error, DamagedTable):
            return Refusal("store_unavailable", f"This table cannot be read: {error}.", retry_after=30)
        return Refusal("store_unavailable", "The store is unavailable. Retry with the same key.", retry_after=1)
