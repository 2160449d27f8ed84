"""Hands an idle person's seat to a computer, and pauses the game when everyone is idle (rules T6, T11)."""

from ..declare.messages import Caller, Connections, Decision, Event, Events
from ..declare.units import PlayTime
from ..game import Game
from ..table.commands import Back
from ..table.events import GamePaused, GameResumed, PlayerAway, PlayerBack
from ..table.state import Player, Table
from .presence import is_online


def note_who_owes(table: Table, game: Game, event: Event) -> None:
    """Starts or stops each player's idle timer after an event.

    This asks the game's current rules even for a stored event. That is safe, as the timers affect only future events.
    """
    in_play = table.round_in_play
    for player_id in game.affected(table, event) if event.is_routine else table.players:
        player, moved = table.players[player_id], player_id == event.mover
        if player.out or not (in_play and game.owes(table, player_id)):
            player.owing_since = player.holding_up_since = None
            continue
        if moved or player.owing_since is None:
            player.owing_since = table.clock
        if not game.holds_up(table, player_id):
            player.holding_up_since = None
        elif player.holding_up_since is None or (moved and event.moves_play_on()):
            player.holding_up_since = table.clock


def next_away(table: Table) -> tuple[PlayTime, Player, bool] | None:
    """Returns when the next person will be marked away, who that is, and whether it is for wasting time (rule T11)."""
    idle_ms = table.options.idle_ms
    idlest: Player | None = None
    staller: Player | None = None
    idle_since = stalling_since = table.clock + 1
    for player in table.players.values():
        if player.owing_since is None or player.has_computer:
            continue
        if player.owing_since < idle_since:
            idlest, idle_since = player, player.owing_since
        if player.holding_up_since is not None and player.holding_up_since < stalling_since:
            staller, stalling_since = player, player.holding_up_since
    if not (idlest and idle_ms):
        return None
    if staller and stalling_since + idle_ms <= idle_since:
        return PlayTime(stalling_since + 2 * idle_ms), staller, True
    return PlayTime(idle_since + idle_ms), idlest, False


def away_people(table: Table) -> list[Player]:
    """Returns the people who are away and could take their seats back now, which excludes any who are `is_blind`."""
    return [player for player in table.players.values() if player.away and not table.is_blind(player.id)]


def everyone_away(table: Table) -> bool:
    people = [player for player in table.contenders() if player.kind == "human"]
    return bool(people) and len(away_people(table)) == len(people)


def go_away(player: Player) -> Events:
    yield PlayerAway(player.id)


def back(table: Table, game: Game, caller: Caller, connections: Connections, command: Back) -> Decision:
    return Decision(come_back(table, table.player(caller.viewer)))


def come_back(table: Table, player: Player) -> Events:
    if player.away and not table.is_blind(player.id):
        yield PlayerBack(player.id)
        if table.paused_by == "idle":
            yield GameResumed()


def review(table: Table, connections: Connections) -> Events:
    """Pauses the game when everyone is idle, and resumes it when they no longer are. Runs after each change in a game.

    It also takes the computer off the seat of a player whose cards were hidden from them, once that round is over.
    """
    for player in away_people(table):
        if player.blind:
            yield PlayerBack(player.id)
    # A person who is out is waiting for the game to end, so the computers play on while that person is online.
    waiting = (player for player in table.players.values() if player.out or player.forfeit)
    is_idle = everyone_away(table) and not any(is_online(table, player, connections) for player in waiting)
    if is_idle and table.status == "playing":
        yield GamePaused("idle")
    elif table.paused_by == "idle" and not is_idle:
        yield GameResumed()
