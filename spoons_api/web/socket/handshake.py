"""Sets up flask-sock's handshake: agrees on compression before it, and takes the socket over after it."""

import re
import socket

from flask import Request
from simple_websocket import Server
from websockets.datastructures import Headers
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.server import ServerProtocol

from .compression import OFFER, Deflater

_EXTENSIONS = "HTTP_SEC_WEBSOCKET_EXTENSIONS"
_LEAST_WINDOW_BITS = 9
"""Neither zlib nor the handshake takes a smaller window."""
_BROKEN_DEFLATE = re.compile(r" Version/15\.[0-3]\b| OS 15_[0-3]\b")
"""Safari 15.0 to 15.3, and so any browser on those versions of iOS, agrees to `OFFER` and then does not keep to it."""


class NoReaderThread:
    """Stands in for flask-sock's reader, which queues input without bound and writes pongs amid our frames."""

    name = ""

    def __init__(self, target: object) -> None:
        pass

    def start(self) -> None:
        pass


def agree_on_compression(request: Request) -> Deflater | None:
    """Replaces the client's offer with our answer to it, since flask-sock accepts whatever parameters it is offered."""
    offer = request.environ.pop(_EXTENSIONS, None)
    if not offer or _BROKEN_DEFLATE.search(request.user_agent.string):
        return None
    protocol = ServerProtocol(extensions=[OFFER])
    protocol.parser.close()  # Its reference cycle would otherwise stay until a full collection.
    answer, agreed = protocol.process_extensions(Headers({"Sec-WebSocket-Extensions": offer}))
    for extension in agreed:
        if (
            isinstance(extension, PerMessageDeflate)
            and min(extension.local_max_window_bits, extension.remote_max_window_bits) >= _LEAST_WINDOW_BITS
        ):
            request.environ[_EXTENSIONS] = answer
            return Deflater(extension)
    return None


def take_over(shaken: Server) -> socket.socket:
    """Takes the socket away from flask-sock and gunicorn, so that the request can end.

    A request that waited for its socket to close would hold a greenlet, and more memory than all the rest of a seat.
    """
    shaken.connected, client = False, shaken.sock
    return socket.socket(client.family, client.type, client.proto, client.detach())
