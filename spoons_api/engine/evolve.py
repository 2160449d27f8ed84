"""Applies an event to a table. Nothing here decides anything or asks a rule, so a stored game always reads the same."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

import msgspec

from .declare.fields import by_message
from .declare.messages import Event
from .declare.units import HOST_SEAT, PlayerId, PlayTime, Status
from .game import Game, Games
from .table import events
from .table.room import Room
from .table.state import HostClaim, Player, Press, Table

TRANSFERS_PER_SEAT = 3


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

    of_game, of_table = _evolvers(games[table.game])[type(event)]
    if of_game:
        of_game(table, event)
    if of_table:
        of_table(table, event)
        # A busy server skips time at every table at once, and must not be made busier by that.
        if type(event) is not events.TimeSkipped or table.starts_at is not None:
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


def is_shared(kind: type[Event]) -> bool:
    """Whether it is an event of any table, or a game's form of one."""
    return any(base in _ANY for base in kind.__mro__)


@cache
def event_types(game: Game) -> Mapping[str, type[Event]]:
    """Every event that a table of this game can have after its opening, by `type`."""
    return {kind.type: kind for kind in _evolvers(game)}


def _player_joined(table: Table, event: events.PlayerJoined) -> None:
    table.players_joined += 1
    player = Player(event.player, event.name, event.kind, event.level, token_serial=event.token_serial)
    player.program, player.data = event.program, event.data or {}
    table.players[player.id] = player


def _player_renamed(table: Table, event: events.PlayerRenamed) -> None:
    table.players[event.player].name = event.name


def _player_changed(table: Table, event: events.PlayerChanged) -> None:
    player = table.players[event.player]
    player.ready, player.data = event.ready, event.data


def _said(table: Table, event: events.Said) -> None:
    """Only the log keeps it."""


def _player_left(table: Table, event: events.PlayerLeft) -> None:
    player = table.players[event.player]
    if table.status == "lobby":
        del table.players[player.id]
    player.left, player.away, player.ready, player.computer_since = True, False, False, table.clock
    _withdraw_transfers(table, player.id)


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
    _withdraw_transfers(table, event.player)


def _host_claimed(table: Table, event: events.HostClaimed) -> None:
    table.host_claim = HostClaim(event.player, event.at)


def _host_token_replaced(table: Table, event: events.HostTokenReplaced) -> None:
    table.host_serial, table.host_claim = event.token_serial, None
    table.transfers = [one for one in table.transfers if not one.by_host]


def _transfer_offered(table: Table, event: events.TransferOffered) -> None:
    seat = event.transfer.seat
    latest = [*(one for one in table.transfers if one.seat == seat), event.transfer][-TRANSFERS_PER_SEAT:]
    table.transfers = [one for one in table.transfers if one.seat != seat and one.expires_at > event.at] + latest


def _transfer_redeemed(table: Table, event: events.TransferRedeemed) -> None:
    table.transfers = [one for one in table.transfers if one.number != event.number]


def _withdraw_transfers(table: Table, seat: PlayerId) -> None:
    table.transfers = [one for one in table.transfers if one.seat != seat]


def _countdown_set(table: Table, event: events.CountdownSet) -> None:
    table.starts_at = None if event.ms is None else table.after(event.ms)


def _fumbled(table: Table, event: events.Fumbled) -> None:
    player = table.players[event.player]
    player.fumbled_until, player.fumbled_in_round = table.after(event.for_ms), table.rounds_dealt


def _fumble_over(table: Table, event: events.FumbleOver) -> None:
    table.players[event.player].fumbled_until = None


def _table_changed(table: Table, event: events.TableChanged) -> None:
    table.players = {player_id: table.players[player_id] for player_id in event.order}
    table.room = event.room or table.room
    if table.room.listed:
        table.ever_listed = True
        table.transfers = [one for one in table.transfers if one.seat == HOST_SEAT or not one.by_host]


def _table_closed(table: Table, event: events.TableClosed) -> None:
    table.closed = True


def _time_skipped(table: Table, event: events.TimeSkipped) -> None:
    if event.ms is not None:
        table.clock = PlayTime(event.at - table.clock_offset - event.ms)
    table.clock_offset = event.at - table.clock
    if table.round and table.round.race:
        table.round.race.interrupted_at = table.clock
        table.round.race.stalled_ms += event.ms if event.stall and event.ms else 0


def _clock_advanced(table: Table, event: events.ClockAdvanced) -> None:
    """Its moment is all that it brings."""


def _run_clock(table: Table, status: Status) -> None:
    table.clock_offset = table.time - table.clock
    table.status, table.paused_by = status, None


def _game_started(table: Table, event: events.GameStarted) -> None:
    _run_clock(table, "playing")
    table.starts_at = None
    for player in table.players.values():
        player.ready = False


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
    table.players = {player.id: _afresh(player) for player in table.players.values() if not player.left}


def _afresh(old: Player) -> Player:
    return Player(
        old.id,
        old.name,
        old.kind,
        old.level,
        ready=old.ready,
        program=old.program,
        data=old.data,
        token_serial=old.token_serial,
    )


def _round_dealt(table: Table, event: events.RoundDealt) -> None:
    table.rounds_dealt, table.next_round_at = event.round, None
    table.round_start_seq = table.public_seq


def _round_ended(table: Table, event: events.RoundEnded) -> None:
    table.current.result = event.result
    table.next_round_at = None if event.next_round_ms is None else table.after(event.next_round_ms)


def _result_corrected(table: Table, event: events.ResultCorrected) -> None:
    if table.current.number == event.round:
        table.current.result = event.result
    _ruling(table, event)


def _player_returned(table: Table, event: events.PlayerReturned) -> None:
    player = table.players[event.player]
    player.left, player.token_serial = False, event.token_serial
    _ruling(table, event)


def _ruling(table: Table, event: events.RulingEvent) -> None:
    for player_id in event.back_in:
        table.players[player_id].out = False
    if event.reopens:
        table.status, table.winner, table.starts_at = "playing", None, None


def enter_race(table: Table, event: events.PressEvent) -> None:
    race = table.current.race
    assert race is not None
    race.presses.append(Press(event.player, event.stamp, event.arrived, event.claimed, event.credit))
    if event.window_ms is not None:
        race.window_closes_at = table.after(event.window_ms)


_SHARED = by_message(
    *(_player_joined, _player_renamed, _player_left, _player_away, _player_back, _player_out, _token_replaced),
    *(_table_changed, _game_started, _game_paused, _game_resumed, _game_over, _rematch, _table_closed),
    *(_player_changed, _said, _host_claimed, _host_token_replaced, _transfer_offered, _transfer_redeemed),
    *(_countdown_set, _fumbled, _fumble_over, _time_skipped, _clock_advanced),
)
_ANY = _SHARED | by_message(_round_dealt, _round_ended, _result_corrected, _player_returned, _ruling)
