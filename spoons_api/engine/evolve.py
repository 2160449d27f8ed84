"""Applies an event to a table.

Theory of operation
-------------------
A table is `opened` from the first event of its log, and `evolve` applies each later event. The same code runs for an
event that a rule has just made and for one that is read back from the store. It decides nothing, calls no rule and
refuses nothing, so a stored game loads the same even after the rules change. `referee.apply` calls `evolve`.

Every event advances the table's time, and the `seq` of each viewer who sees it. The rest is done by evolvers, which are
functions that each apply one type of event:

- A game's own event, such as `CardPassed`, has an evolver in that game.
- An event that all games share, such as `PlayerLeft`, has one in `evolvers/`. Such an event also increments
  `Table.revision`, which tells the caches and the referee that something outside the round may have changed.
- A game's subclass of a shared event, such as its `RoundDealt`, has both, and the game's runs first.

No evolver sets the table's status. `evolve` takes it from `table/status.py`.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

import msgspec

from .declare.messages import Event
from .declare.units import PlayTime
from .evolvers import lifecycle, people, rounds
from .game import Game, Games
from .table import events
from .table.room import Room
from .table.state import Player, Table
from .table.status import transition_of


def opened(event: events.TableOpened, games: Games) -> Table:
    types, room = games[event.game].types, event.room or Room()
    return Table(
        id=event.id,
        game=event.game,
        options=msgspec.convert(event.options, types.options),
        score=types.score(),
        secret=event.secret,
        token_secret=event.token_secret,
        origin=event.origin,
        join_url=event.join_url,
        sandbox=event.sandbox,
        opened_by_key=event.by_key,
        match=event.match,
        room=room,
        ever_listed=room.listed,
        opened_at=event.at,
        time=event.at,
        clock_offset=event.at,
    )


def evolve(table: Table, event: Event, games: Games) -> None:
    table.time = event.at
    if table.paused_by is None and type(event) is not events.TimeSkipped:
        table.clock = PlayTime(event.at - table.clock_offset)
    table.events_stored += 1
    if event.only is None:
        table.public_seq += 1
    else:
        for viewer in event.only:
            table.private_seq[viewer] = table.private_seq.get(viewer, 0) + 1
    if event.mover:
        _note_move(table, table.players[event.mover])

    of_game, of_table = _evolvers(games[table.game])[type(event)]
    if of_game:
        of_game(table, event)
    if of_table:
        if transition := transition_of(event):
            table.status = transition.after
        of_table(table, event)
        # A stall causes `TimeSkipped` at every table at once. New revisions would then empty all the view caches.
        if type(event) is not events.TimeSkipped or table.starts_at is not None:
            table.revision += 1
        if isinstance(event, events.TableChanged | events.Rematch):
            _set_up_game(table, event, games)


def _note_move(table: Table, player: Player) -> None:
    if not player.has_computer:
        player.moved_at = table.time
    elif player.kind == "human" and player.away_in_round != table.rounds_dealt:
        player.rounds_away, player.away_in_round = player.rounds_away + 1, table.rounds_dealt


def _set_up_game(table: Table, event: events.TableChanged | events.Rematch, games: Games) -> None:
    if isinstance(event, events.TableChanged):
        table.game, table.options = event.game, msgspec.convert(event.options, games[event.game].types.options)
    if table.status == "lobby":
        table.score = games[table.game].types.score()


class _Evolvers(NamedTuple):
    of_game: Callable[..., None] | None
    of_table: Callable[..., None] | None


@cache
def _evolvers(game: Game) -> Mapping[type[Event], _Evolvers]:
    """Maps each type of event in this game to the functions that apply it: the game's own, and the shared one."""
    return {
        kind: _Evolvers(game.evolvers.get(kind), next((_ANY[base] for base in kind.__mro__ if base in _ANY), None))
        for kind in (*_SHARED, *game.evolvers)
    }


def shared_events() -> list[type[Event]]:
    """Returns the events that the engine itself applies at a table of any game."""
    return list(_SHARED)


def is_shared(kind: type[Event]) -> bool:
    """Whether an event is one that all games share, or a game's subclass of one."""
    return any(base in _ANY for base in kind.__mro__)


@cache
def event_types(game: Game) -> Mapping[str, type[Event]]:
    """Maps each event's `type` to its class, for every event of this game except `TableOpened`."""
    return {kind.type: kind for kind in _evolvers(game)}


def _announced(table: Table, event: Event) -> None:
    """Applies an event that only tells viewers something, and so changes nothing itself."""


_ANNOUNCEMENTS = (events.Said, events.ClockAdvanced, events.CountdownChanged, events.GameReopened, events.HostMoved)
_SHARED = dict.fromkeys(_ANNOUNCEMENTS, _announced) | people.EVOLVERS | lifecycle.EVOLVERS | rounds.EVOLVERS
_ANY = _SHARED | rounds.BASE_EVOLVERS
