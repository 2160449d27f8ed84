"""The routes that only read a table."""

import io
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import segno
from flask import Flask, Response, render_template, request
from orjson import dumps

from ..catalog import WIRES
from ..engine.messages import Json
from ..engine.refusal import Refusal
from ..engine.views import join_url, own_view
from ..runtime import history
from ..runtime.live import LiveTable
from ..runtime.render import Update
from ..schemas.declarations import load
from .caller import Caller, identify
from .contract import reads
from .intake import require_access
from .paths import path_arguments, rule
from .polling import poll
from .service import Service

T = TypeVar("T")


class Reading:
    """One request to read: its caller, and its query once the table and the token have passed."""

    def __init__(self, service: Service, spec: reads.ReadSpec, caller: Caller, in_path: dict[str, str]) -> None:
        self.service, self.caller, self._access = service, caller, spec.access
        self.args = path_arguments(in_path)
        if spec.query_schema:
            try:
                self.args |= load(spec.query_schema, {name: text for name, text in request.args.items() if text})
            except Refusal:
                self.read(lambda live, update, viewer: None)  # Those refusals come first.
                raise

    def read(self, reader: Callable[[LiveTable, Update, str | None], T]) -> T:
        token = self.caller.token
        return self.service.call(
            self.caller.table_id,
            lambda live, arrived: require_access(self._access, live.viewer(token)),
            lambda live, update, _: reader(live, update, live.viewer(token)),
        )


def _view(reading: Reading) -> bytes:
    return reading.read(lambda live, update, viewer: update.view(viewer))


def _hand(reading: Reading) -> bytes:
    return reading.read(lambda live, update, viewer: dumps(own_view(update.table, live.game, viewer)))


def _events(reading: Reading) -> bytes:
    after, wait = reading.args.get("after"), reading.args.get("wait", 0)
    return poll(reading.service, request.environ, *reading.caller, after, wait)


def _qr_code(reading: Reading) -> bytes:
    url = reading.read(lambda live, update, viewer: join_url(update.table, reading.service.settings.public_url))
    image = io.BytesIO()
    segno.make_qr(url, error="m").save(image, kind="svg", scale=8, light="white", xmldecl=False, omitsize=True)
    return image.getvalue()


def _read_scorecard(reading: Reading) -> Json:
    return reading.read(lambda live, update, viewer: history.scorecard(live, reading.args.get("game")))


def _printed_scorecard(reading: Reading) -> bytes:
    card = _read_scorecard(reading)
    page = render_template(
        "scorecard.html", code=reading.caller.table_id, cell=WIRES[card["game"]].scorecard_cell, **card
    )
    return page.encode()


def _replay(reading: Reading) -> bytes:
    return dumps(reading.read(lambda live, update, viewer: history.replay(live, reading.args["round"])))


_HANDLERS: dict[reads.ReadSpec, Callable[[Reading], bytes]] = {
    reads.GET_TABLE: _view,
    reads.GET_HAND: _hand,
    reads.GET_EVENTS: _events,
    reads.GET_QR: _qr_code,
    reads.GET_SCORECARD: lambda reading: dumps(_read_scorecard(reading)),
    reads.PRINT_SCORECARD: _printed_scorecard,
    reads.GET_ROUND: _replay,
}


def _handle(service: Service, spec: reads.ReadSpec, code: str, **in_path: str) -> Response:
    body = _HANDLERS[spec](Reading(service, spec, identify(service, request.environ, code), in_path))
    if not isinstance(spec.answer, str):
        return Response(body, content_type="application/json")
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    return Response(body, mimetype=spec.answer, headers={"Content-Security-Policy": policy})


def add_read_routes(app: Flask, service: Service) -> None:
    for spec in reads.READS:
        app.add_url_rule(rule(spec.path), spec.operation_id, partial(_handle, service, spec))
