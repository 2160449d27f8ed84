"""Turns an HTTP request into a WebSocket, and agrees on compression. The `websockets` library checks the headers."""

import re
import socket
from typing import NoReturn

from flask import Request, Response
from websockets import http11
from websockets.datastructures import Headers
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.server import ServerProtocol
from werkzeug.exceptions import BadRequest

from .compression import OFFER, Deflater

_HEADERS = ("Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version", "Sec-WebSocket-Extensions")
_BROKEN_DEFLATE = re.compile(r" Version/15\.[0-3]\b| OS 15_[0-3]\b")
"""Safari 15.0 to 15.3, and so any browser on those versions of iOS, agrees to `OFFER` and then does not keep to it."""


def shake_hands(request: Request) -> tuple[socket.socket, Deflater | None]:
    """Answers the handshake, or raises BadRequest. Returns the socket, and a Deflater if compression was agreed.

    The socket is taken away from gunicorn, so that the request can end. A request that waited for its socket to close
    would hold a greenlet, and more memory than all the rest of a seat.
    """
    protocol = ServerProtocol(extensions=[] if _BROKEN_DEFLATE.search(request.user_agent.string) else [OFFER])
    protocol.parser.close()  # Its reference cycle would otherwise stay until a full collection.
    headers = Headers((name, request.headers[name]) for name in _HEADERS if name in request.headers)
    response = protocol.accept(http11.Request(request.path, headers))
    if response.status_code != 101:
        raise BadRequest
    client: socket.socket = request.environ["gunicorn.socket"]
    client.sendall(response.serialize())
    sock = socket.socket(client.family, client.type, client.proto, client.detach())
    return sock, next((Deflater(one) for one in protocol.extensions if isinstance(one, PerMessageDeflate)), None)


class HangUp(Response):
    """Ends a request whose connection no longer speaks HTTP."""

    def __call__(self, environ: object, start_response: object) -> NoReturn:
        raise StopIteration  # gunicorn then writes nothing.
