"""The types for declaring a route that only reads a table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from flask import request
from msgspec import Struct, convert

from ...engine.declare.messages import Access
from ...engine.declare.refusals import Refusal
from ...engine.declare.units import Viewer
from ...runtime.table.rendering import Update
from ...schemas.derive import Deriver, Use
from ...schemas.loading import load
from ..http.paths import round_number
from ..service import Service

T = TypeVar("T")


class NoQuery(Struct): ...


def query_reader(deriver: Deriver, kind: type[T]) -> Callable[[], T]:
    if kind is NoQuery:
        return kind
    schema = deriver.schema(kind, Use.QUERY)()
    return lambda: convert(load(schema, {name: text for name, text in request.args.items() if text}), kind)


@dataclass(frozen=True)
class ReadRoute:
    operation_id: str
    path: str
    handler: Callable[..., object]
    """Takes a `Reading` and the parsed query string. Its docstring and type hints go into the OpenAPI document."""
    tag: str
    refusals: tuple[type[Refusal], ...] = ()
    access: Access = Access.ANYONE
    media_type: str = "application/json"


@dataclass(slots=True)
class Reading:
    """A request that reads a table, as a route's handler is given it."""

    service: Service
    table_id: str
    token: str | None
    access: Access
    in_path: dict[str, str]

    @property
    def round(self) -> int:
        return round_number(self.in_path["round"])

    def read(self, reader: Callable[[Update, Viewer], T]) -> T:
        """Calls `reader` when the scheduler next runs this table. Keep `reader` quick: all tables wait for it."""
        return self.service.node.read(self.table_id, self.token, self.access, reader)
