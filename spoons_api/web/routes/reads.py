"""The routes that only read a table."""

from collections.abc import Callable
from functools import partial
from typing import get_type_hints

from flask import Flask, Response, request
from msgspec import Raw

from ...engine.declare.messages import Access
from ...engine.declare.refusals import Refusal
from ...engine.table.shapes import You
from ...engine.views import join_url, own_view
from ...limits.cpu import yielding
from ...runtime.table.rendering import EncodedView
from ...schemas.derive import Deriver
from ...store.format import encode
from ..http.padding import pad_cards
from ..http.paths import rule
from ..http.request import identify
from ..service import Service
from .polls import POLLING_ROUTES
from .printouts import LOCAL_TIMES_HASH, Download
from .qr import qr_svg
from .reading import NoQuery, Reading, ReadRoute, query_reader
from .records import RECORD_ROUTES

ITEMS_AT_ONCE = 50
_POLICY = f"default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src {LOCAL_TIMES_HASH}"


def _view(reading: Reading, query: NoQuery) -> EncodedView:
    """Read the table, as the caller may see it"""
    return reading.read(lambda update, viewer: update.view(viewer))


def _hand(reading: Reading, query: NoQuery) -> You:
    """Read only `you`, the caller's own part of the view"""
    games = reading.service.node.games
    you = reading.read(lambda update, viewer: own_view(update.table, games[update.table.game], viewer))
    assert you is not None
    return you


def _qr_code(reading: Reading, query: NoQuery) -> bytes:
    """The table's `join_url` as a QR code"""
    url = reading.read(lambda update, viewer: join_url(update.table, reading.service.settings.public_url))
    return qr_svg(url)


_QUICK_ROUTES = (
    ReadRoute("getTable", "", _view, "Following"),
    ReadRoute("getHand", "/hand", _hand, "Following", access=Access.TOKEN),
    *POLLING_ROUTES,
)
READ_ROUTES = (
    *_QUICK_ROUTES,
    ReadRoute("getQrCode", "/qr.svg", _qr_code, "Tables", media_type="image/svg+xml"),
    *RECORD_ROUTES,
)


def add_read_routes(app: Flask, service: Service) -> None:
    deriver = Deriver(service.node.games, service.settings)
    for route in READ_ROUTES:
        read_query = query_reader(deriver, get_type_hints(route.handler)["query"])
        view = partial(_handle, service, route, read_query, route in _QUICK_ROUTES)
        app.add_url_rule(rule(route.path), route.operation_id, view)


def _handle(
    service: Service, route: ReadRoute, read_query: Callable[[], object], is_quick: bool, code: str, **in_path: str
) -> Response:
    reading = Reading(service, *identify(service, request.environ, code), route.access, in_path)
    try:
        query = read_query()
    except Refusal:
        # Raises if the table or the token is wrong. That error takes priority over the one about the query.
        reading.read(lambda update, viewer: None)
        raise
    if is_quick:
        return Response(pad_cards(encode(route.handler(reading, query))), content_type=route.media_type)
    with service.limits.cpu.costly():
        return _respond(route, route.handler(reading, query))


def _respond(route: ReadRoute, answer: object) -> Response:
    headers = {"Content-Security-Policy": _POLICY}
    if isinstance(answer, Download):
        headers["Content-Disposition"], answer = f'attachment; filename="{answer.filename}"', answer.text
    if isinstance(answer, str | bytes):
        return Response(answer, mimetype=route.media_type, headers=headers)
    return Response(pad_cards(encode_yielding(answer)), content_type=route.media_type)


def encode_yielding(answer: object) -> bytes:
    """Encodes an answer whose lists may have thousands of items, yielding to the event loop between batches."""
    if isinstance(answer, dict):
        return encode({name: Raw(encode_yielding(value)) for name, value in answer.items()})
    if not isinstance(answer, list) or len(answer) <= ITEMS_AT_ONCE:
        return encode(answer)
    starts = yielding(range(0, len(answer), ITEMS_AT_ONCE))
    return b"[%b]" % b",".join(encode(answer[first : first + ITEMS_AT_ONCE])[1:-1] for first in starts)
