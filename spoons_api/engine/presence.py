"""People who stop playing, and the pause when all of them have (T6)."""

from .messages import Event, Events
from .table import AnyTable, Player


def away_people(table: AnyTable) -> list[Player]:
    return [player for player in table.players.values() if player.away]


def everyone_away(table: AnyTable) -> bool:
    anyone = False
    for player in table.players.values():
        if player.kind == "human" and not player.out and not player.left:
            if not player.away:
                return False
            anyone = True
    return anyone


def go_away(player: Player) -> Events:
    yield Event("player_away", {"player": player.id})


def come_back(table: AnyTable, player: Player) -> Events:
    if player.away:
        yield Event("player_back", {"player": player.id})
        yield from pause_or_resume(table)


def pause_or_resume(table: AnyTable) -> tuple[Event, ...]:
    if table.status == "playing":
        if everyone_away(table):
            return (Event("game_paused", {"by": "idle"}),)
    elif table.paused_by == "idle" and not everyone_away(table):
        return (Event("game_resumed", {}),)
    return ()
