"""People who stop playing, and the pause when all of them have (T6, T11)."""

from .commands import Back
from .events import GamePaused, GameResumed, PlayerAway, PlayerBack
from .game import Game
from .messages import Caller, Decision, Event, Events
from .table import Player, Table


def note_who_owes(table: Table, game: Game, event: Event) -> None:
    """Starts and stops the players' idle time after an event. It sets what happens next, never what happened."""
    owing = game.owing(table) if table.round and table.round.result is None else ()
    holding_up, mover = owing and game.holding_up(table, owing), event.mover
    for player in table.players.values():
        if player.id not in owing:
            player.owing_since = player.holding_up_since = None
            continue
        if player.owing_since is None or player.id == mover:
            player.owing_since = table.clock
        if holding_up is not owing and player.id not in holding_up:
            player.holding_up_since = None
        elif player.holding_up_since is None or (player.id == mover and event.moves_play_on()):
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
