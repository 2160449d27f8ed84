"""Pipelines on one connection to Redis, for one caller or shared by many."""

from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple, cast

import gevent
import redis
from gevent.event import AsyncResult

Command = tuple[str | bytes | int, ...]
UNREACHABLE = (redis.ConnectionError, redis.TimeoutError)
CALLERS_AT_ONCE = 64


def exchange(connection: Any, commands: Sequence[Command]) -> list[Any]:
    """Sends one pipeline and returns its replies. A command that Redis refuses has the error for its reply."""
    if connection.should_reconnect():
        connection.disconnect()
    try:
        connection.send_packed_command(connection.pack_commands(commands), check_health=False)
        return [_reply(connection) for _ in commands]
    except BaseException:
        connection.disconnect()  # Otherwise the unread replies would be taken for the next pipeline's.
        raise


def _reply(connection: Any) -> Any:
    try:
        return connection.read_response()
    except redis.ResponseError as error:
        return error


class _Request(NamedTuple):
    commands: Sequence[Command]
    ending: Sequence[Command]
    replies: "AsyncResult[list[Any]]"


class SharedConnection:
    """Serves any number of greenlets on one connection, because a rented Redis may allow only 20 in all.

    One pipeline is in flight at a time, and the commands that arrive meanwhile share the next.
    """

    def __init__(self, connection: Any) -> None:
        self.connection = connection
        self._waiting: deque[_Request] = deque()
        self._sender: Any = None

    @property
    def is_busy(self) -> bool:
        return bool(self._sender)

    def exchange(self, commands: Sequence[Command], ending: Sequence[Command] = ()) -> list[Any]:
        """Returns the replies to `commands`, and then to an ending. One ending serves all who share a pipeline."""
        request = _Request(commands, ending, AsyncResult())
        self._waiting.append(request)
        if not self._sender:
            self._sender = gevent.spawn(self._send_all)
        return cast(list[Any], request.replies.get())

    def _send_all(self) -> None:
        while self._waiting:
            batch = list(islice(self._waiting, CALLERS_AT_ONCE))
            commands = [command for request in batch for command in request.commands]
            ending = next((request.ending for request in reversed(batch) if request.ending), ())
            try:
                replies = exchange(self.connection, [*commands, *ending])
            except Exception as error:
                while self._waiting:  # Later callers fail too, so that none waits through one timeout after another.
                    self._waiting.popleft().replies.set_exception(error)
                return
            own, shared = iter(replies), replies[len(commands) :]
            for request in batch:
                self._waiting.popleft()
                request.replies.set([*islice(own, len(request.commands)), *(shared if request.ending else ())])
