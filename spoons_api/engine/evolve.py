"""Applies an event to a table. Nothing here decides anything or asks a rule, so a stored game always reads the same."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

import msgspec

from .declare.fields import by_message
from .declare.messages import Event
from .declare.units import PlayerId, PlayTime, Status
from .game import Game, Games
from .table import events
from .table.room import Room
from .table.state import HostClaim, Person, Player, Press, Table

TRANSFERS_PER_SEAT = 3
PEOPLE_REMEMBERED = 1000
"""Of those who have left. Past it, the first to be forgotten are those who never played."""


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
        of_table(table, event)
        # A busy server skips time at every table at once, and must not be made busier by that.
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
    """A game's form of a shared event is applied by the game first, and then as the shared event."""
    return {
        kind: _Evolvers(game.evolvers.get(kind), next((_ANY[base] for base in kind.__mro__ if base in _ANY), None))
        for kind in (*_SHARED, *game.evolvers)
    }


def shared_events() -> list[type[Event]]:
    """Returns the events that the engine itself applies at a table of any game."""
    return list(_SHARED)


def is_shared(kind: type[Event]) -> bool:
    """Whether it is an event of any table, or a game's form of one."""
    return any(base in _ANY for base in kind.__mro__)


@cache
def event_types(game: Game) -> Mapping[str, type[Event]]:
    """Every event that a table of this game can have after its opening, by `type`."""
    return {kind.type: kind for kind in _evolvers(game)}


def _player_joined(table: Table, event: events.PlayerJoined) -> None:
    before = table.former.pop(event.player, None)
    table.players_joined += before is None
    player = table.players[event.player] = (before or Person(event.player, event.name, event.kind)).afresh()
    player.name, player.level, player.user, player.is_opener = event.name, event.level, event.user, event.is_opener
    player.program, player.data, player.sitting_out = event.program, event.data or {}, event.sitting_out
    player.benched = player.out = event.benched
    _issue_token(table, player, event.token_serial, event.awaits_code)


def _issue_token(table: Table, player: Player, serial: int, awaits_code: bool = False) -> None:
    player.token_serial = serial
    if not awaits_code:
        player.left_with, player.arrived_at = None, table.time
    _withdraw_transfers(table, player.id)


def _player_renamed(table: Table, event: events.PlayerRenamed) -> None:
    table.players[event.player].name = event.name


def _player_changed(table: Table, event: events.PlayerChanged) -> None:
    player = table.players[event.player]
    player.ready, player.data, player.sitting_out = event.ready, event.data, event.sitting_out
    _set_host(table, player, event.host)


def _set_host(table: Table, player: Player, is_host: bool) -> None:
    player.host = is_host
    if not is_host:
        table.transfers = [one for one in table.transfers if not (one.by_host and one.by == player.id)]


def _player_left(table: Table, event: events.PlayerLeft) -> None:
    player = table.players[event.player]
    if table.game_on and not (player.out or player.forfeit):
        player.forfeit, player.removed, player.blind, player.computer_since = True, event.removed, True, table.clock
    if player.left_with is None:
        player.left_with = player.token_serial
    player.left, player.away, player.ready, player.sitting_out = True, False, False, False
    _set_host(table, player, False)
    _withdraw_transfers(table, player.id)
    if table.status == "lobby" or player.benched:
        _remember(table, table.players.pop(player.id))


def _remember(table: Table, player: Player) -> None:
    table.former[player.id] = Person(**{name: getattr(player, name) for name in Person.__dataclass_fields__})
    if len(table.former) > PEOPLE_REMEMBERED:
        forgotten = min(table.former.values(), key=lambda person: person.has_played).id
        del table.former[forgotten]
        table.private_seq.pop(forgotten, None)


def _player_away(table: Table, event: events.PlayerAway) -> None:
    player = table.players[event.player]
    player.away, player.computer_since = True, table.clock


def _player_back(table: Table, event: events.PlayerBack) -> None:
    player = table.players[event.player]
    player.away, player.owing_since, player.moved_at = False, None, table.time


def _player_out(table: Table, event: events.PlayerOut) -> None:
    player = table.players[event.player]
    player.out, player.away = True, False


def _token_replaced(table: Table, event: events.TokenReplaced) -> None:
    player = table.players[event.player]
    player.blind |= event.blind
    _issue_token(table, player, event.token_serial)


def _host_claimed(table: Table, event: events.HostClaimed) -> None:
    table.host_claim = HostClaim(event.player, event.at)
    table.players[event.player].host = True


def _host_token_replaced(table: Table, event: events.HostTokenReplaced) -> None:
    table.host_serial, table.host_claim = event.token_serial, None
    table.transfers = [one for one in table.transfers if not one.by_host]
    for player in table.players.values():
        player.host = False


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


def _listing_leased(table: Table, event: events.ListingLeased) -> None:
    table.listed_until = event.until


def _fumbled(table: Table, event: events.Fumbled) -> None:
    player = table.players[event.player]
    player.fumbled_until, player.fumbled_in_round = table.after(event.for_ms), table.rounds_dealt


