"""What a viewer is shown of a table and of an event, built up from what they may know (T4)."""

from .game import AnyGame
from .messages import HOST, Event, Json
from .table import AnyTable


def players_view(table: AnyTable) -> list[Json]:
    return [
        {
            "id": player.id,
            "name": player.name,
            "kind": player.kind,
            "level": player.level,
            "letters": player.letters,
            "out": player.out,
            "away": player.away,
            "left": player.left,
        }
        for player in table.players.values()
    ]


def join_url(table: AnyTable, public_url: str | None = None) -> str:
    if table.join_url:
        return table.join_url.replace("{id}", table.id)
    return f"{public_url or table.origin}/join/{table.id}"


def lasting_view(table: AnyTable, public_url: str | None = None) -> Json:
    """The part that is the same for every viewer, and that no card changes."""
    return {
        "id": table.id,
        "game": table.game,
        "game_number": table.game_number,
        "status": table.status,
        "paused_by": table.paused_by,
        "join_url": join_url(table, public_url),
        "sandbox": table.sandbox is not None,
        "options": table.options,
        "players": players_view(table),
        "winner": table.winner,
    }


def own_view(table: AnyTable, game: AnyGame, viewer: str | None) -> Json | None:
    if viewer is None:
        return None
    if viewer == HOST:
        return {**game.own_view(table, None), "host_can": _host_can(table, game)}
    return game.own_view(table, table.players[viewer])


def _host_can(table: AnyTable, game: AnyGame) -> list[str]:
    allowed = {
        "start": table.status == "lobby" and len(table.players) >= game.min_players,
        "deal": table.status == "playing" and not table.round_in_play,
        "pause": table.status == "playing",
        "resume": table.status == "paused",
        "rematch": table.status != "lobby",
    }
    if len(table.players) < game.max_players and (
        table.status == "lobby" or (table.game_on and game.late_letters(table) is not None)
    ):
        allowed |= {f"add_{kind}": game.seats(kind, table.options) for kind in ("bot", "guest")}
    return [command for command, is_allowed in allowed.items() if is_allowed] + game.host_can(table)


def view(table: AnyTable, game: AnyGame, viewer: str | None, now: int) -> Json:
    return {
        **lasting_view(table),
        "now": now,
        "round": table.round and game.round_view(table, game.covered(table, viewer)),
        "seq": table.seq(viewer),
        "you": own_view(table, game, viewer),
    }


def show(events: list[Event], viewer: str | None, seq: int) -> list[Json]:
    """Those of `events` that a viewer is shown, numbered on from `seq`."""
    shown = []
    for event in events:
        if event.only is None or viewer in event.only:
            seq += 1
            fields = {"seq": seq, "at": event.at, "type": event.type, **event.shown}
            if event.own and viewer in event.own:
                fields |= event.own[viewer]
            shown.append(fields)
    return shown
