"""Applies an event to a table. Nothing here decides anything or asks a rule, so a stored game always reads the same."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

import msgspec

from . import events
from .declarations import by_message
from .game import Game, Games
from .messages import Event
from .table import Player, Press, Table
from .units import PlayTime, Status


def opened(event: events.TableOpened, games: Games) -> Table:
    types = games[event.game].types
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

    of_game, of_table = _evolvers(games[table.game])[type(event)]
    if of_game:
        of_game(table, event)
    if of_table:
        of_table(table, event)
        table.revision += 1
        if isinstance(event, events.TableChanged | events.Rematch):
            _set_up_game(table, event, games)


def _set_up_game(table: Table, event: events.TableChanged | events.Rematch, games: Games) -> None:
    types = games[event.game].types
    if table.status == "lobby":
        table.game, table.score = event.game, types.score()
    if isinstance(event, events.TableChanged):
        table.options = msgspec.convert(event.options, types.options)


class _Evolvers(NamedTuple):
    of_game: Callable[..., None] | None
    of_table: Callable[..., None] | None


@cache
def _evolvers(game: Game) -> Mapping[type[Event], _Evolvers]:
    """A game's form of a shared event is applied by the game first, and then as the shared event."""
    return {
        kind: _Evolvers(game.evolvers.get(kind), next((_ANY[base] for base in kind.__mro__ if base in _ANY), None))
        for kind in (*_SHARED, *game.evolvers)
    }


@cache
def event_types(game: Game) -> Mapping[str, type[Event]]:
    """Every event that a table of this game can have after its opening, by `type`."""
    return {kind.type: kind for kind in _evolvers(game)}


def _player_joined(table: Table, event: events.PlayerJoined) -> None:
    table.players_joined += 1
    player = Player(event.player, event.name, event.kind, event.level, token_serial=event.token_serial)
    table.players[player.id] = player


def _player_renamed(table: Table, event: events.PlayerRenamed) -> None:
    table.players[event.player].name = event.name


def _player_left(table: Table, event: events.PlayerLeft) -> None:
    player = table.players[event.player]
    if table.status == "lobby":
        del table.players[player.id]
    player.left, player.away, player.computer_since = True, False, table.clock


def _player_away(table: Table, event: events.PlayerAway) -> None:
    player = table.players[event.player]
    player.away, player.computer_since = True, table.clock


def _player_back(table: Table, event: events.PlayerBack) -> None:
    player = table.players[event.player]
    player.away, player.owing_since = False, None


def _player_out(table: Table, event: events.PlayerOut) -> None:
    player = table.players[event.player]
    player.out, player.away = True, False


def _token_replaced(table: Table, event: events.TokenReplaced) -> None:
    table.players[event.player].token_serial = event.token_serial


def _fumbled(table: Table, event: events.Fumbled) -> None:
    player = table.players[event.player]
    player.fumbled_until, player.fumbled_in_round = table.after(event.for_ms), table.rounds_dealt


def _fumble_over(table: Table, event: events.FumbleOver) -> None:
    table.players[event.player].fumbled_until = None


def _table_changed(table: Table, event: events.TableChanged) -> None:
    table.players = {player_id: table.players[player_id] for player_id in event.order}


def _table_closed(table: Table, event: events.TableClosed) -> None:
    table.closed = True


def _time_skipped(table: Table, event: events.TimeSkipped) -> None:
    if event.ms is not None:
        table.clock = PlayTime(event.at - table.clock_offset - event.ms)
    table.clock_offset = event.at - table.clock
    if table.round and table.round.race:
        table.round.race.interrupted = True


def _clock_advanced(table: Table, event: events.ClockAdvanced) -> None:
    """Its moment is all that it brings."""


def _run_clock(table: Table, status: Status) -> None:
    table.clock_offset = table.time - table.clock
    table.status, table.paused_by = status, None


def _game_started(table: Table, event: events.GameStarted) -> None:
    _run_clock(table, "playing")


def _game_resumed(table: Table, event: events.GameResumed) -> None:
    _run_clock(table, "playing")


def _game_paused(table: Table, event: events.GamePaused) -> None:
    table.status, table.paused_by = "paused", event.by


def _game_over(table: Table, event: events.GameOver) -> None:
    _run_clock(table, "finished")
    table.winner, table.next_round_at = event.winner, None


def _rematch(table: Table, event: events.Rematch) -> None:
    _run_clock(table, "lobby")
    table.game_number += 1
    table.first_round = table.rounds_dealt + 1
    table.round = table.winner = table.next_round_at = None
    table.players = {
        player.id: Player(player.id, player.name, player.kind, player.level, token_serial=player.token_serial)
        for player in table.players.values()
        if not player.left
    }


def _round_dealt(table: Table, event: events.RoundDealt) -> None:
    table.rounds_dealt, table.next_round_at = event.round, None
    table.round_start_seq = table.public_seq


def _round_ended(table: Table, event: events.RoundEnded) -> None:
    table.current.result = event.result
    table.next_round_at = None if event.next_round_ms is None else table.after(event.next_round_ms)


def _result_corrected(table: Table, event: events.ResultCorrected) -> None:
    if table.current.number == event.round:
        table.current.result = event.result
    for player_id in event.back_in:
        table.players[player_id].out = False
    if event.reopens:
        table.status, table.winner = "playing", None


def enter_race(table: Table, event: events.PressEvent) -> None:
    race = table.current.race
    assert race is not None
    race.presses.append(Press(event.player, event.stamp, event.arrived, event.claimed, event.credit))
    if event.window_ms is not None:
        race.window_closes_at = table.after(event.window_ms)


_SHARED = by_message(
    *(_player_joined, _player_renamed, _player_left, _player_away, _player_back, _player_out, _token_replaced),
    *(_table_changed, _game_started, _game_paused, _game_resumed, _game_over, _rematch, _table_closed),
    *(_fumbled, _fumble_over, _time_skipped, _clock_advanced),
)
_ANY = _SHARED | by_message(_round_dealt, _round_ended, _result_corrected)