def _fumble_over(table: Table, event: events.FumbleOver) -> None:
    table.players[event.player].fumbled_until = None


def _table_changed(table: Table, event: events.TableChanged) -> None:
    table.players = {player_id: table.players[player_id] for player_id in event.order}
    table.room = event.room or table.room
    table.ever_listed |= table.room.listed


def _table_retired(table: Table, event: events.TableRetired) -> None:
    table.retired, table.starts_at, table.transfers = True, None, []


def _table_closed(table: Table, event: events.TableClosed) -> None:
    table.closed = True


def _time_skipped(table: Table, event: events.TimeSkipped) -> None:
    if event.ms is not None:
        table.clock = PlayTime(event.at - table.clock_offset - event.ms)
    table.clock_offset = event.at - table.clock
    if table.round and table.round.race:
        table.round.race.interrupted_at = table.clock
        table.round.race.stalled_ms += event.ms if event.stall and event.ms else 0


def _run_clock(table: Table, status: Status) -> None:
    table.clock_offset = table.time - table.clock
    table.status, table.paused_by = status, None
    table.pausing &= status == "playing"


def _game_started(table: Table, event: events.GameStarted) -> None:
    _run_clock(table, "playing")
    table.starts_at, table.started_at = None, event.at
    for player in table.players.values():
        player.ready, player.benched, player.out = False, player.sitting_out, player.sitting_out


def _game_resumed(table: Table, event: events.GameResumed) -> None:
    _run_clock(table, "playing")


def _game_paused(table: Table, event: events.GamePaused) -> None:
    table.status, table.paused_by = "paused", event.by
    table.pausing &= event.by != "host"


def _pause_asked(table: Table, event: events.PauseAsked) -> None:
    table.pausing = True


def _pause_called_off(table: Table, event: events.PauseCalledOff) -> None:
    table.pausing = False


def _game_over(table: Table, event: events.GameOver) -> None:
    _run_clock(table, "finished")
    table.winners = [event.winner] if event.winner else [result.player for result in event.results if result.won]
    table.ended_at, table.next_round_at = event.at, None


def _winner_changed(table: Table, event: events.WinnerChanged) -> None:
    table.past_games[event.game_number] = event.summary


def _rematch(table: Table, event: events.Rematch) -> None:
    _run_clock(table, "lobby")
    table.game_number += 1
    table.first_round = table.rounds_dealt + 1
    table.round, table.winners, table.ended_at, table.next_round_at = None, [], None, None
    for player in table.players.values():
        if player.left:
            _remember(table, player)
    table.players = {player.id: player.afresh() for player in table.players.values() if not player.left}


def _round_dealt(table: Table, event: events.RoundDealt) -> None:
    table.rounds_dealt, table.next_round_at = event.round, None
    table.round_start_seq = table.public_seq
    for player in table.players.values():
        player.blind = False
        if not player.out:
            player.dealt_in = player.has_played = True


def _round_ended(table: Table, event: events.RoundEnded) -> None:
    table.current.result = event.result
    table.next_round_at = None if event.next_round_ms is None else table.after(event.next_round_ms)


def _result_corrected(table: Table, event: events.ResultCorrected) -> None:
    if table.current.number == event.round:
        table.current.result = event.result
    _ruling(table, event)


def _player_returned(table: Table, event: events.PlayerReturned) -> None:
    player = table.players[event.player]
    player.left, player.forfeit = False, event.forfeit
    _issue_token(table, player, event.token_serial, event.awaits_code)
    _ruling(table, event)


def _ruling(table: Table, event: events.RulingEvent) -> None:
    for player_id in event.back_in:
        player = table.players[player_id]
        player.out = player.forfeit = player.removed = False
    if event.reopens:
        table.status, table.winners, table.ended_at, table.starts_at = "playing", [], None, None


def enter_race(table: Table, event: events.PressEvent) -> None:
    race = table.current.race
    assert race is not None
    race.presses.append(Press(event.player, event.stamp, event.arrived, event.claimed, event.credit))
    if event.window_ms is not None:
        race.window_closes_at = table.after(event.window_ms)


def _announced(table: Table, event: Event) -> None:
    """Applies an event that only tells viewers something, and so changes nothing itself."""


_ANNOUNCEMENTS = (events.Said, events.ClockAdvanced, events.CountdownChanged, events.GameReopened, events.HostMoved)
_SHARED = dict.fromkeys(_ANNOUNCEMENTS, _announced) | by_message(
    *(_player_joined, _player_renamed, _player_left, _player_away, _player_back, _player_out, _token_replaced),
    *(_table_changed, _game_started, _game_paused, _game_resumed, _game_over, _rematch, _table_closed),
    *(_player_changed, _host_claimed, _host_token_replaced, _transfer_offered, _transfer_redeemed),
    *(_countdown_set, _fumbled, _fumble_over, _time_skipped, _listing_leased),
    *(_player_returned, _pause_asked, _pause_called_off, _table_retired, _winner_changed),
)
_ANY = _SHARED | by_message(_round_dealt, _round_ended, _result_corrected, _ruling)
