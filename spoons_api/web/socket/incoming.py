"""Parses a frame that a client sends after its hello, and sends the reply."""

from typing import Protocol

from ...engine.declare.refusals import BadJson, Refusal, invalid
from ...engine.declare.units import Viewer
from ...runtime.loop.jobs import FrameJob
from ...runtime.table.commands import CommandRequest
from ...runtime.table.receipts import Accepted
from ...store.format import encode
from ..http.bodies import json_object
from ..http.command_log import LATE, log_command
from ..http.problems import problem
from ..service import Service
from .connection import Connection
from .frames import MoveResult, ReplyFrame

REST_AFTER_LIMIT_SECONDS = 0.005
"""How long a socket goes unread after a frame hits a rate limit, to slow the sender down."""


class Sender(Protocol):
    """The session that a frame came from."""

    service: Service
    connection: Connection
    table_id: str
    token: str | None
    viewer: Viewer
    address: str
    seq: int

    def send_heartbeat(self) -> None: ...

    def note_answered(self) -> None: ...


def text_frame(data: bytes, is_text: bool) -> dict[str, object]:
    if not is_text:
        raise BadJson("Send JSON in text frames, not binary ones.")
    return json_object(data)


class Incoming(FrameJob):
    """One frame from a client, a move or a ping, as a job to queue at its table."""

    __slots__ = ("_as_read", "_id", "_sender")

    def __init__(self, sender: Sender, data: bytes, is_text: bool) -> None:
        service = sender.service
        arrived = service.node.clock.reading_ms()
        self._sender = sender
        self._id: object = None
        request: CommandRequest | Refusal | None
        try:
            request = self._read(text_frame(data, is_text))
        except Refusal as refusal:
            request = refusal
        self._as_read = request
        try:
            command = request.name if type(request) is CommandRequest else ""
            service.admit(sender.table_id, sender.token, sender.address, command)
        except Refusal as limited:
            request = limited
            sender.connection.rest(REST_AFTER_LIMIT_SECONDS)
        super().__init__(request, sender.token, sender.address, arrived)

    def _read(self, body: dict[str, object]) -> CommandRequest | None:
        self._id = body.pop("id", None)
        name, moves = body.pop("type", None), self._sender.service.node.commands.move_names
        name = name.strip().lower() if type(name) is str else ""
        if name in moves:
            key = body.pop("key", None)
            return CommandRequest(name, body, self._sender.token, key, "key")
        if name != "ping":
            raise invalid("type", f"Must be one of: {', '.join(moves)}, ping.")
        return None

    def reply(self, accepted: Accepted | None) -> None:
        sender = self._sender
        if accepted is None:
            sender.send_heartbeat()
        else:
            result = MoveResult(str(accepted.outcome))
            reply: ReplyFrame = {"type": "reply", "id": self._id, "result": result, "seq": sender.seq}
            if accepted.replayed:
                reply["replayed"] = True
            elif result == LATE:
                self._log(LATE)
            sender.connection.send(encode(reply))
        sender.note_answered()

    def refuse(self, refusal: Refusal) -> None:
        sender = self._sender
        sender.service.node.metrics.refusals.labels(refusal.code).inc()
        sender.connection.send(encode(ReplyFrame(type="reply", id=self._id, error=problem(refusal))))
        self._log(refusal.code)
        sender.note_answered()

    def _log(self, outcome: str) -> None:
        """Logs the frame unless it is a ping. A malformed frame is logged, since it may have been meant as a move."""
        sender, sent = self._sender, self._as_read
        if sender.service.logs_commands and sent is not None:
            name, fields = (sent.name, sent.fields) if isinstance(sent, CommandRequest) else (None, {})
            log_command(sender.service.node, sender.table_id, sender.viewer, name, fields, outcome, self.arrived)
