"""Sets up flask-sock's handshake: negotiates compression beforehand, and takes the socket over afterwards."""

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
"""The smallest compression window that both zlib and flask-sock's handshake accept."""
_BROKEN_DEFLATE = re.compile(r" Version/15\.[0-3]\b| OS 15_[0-3]\b")
"""Matches Safari 15.0 to 15.3 and all browsers on those versions of iOS, which agree to `OFFER` but do not obey it."""


class NoReaderThread:
    """Disables flask-sock's reader thread, which would queue input without limit and write pongs inside our frames."""

    name = ""

    def __init__(self, target: object) -> None:
        pass

    def start(self) -> None:
        pass


def agree_on_compression(request: Request) -> Deflater | None:
    """Negotiates compression, and returns the socket's compressor if there is one.

    flask-sock accepts whatever the client offers, so the offer's header is replaced with the agreed parameters.
    """
    offer = request.environ.pop(_EXTENSIONS, None)
    if not offer or _BROKEN_DEFLATE.search(request.user_agent.string):
        return None
    protocol = ServerProtocol(extensions=[OFFER])
    protocol.parser.close()  # Break the parser's reference cycle, so that it is freed at once.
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
    """Takes the socket away from flask-sock and gunicorn, so that the HTTP request can end.

    A request that lasted as long as its socket would hold a greenlet, more than doubling the memory per player.
    """
    shaken.connected, client = False, shaken.sock
    return socket.socket(client.family, client.type, client.proto, client.detach())
