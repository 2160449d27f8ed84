"""Applies the events of a table's life: its setup, its clock, and each game's start, pauses and end."""

from ..declare.fields import by_message
from ..declare.units import PlayTime
from ..table import events
from ..table.state import Player, Table
from .people import remember


def _table_changed(table: Table, event: events.TableChanged) -> None:
    table.players = {player_id: table.players[player_id] for player_id in event.order}
    table.room = event.room or table.room
    table.ever_listed |= table.room.listed


def _countdown_set(table: Table, event: events.CountdownSet) -> None:
    table.starts_at = None if event.ms is None else table.after(event.ms)


def _listing_leased(table: Table, event: events.ListingLeased) -> None:
    table.listed_until = event.until


def _time_skipped(table: Table, event: events.TimeSkipped) -> None:
    if event.ms is not None:
        table.clock = PlayTime(event.at - table.clock_offset - event.ms)
    table.clock_offset = event.at - table.clock
    if table.round and table.round.race:
        table.round.race.interrupted_at = table.clock
        table.round.race.stalled_ms += event.ms if event.stall and event.ms else 0


def _run_clock(table: Table) -> None:
    """Ends any pause, so that play time continues from where it stopped."""
    table.clock_offset = table.time - table.clock
    table.paused_by = None
    table.pausing &= table.status == "playing"


def _game_started(table: Table, event: events.GameStarted) -> None:
    _run_clock(table)
    table.starts_at, table.started_at = None, event.at
    for player in table.players.values():
        player.ready, player.benched, player.out = False, player.sitting_out, player.sitting_out


def _game_resumed(table: Table, event: events.GameResumed) -> None:
    _run_clock(table)


def _game_paused(table: Table, event: events.GamePaused) -> None:
    table.paused_by = event.by
    table.pausing &= event.by != "host"


def _pause_asked(table: Table, event: events.PauseAsked) -> None:
    table.pausing = True


def _pause_called_off(table: Table, event: events.PauseCalledOff) -> None:
    table.pausing = False


def _game_over(table: Table, event: events.GameOver) -> None:
    _run_clock(table)
    table.winners = [event.winner] if event.winner else [result.player for result in event.results if result.won]
    table.ended_at, table.next_round_at = event.at, None


def _winner_changed(table: Table, event: events.WinnerChanged) -> None:
    table.past_games[event.game_number] = event.summary


def _rematch(table: Table, event: events.Rematch) -> None:
    _run_clock(table)
    table.game_number += 1
    table.first_round = table.rounds_dealt + 1
    table.round, table.winners, table.ended_at, table.next_round_at = None, [], None, None
    for player in table.players.values():
        if player.left:
            remember(table, player)
    table.players = {one.id: one.lasting_fields_as(Player) for one in table.players.values() if not one.left}


def _table_retired(table: Table, event: events.TableRetired) -> None:
    table.retired, table.starts_at, table.transfers = True, None, []


def _table_closed(table: Table, event: events.TableClosed) -> None:
    table.closed = True


EVOLVERS = by_message(
    _table_changed,
    _countdown_set,
    _listing_leased,
    _time_skipped,
    _game_started,
    _game_resumed,
    _game_paused,
    _pause_asked,
    _pause_called_off,
    _game_over,
    _winner_changed,
    _rematch,
    _table_retired,
    _table_closed,
)
