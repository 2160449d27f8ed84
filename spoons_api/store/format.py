"""The stored form of a log entry. It is a promise: every released format must stay readable."""

from contextlib import suppress

import msgspec
from msgspec import Struct, field

from ..engine.declare.logged import LoggedEvent
from ..engine.declare.messages import Outcome
from ..engine.declare.units import Viewer
from .base import DamagedTable

FORMAT = 1


class Receipt(Struct, array_like=True, gc=False):
    """That a command with an idempotency key was accepted. Keys and commands are kept as digests."""

    holder: str
    key: str
    command: str
    outcome: Outcome


class _Versioned(Struct):
    format: int


class Record(_Versioned, omit_defaults=True):
    """What one append holds. The counts are those before its events, so it can be read on its own."""

    public_seq: int = field(name="seq")
    events: list[LoggedEvent]
    private_seq: dict[str, int] = field(name="private", default_factory=dict)
    receipts: list[Receipt] = []
    expires_at: int | None = None

    def seq(self, viewer: Viewer) -> int:
        return self.public_seq + self.private_seq.get(viewer or "", 0)


encode = msgspec.json.Encoder().encode
_RECORDS = msgspec.json.Decoder(Record)


def decode(data: bytes) -> Record:
    with suppress(ValueError):
        if (record := _RECORDS.decode(data)).format == FORMAT:
            return record
    with suppress(ValueError):
        if (found := msgspec.json.decode(data, type=_Versioned).format) != FORMAT:
            raise DamagedTable(f"an entry has format {found}, and this version reads {FORMAT}: upgrade it")
    raise DamagedTable("an entry of the log is damaged")
