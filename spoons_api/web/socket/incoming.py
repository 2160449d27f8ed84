"""A frame that a client sends after hello, from its bytes to its reply."""

from typing import TYPE_CHECKING

import orjson
from msgspec import Raw

from ...engine.declare.refusals import BadJson, Refusal, invalid
from ...engine.declare.units import Moment
from ...runtime.table.commands import CommandRequest, carry_out
from ...runtime.table.live import Accepted, LiveTable
from ...runtime.table.rendering import Update
from ...store.format import encode
from ..http.bodies import json_object
from ..http.problems import problem
from .frames import MoveResult, ReplyFrame

if TYPE_CHECKING:
    from .session import Session


def text_frame(data: bytes, is_text: bool) -> dict[str, object]:
    if not is_text:
        raise BadJson("Send JSON in text frames, not binary ones.")
    return json_object(data)


class Incoming:
    """A move or a ping. Even a bad frame waits its turn at the table, so that replies keep their order."""

    __slots__ = ("_accepted", "_id", "_request", "_session", "arrived", "is_long", "payer")

    def __init__(self, session: "Session", data: bytes, is_text: bool) -> None:
        service = session.service
        self.arrived, self.is_long, self.payer = service.node.clock.now(), False, session.address
        self._session = session
        self._id: object = None
        self._accepted: Accepted | None = None
        self._request: CommandRequest | Refusal | None
        """None is a ping."""
        try:
            self._request = self._read(text_frame(data, is_text))
        except Refusal as refusal:
            self._request = refusal
        if service.settings.rate_limits:
            name = self._request.name if isinstance(self._request, CommandRequest) else ""
            over_a_limit, rest = service.admit_frame(session.table_id, session.token, session.address, name, len(data))
            self._request = over_a_limit or self._request
            if rest:
                session.connection.rest(rest)

    def _read(self, body: dict[str, object]) -> CommandRequest | None:
        frame_id = body.pop("id", None)
        try:
            self._id = frame_id if type(frame_id) is int else Raw(orjson.dumps(frame_id))
        except orjson.JSONEncodeError:
            raise invalid("id", "Nested too deeply to be echoed.") from None
        name, moves = body.pop("type", None), self._session.service.node.context.commands.move_names
        name = name.strip().lower() if type(name) is str else ""
        if name in moves:
            key = body.pop("key", None)
            return CommandRequest(name, body, self._session.token, key, "key")
        if name != "ping":
            raise invalid("type", f"Must be one of: {', '.join(moves)}, ping.")
        return None

    def decide(self, live: LiveTable, arrived: Moment) -> None:
        if type(self._request) is CommandRequest:
            self._accepted = carry_out(self._request, live, arrived)
            return
        live.viewer(self._session.token)
        if isinstance(self._request, Refusal):
            raise self._request

    def answer(self, live: LiveTable, update: Update) -> None:
        session, accepted = self._session, self._accepted
        if accepted is None:
            session.beat()
        else:
            result = MoveResult(str(accepted.outcome))
            reply: ReplyFrame = {"type": "reply", "id": self._id, "result": result, "seq": session.seq}
            if accepted.replayed:
                reply["replayed"] = True
            session.connection.reply(encode(reply))
        session.answered()

    def refuse(self, refusal: Refusal) -> None:
        session = self._session
        session.service.node.metrics.refusals.labels(refusal.code).inc()
        session.connection.send(encode(ReplyFrame(type="reply", id=self._id, error=problem(refusal))))
        session.answered()
