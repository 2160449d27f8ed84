"""The stored form of a log entry. It is a promise: every released format must stay readable."""

from dataclasses import dataclass, field
from typing import Any

import msgspec
import orjson

from ..engine.messages import Event
from .base import DamagedTable

FORMAT = 1


@dataclass(slots=True)
class Receipt:
    """That a command with an idempotency key was accepted. Keys and commands are kept as digests."""

    holder: str
    key: str
    command: str
    result: Any


@dataclass(slots=True)
class Record:
    """What one append holds. The counts are those before its events, so it can be read on its own."""

    public_seq: int
    private_seq: dict[str, int]
    events: list[Event] = field(default_factory=list)
    receipts: list[Receipt] = field(default_factory=list)
    expires_at: int | None = None

    def seq(self, viewer: str | None) -> int:
        return self.public_seq + self.private_seq.get(viewer or "", 0)


dumps_to_keep = msgspec.json.Encoder().encode
"""For JSON that stays in memory: orjson's result holds its working buffer, which is many times the size."""


def encode(record: Record) -> bytes:
    events = [(e.at, e.type, e.shown, e.own, e.hidden, e.only, e.mover) for e in record.events]
    body: dict[str, Any] = {"format": FORMAT, "seq": record.public_seq, "events": events}
    if record.private_seq:
        body["private"] = record.private_seq
    if record.receipts:
        body["receipts"] = [(r.holder, r.key, r.command, r.result) for r in record.receipts]
    if record.expires_at is not None:
        body["expires_at"] = record.expires_at
    return dumps_to_keep(body)


def decode(data: bytes) -> Record:
    try:
        body = orjson.loads(data)
        if body["format"] != FORMAT:
            raise DamagedTable(f"an entry has format {body['format']:d}, and this version reads {FORMAT}: upgrade it")
        return Record(
            body["seq"],
            body.get("private", {}),
            [
                Event(type_, shown, own, hidden, only, by, at)
                for at, type_, shown, own, hidden, only, by in body["events"]
            ],
            [Receipt(*receipt) for receipt in body.get("receipts", ())],
            body.get("expires_at"),
        )
    except (ValueError, KeyError, TypeError) as error:
        raise DamagedTable("an entry of the log is damaged") from error
