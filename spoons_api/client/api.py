"""A client for any route of the service, not tied to one table."""

from functools import partial
from typing import Self

from .routes import Routes
from .transport import Transport


class Api(Routes):
    """Has a method for each route except the moves, named after the route's `operationId`. Not thread-safe."""

    def __init__(self, url: str, token: str | None = None, *, timeout: float = 10, patience: float = 60) -> None:
        """`token` is a player's token, a host's token or the operator's key. Retries work as in `Client`."""
        self._transport = Transport(url, timeout, patience)
        super().__init__(partial(self._transport.call, token=token))

    def close(self) -> None:
        self._transport.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
