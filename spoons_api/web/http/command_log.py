"""Writes a debug line for each command, by HTTP or WebSocket, that is refused or gets the result `late`.

The line is written when the command is answered, not when it is decided, since a rollback makes a table decide a
command again. A line holds only ids, codes and numbers, so no card, token or user's text can get into the log.
"""

import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map

from ...engine.declare.fields import Fields
from ...engine.declare.refusals import Refusal
from ...engine.declare.units import Viewer
from ...engine.table.commands import FindMatch, OpenTable
from ...runtime.lobby.room_codes import parse_room_code
from ...runtime.node import Node
from .bodies import json_object
from .headers import WsgiApp
from .request import BODY, OUTCOME, Environ, token_or_key

log = logging.getLogger("spoons")

LATE = "late"
_NUMBER = re.compile(r"-?[0-9][0-9.e+-]{0,23}")


def log_command(
    node: Node, table_id: str | None, viewer: Viewer, command: str | None, fields: Fields, outcome: str, arrived: int
) -> None:
    """Logs one command. `outcome` is a refusal's code or `late`, and `arrived` comes from `NodeClock.reading_ms`."""
    arrived_at = node.clock.now() - (node.clock.reading_ms() - arrived)
    line = f"table={table_id or '-'} player={viewer or '-'} command={command or '-'} outcome={outcome}"
    line += f" arrived={arrived_at}"
    if _NUMBER.fullmatch(reaction_ms := str(fields.get("reaction_ms")).strip()):
        line += f" reaction_ms={reaction_ms}"
    log.debug(line)


class HttpCommandLog:
    """WSGI middleware that logs refused and late commands, at level `debug` only.

    It wraps `Gate`, so that the gate's own refusals are logged too.
    """

    def __init__(self, app: WsgiApp, node: Node, urls: Map) -> None:
        self._app, self._node, self._urls = app, node, urls.bind("")
        routes = (OpenTable.route, FindMatch.route, *(kind.route for kind in node.commands.all))
        self._commands = {route.operation_id: route.name for route in routes}

    def __call__(self, environ: Environ, start_response: Any) -> Iterable[bytes]:
        arrived = self._node.clock.reading_ms()
        response = self._app(environ, start_response)
        if OUTCOME in environ:
            with suppress(HTTPException):  # A request that matches no route is no command.
                self._log(environ, arrived)
        return response

    def _log(self, environ: Environ, arrived: int) -> None:
        endpoint, in_path = self._urls.match(environ["PATH_INFO"], environ["REQUEST_METHOD"])
        if command := self._commands.get(endpoint):
            table_id, fields = parse_room_code(in_path.get("code", "")), {}
            with suppress(Refusal):
                fields = json_object(environ.get(BODY, b""))
            viewer = self._node.viewer_of(table_id or "", token_or_key(environ))
            log_command(self._node, table_id, viewer, command, fields, environ[OUTCOME], arrived)
