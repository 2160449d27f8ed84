"""Builds the webhook messages. Each is stored in the same write as the event that it reports."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Annotated, TypedDict, cast

import msgspec
from msgspec import Raw, Struct

from ..engine.declare.logged import ShownEvent, show
from ..engine.declare.units import GameName, Moment, PlayerId
from ..engine.table import events
from ..engine.table.room import Room
from ..engine.table.shapes import IsSandbox
from ..engine.table.state import Table
from ..store.base import Append, Store
from ..store.record import Record
from .table.snapshots import TableState

TOLD = frozenset(
    kind.type
    for kind in (
        *(events.GameStarted, events.RoundEnded, events.ResultCorrected),
        *(events.GameOver, events.GameReopened, events.TableClosed),
    )
)

_SOURCES = TOLD | {events.WinnerChanged.type}
"""The events that cause a message. A change of a past game's winner is sent as a new `game_over` for that game."""


class WebhookPlayer(TypedDict):
    id: PlayerId
    name: str
    user: Annotated[str | None, "The player's id in the operator's own system."]


class WebhookData(TypedDict):
    table: Annotated[str, "The room code."]
    opened_at: Annotated[Moment, "When the table was opened. It tells apart two tables that had the same code."]
    game: GameName
    game_number: int
    sandbox: IsSandbox
    event: Annotated[ShownEvent, "The event, as a spectator sees it."]
    players: Annotated[list[WebhookPlayer], "Everyone who played in that game, including those who left."]
    room: Room


class WebhookMessage(TypedDict):
    """The body of a webhook request."""

    type: Annotated[str, f"The event's type: {', '.join(f'`{name}`' for name in sorted(TOLD))}."]
    timestamp: Annotated[str, "The event's `at`, in ISO 8601."]
    data: WebhookData


class Message(Struct, array_like=True):
    """A webhook message, in the form in which it waits in the outbox."""

    id: str
    stored_at: int
    """When the message was stored, by the store's `running_time`, which leaves out the time that the service was down.
    """
    payload: Raw


def add_messages(store: Store, state: TableState, record: Record, append: Append) -> None:
    if any(event.type in _SOURCES for event in record.events):
        append.messages = [*map(msgspec.json.encode, _messages(store, state.table, record, append))]


def _messages(store: Store, table: Table, record: Record, append: Append) -> Iterator[Message]:
    """Yields a message for each of the record's events that the receiver is told of.

    `table` is the state after all of the events, so each event's game number is worked out by counting rematches.
    """
    assert append.entry is not None
    public = [event for event in record.events if event.only is None]
    game_number = table.game_number - sum(event.type == events.Rematch.type for event in public)
    for event, shown in zip(public, show(public, None, record.public_seq), strict=True):
        game_number += event.type == events.Rematch.type
        if event.type in _SOURCES:
            about = game_number
            if event.type == events.WinnerChanged.type:
                about, shown["type"] = cast(int, shown.pop("game_number")), events.GameOver.type
            data = _data(table, record, about, shown)
            payload = WebhookMessage(type=str(shown["type"]), timestamp=_date(event.at), data=data)
            message_id = f"msg_{table.id}_{shown['seq']}_{append.entry.id}"
            yield Message(message_id, store.clock.running_time(), Raw(msgspec.json.encode(payload)))


def _data(table: Table, record: Record, game_number: int, event: ShownEvent) -> WebhookData:
    past = next((one for one in (*record.games, *table.past_games.values()) if one.number == game_number), None)
    if past:
        names = {PlayerId(str(view["id"])): str(view["name"]) for view in past.players}
    else:
        names = {player.id: player.name for player in table.in_game()}
    return {
        "table": table.id,
        "opened_at": table.opened_at,
        "game": past.game if past else table.game,
        "game_number": game_number,
        "sandbox": table.sandbox is not None,
        "event": event,
        "players": [_player(table, player_id, name) for player_id, name in names.items()],
        "room": table.room,
    }


def _player(table: Table, player_id: PlayerId, name_in_game: str) -> WebhookPlayer:
    """Describes a player for a message. `user` is None if they left so long ago that the table has forgotten them."""
    person = table.person(player_id)
    name, user = (person.name, person.user) if person else (name_in_game, None)
    return {"id": player_id, "name": name, "user": user}


def _date(moment: int) -> str:
    date = datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=moment)
    return date.isoformat(timespec="milliseconds").replace("+00:00", "Z")
