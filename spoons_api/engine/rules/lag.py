"""Evens out network delay: forgives it in races, and delays moves from quick connections (rules R2, L1 to L5)."""

from collections.abc import Mapping

from ..declare.messages import Caller, Command, Connections, Hold
from ..declare.units import LEAST_CREDIT_MS, Moment, PlayerId
from ..table.state import Player, Table

JITTER_MS = 50
LONGEST_LEAD_AMONG_STRANGERS_MS = 150
"""The longest that `level_lag` delays a move among strangers, one of whom could answer pings late on purpose."""


def round_trips(table: Table, connections: Connections) -> Mapping[PlayerId, int]:
    return table.sandbox.rtt_ms if table.sandbox and table.sandbox.manual_clock else connections.round_trips


def _lag(table: Table, player: PlayerId, connections: Connections) -> int:
    """Returns how many ms the player's connection can add to their reaction time, not counting jitter.

    On a socket that is one round trip: the start of the race goes out, and the press comes back. With long polls it is
    two, since news of a race that starts just after one poll was answered must wait for the next poll (rule L5).
    """
    if table.players[player].kind != "human":
        return 0
    polls = player in connections.polling and not table.manual_clock
    return round_trips(table, connections).get(player, 0) * (2 if polls else 1)


def credit(table: Table, player: PlayerId, connections: Connections) -> int:
    """Returns the network delay that a race forgives: how far `reaction_ms` may be below the server's own measure."""
    with_jitter = _lag(table, player, connections) * 3 // 2 + JITTER_MS
    return min(max(with_jitter, LEAST_CREDIT_MS), table.options.lag_credit_ms)


def paced_until(table: Table, player: Player) -> Moment:
    return Moment(player.paced_at + table.options.min_move_ms)


def held_until(table: Table, command: Command, caller: Caller, connections: Connections) -> Moment | None:
    options = table.options
    if not (options.level_lag or options.min_move_ms) or command.hold is Hold.NEVER:
        return None
    if table.manual_clock or not table.game_on:
        return None
    player, until = table.player(caller.viewer), caller.arrived
    if options.level_lag:
        until = Moment(until + _lead(table, player, connections))
    if options.min_move_ms and command.hold is Hold.PACED:
        until = max(until, paced_until(table, player))
    return until if until > caller.arrived else None


def _lead(table: Table, player: Player, connections: Connections) -> int:
    """Returns how many ms to delay this player's move, so that a quicker connection gives no advantage.

    The delay depends only on public facts, so its length reveals nothing hidden.
    """
    measured = {one: ms for one, ms in connections.round_trips.items() if one not in connections.polling}
    playing = (one.id for one in table.players.values() if not (one.out or one.has_computer))
    slowest = max((measured.get(one, 0) for one in playing), default=0)
    lead = max(min(slowest, table.options.lag_credit_ms) - measured.get(player.id, 0), 0)
    return min(lead, LONGEST_LEAD_AMONG_STRANGERS_MS) if table.among_strangers else lead
