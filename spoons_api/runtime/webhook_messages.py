"""What the operator's receiver is told. Each message is stored in the same write as the event that it tells of."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import msgspec
from msgspec import Raw, Struct

from ..engine.declare.logged import LoggedEvent, show
from ..store.base import Append, Store
from .table.snapshots import TableState

TOLD = frozenset({"game_started", "round_ended", "result_corrected", "game_over", "table_closed"})


class Message(Struct, array_like=True):
    """As it waits in the outbox."""

    id: str
    stored_at: int
    """In the store's running time."""
    payload: Raw


def add_messages(store: Store, state: TableState, events: list[LoggedEvent], append: Append) -> None:
    if any(event.type in TOLD for event in events):
        append.messages = [*map(msgspec.json.encode, _messages(store, state, events, append))]


def _messages(store: Store, state: TableState, events: list[LoggedEvent], append: Append) -> Iterator[Message]:
    """The table is as the last of the events left it, so its counts are taken back to before the first."""
    assert append.entry is not None
    table, public = state.table, [event for event in events if event.only is None]
    game_number = table.game_number - sum(event.type == "rematch" for event in public)
    for event, shown in zip(public, show(public, None, table.public_seq - len(public)), strict=True):
        game_number += event.type == "rematch"
        if event.type in TOLD:
            data = {"table": table.id, "game_number": game_number, "event": shown, "room": table.room}
            payload = {"type": event.type, "timestamp": _date(event.at), "data": data}
            message_id = f"msg_{table.id}_{shown['seq']}_{append.entry.id}"
            yield Message(message_id, store.running_time(), Raw(msgspec.json.encode(payload)))


def _date(moment: int) -> str:
    date = datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=moment)
    return date.isoformat(timespec="milliseconds").replace("+00:00", "Z")
