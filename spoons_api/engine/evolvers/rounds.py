"""Applies the part of a round's events that all games share: the deal, races, the result and the host's corrections."""

from ..declare.fields import by_message
from ..table import events
from ..table.state import Press, Table
from .people import issue_token


def _round_dealt(table: Table, event: events.RoundDealt) -> None:
    table.rounds_dealt, table.next_round_at = event.round, None
    table.round_start_seq = table.public_seq
    for player in table.players.values():
        player.blind = False
        if not player.out:
            player.dealt_in = player.has_played = True


def enter_race(table: Table, event: events.PressEvent) -> None:
    """Adds a press, such as a grab, to the race. A game calls this from the evolver of its own `PressEvent`."""
    race = table.current.race
    assert race is not None
    race.presses.append(Press(event.player, event.stamp, event.arrived, event.claimed, event.credit))
    if event.window_ms is not None:
        race.window_closes_at = table.after(event.window_ms)


def _fumbled(table: Table, event: events.Fumbled) -> None:
    player = table.players[event.player]
    player.fumbled_until, player.fumbled_in_round = table.after(event.for_ms), table.rounds_dealt


def _fumble_over(table: Table, event: events.FumbleOver) -> None:
    table.players[event.player].fumbled_until = None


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
    issue_token(table, player, event.token_serial, event.awaits_code)
    _ruling(table, event)


def _ruling(table: Table, event: events.RulingEvent) -> None:
    for player_id in event.back_in:
        player = table.players[player_id]
        player.out = player.forfeit = player.removed = False
    if event.reopens:
        table.winners, table.ended_at, table.starts_at = [], None, None


EVOLVERS = by_message(_fumbled, _fumble_over, _player_returned)
BASE_EVOLVERS = by_message(_round_dealt, _round_ended, _result_corrected, _ruling)
"""The evolvers of the shared events that a game must subclass."""
