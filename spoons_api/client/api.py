"""One caller of the whole service."""

from functools import partial
from typing import Self

from .routes import Routes
from .transport import Transport


class Api(Routes):
    """A method for each route but the moves, named by its `operationId`. For one thread."""

    def __init__(self, url: str, token: str | None = None, *, timeout: float = 10, patience: float = 60) -> None:
        """`token` is a player's, a host's or the operator's key. Calls are retried as those of a `Client` are."""
        self._transport = Transport(url, timeout, patience)
        super().__init__(partial(self._transport.call, token=token))

    def close(self) -> None:
        self._transport.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
