"""People who stop playing, and the pause when all of them have (T6, T11)."""

from ..declare.messages import Caller, Decision, Event, Events
from ..declare.units import PlayTime
from ..game import Game
from ..table.commands import Back
from ..table.events import GamePaused, GameResumed, PlayerAway, PlayerBack
from ..table.state import Player, Table


def note_who_owes(table: Table, game: Game, event: Event) -> None:
    """Starts and stops the players' idle time after an event. It sets what happens next, never what happened."""
    in_play = table.round_in_play
    for player_id in game.affected(table, event) if event.is_routine else table.players:
        player, moved = table.players[player_id], player_id == event.mover
        if not (in_play and game.owes(table, player_id)):
            player.owing_since = player.holding_up_since = None
            continue
        if moved or player.owing_since is None:
            player.owing_since = table.clock
        if not game.holds_up(table, player_id):
            player.holding_up_since = None
        elif player.holding_up_since is None or (moved and event.moves_play_on()):
            player.holding_up_since = table.clock


def next_away(table: Table) -> tuple[PlayTime, Player, bool] | None:
    """When the next person will be away, who that is, and whether it is for stalling and not for silence."""
    idle_ms = table.options.idle_ms
    idlest: Player | None = None
    staller: Player | None = None
    idle_since = stalling_since = table.clock + 1
    for player in table.players.values():
        if player.owing_since is None or player.level or player.away or player.left:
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
    return [player for player in table.players.values() if player.away]


def everyone_away(table: Table) -> bool:
    anyone = False
    for player in table.players.values():
        if player.kind == "human" and not player.out and not player.left:
            if not player.away:
                return False
            anyone = True
    return anyone


def go_away(player: Player) -> Events:
    yield PlayerAway(player.id)


def back(table: Table, game: Game, caller: Caller, command: Back) -> Decision:
    return Decision(come_back(table, table.player(caller.viewer)))


def come_back(table: Table, player: Player) -> Events:
    if player.away:
        yield PlayerBack(player.id)
        yield from pause_or_resume(table)


def pause_or_resume(table: Table) -> tuple[Event, ...]:
    if table.status == "playing":
        if everyone_away(table):
            return (GamePaused("idle"),)
    elif table.paused_by == "idle" and not everyone_away(table):
        return (GameResumed(),)
    return ()
