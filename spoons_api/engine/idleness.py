"""People who stop playing, and the pause when all of them have (T6, T11)."""

from .commands import Back
from .events import GamePaused, GameResumed, PlayerAway, PlayerBack
from .game import Game
from .messages import Caller, Decision, Event, Events
from .table import Player, Table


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
