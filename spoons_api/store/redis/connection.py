"""Sends pipelines on a Redis connection, and lets many greenlets share one connection."""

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
    """Sends one pipeline and returns its replies. Redis's error replies are returned, not raised."""
    if connection.should_reconnect():
        connection.disconnect()
    try:
        connection.send_packed_command(connection.pack_commands(commands), check_health=False)
        return [_reply(connection) for _ in commands]
    except BaseException:
        connection.disconnect()  # Otherwise the next pipeline would read this one's replies.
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
    """Lets any number of greenlets share one connection, because a hosted Redis may allow as few as 20 clients.

    One pipeline is in flight at a time. Commands that arrive meanwhile are batched into the next pipeline.
    """

    def __init__(self, connection: Any) -> None:
        self.connection = connection
        self._waiting: deque[_Request] = deque()
        self._sender: Any = None

    @property
    def is_busy(self) -> bool:
        return bool(self._sender)

    def exchange(self, commands: Sequence[Command], ending: Sequence[Command] = ()) -> list[Any]:
        """Sends `commands` and then `ending`, and returns all the replies.

        `ending` has the commands that wait for replicas. It is sent once per batch, whose callers share its replies.
        """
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
                while self._waiting:  # Fail all queued callers too, or each batch would wait for its own timeout.
                    self._waiting.popleft().replies.set_exception(error)
                return
            own, shared = iter(replies), replies[len(commands) :]
            for request in batch:
                self._waiting.popleft()
                request.replies.set([*islice(own, len(request.commands)), *(shared if request.ending else ())])
