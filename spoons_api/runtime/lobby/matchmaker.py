"""Seats strangers together in matches. Nodes agree on a table through pointers: names in the store for room codes.

Callers who ask for the same kind of match share a queue, whose pointer names the table that is filling. That pointer
moves to a new table only after the current table has refused a caller.

Each idempotency key has a pointer too. It is set before the caller is seated, and names the only table where they may
sit. A table that has refused a caller will always refuse them, so no retry and no crash can seat anyone twice.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from gevent.lock import Semaphore

from ...engine.declare.messages import Caller
from ...engine.declare.refusals import AlreadyStarted, NoSuchTable, NotAllowed, ServerFull, TableDamaged
from ...engine.declare.units import Moment
from ...engine.rules.matches import players_asked
from ...engine.table.commands import FindMatch
from ..loop.scheduler import Scheduler
from ..table.live import LiveTable
from ..table.receipts import Accepted, digest
from ..table.rendering import Update
from .room_codes import new_room_code

A = TypeVar("A")

POINTER_MS = 86_400_000
MOST_TRIES = 64
PATIENCE_SECONDS = 5


class Matchmaker:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler, self._store = scheduler, scheduler.context.store
        self._lines: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        """A lock for each kind of match.

        Without it, a crowd would all try the same table at once, and most would be refused.
        """

    def seat(
        self,
        command: FindMatch,
        origin: str,
        key: str | None,
        token: str | None,
        answer: Callable[[LiveTable, Update, Accepted], A],
    ) -> A:
        queue = self._queue(command)
        line = self._lines.setdefault(queue, Semaphore())
        if not line.acquire(timeout=PATIENCE_SECONDS):
            raise _too_busy()
        try:
            tried = None
            for _ in range(MOST_TRIES):
                tried, may_open = self._next_table(queue, key, tried)
                with suppress(NoSuchTable, AlreadyStarted, NotAllowed, TableDamaged):
                    return self._scheduler.call(
                        tried, partial(_sit_down, command, origin, key, token, may_open), answer
                    )
            raise _too_busy()
        finally:
            line.release()

    def _queue(self, command: FindMatch) -> str:
        games = self._scheduler.context.games
        game = command.game or next(iter(games))
        queue = f"match:{game}:{players_asked(games[game], command)}:{'programs' if command.program else 'people'}"
        return f"{queue}:{digest(command.pool.encode())}" if command.pool else queue

    def _next_table(self, queue: str, key: str | None, instead_of: str | None) -> tuple[str, bool]:
        """Returns the room code to try, and whether the caller may open that table: only if the queue points to it."""
        filling = self._store.pointers.point(queue, new_room_code(), POINTER_MS, instead_of)
        own = (
            self._store.pointers.point(f"seeker:{digest(key.encode())}", filling, POINTER_MS, instead_of)
            if key
            else filling
        )
        return own, own == filling or own == self._store.pointers.read(queue)


def _sit_down(
    command: FindMatch,
    origin: str,
    key: str | None,
    token: str | None,
    may_open: bool,
    live: LiveTable,
    arrived: Moment,
) -> Accepted:
    if live.replica.state is None and may_open and (opened := live.open(command, origin, key, token)):
        return opened
    return live.execute(command, Caller(live.viewer(None), arrived), key, token)


def _too_busy() -> ServerFull:
    return ServerFull("Too many are asking for this match at once. Retry with the same key.", retry_after=1)
