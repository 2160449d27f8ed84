"""What a viewer is shown of a table, built up from what they may know (T4)."""

from .declare.units import HOST, Moment, Viewer
from .game import Game
from .rules.seating import has_free_seat
from .table.shapes import LastingView, PlayerView, View, You
from .table.state import Player, Table


def _player_view(player: Player) -> PlayerView:
    return {
        "id": player.id,
        "name": player.name,
        "kind": player.kind,
        "level": player.level,
        "out": player.out,
        "away": player.away,
        "left": player.left,
        "ready": player.ready,
        "program": player.program,
        "data": player.data,
    }


def players_view(table: Table, game: Game) -> list[PlayerView]:
    return [game.player_view(table, _player_view(player)) for player in table.players.values()]


def join_url(table: Table, public_url: str | None = None) -> str:
    if table.join_url:
        return table.join_url.replace("{id}", table.id)
    return f"{public_url or table.origin}/join/{table.id}"


def lasting_view(table: Table, game: Game, public_url: str | None = None) -> LastingView:
    return {
        "id": table.id,
        "game": table.game,
        "game_number": table.game_number,
        "status": table.status,
        "paused_by": table.paused_by,
        "join_url": join_url(table, public_url),
        "sandbox": table.sandbox is not None,
        "room": table.room,
        "starts_at": table.moment_if(table.starts_at),
        "options": table.options,
        "players": players_view(table, game),
        "winner": table.winner,
    }


def own_view(table: Table, game: Game, viewer: Viewer) -> You | None:
    if viewer is None:
        return None
    if viewer is HOST:
        you = game.own_view(table, None)
        you["host_can"] = _host_can(table, game)
        return you
    return game.own_view(table, table.players[viewer])


def _host_can(table: Table, game: Game) -> list[str]:
    has_seat = has_free_seat(table, game)
    allowed = {
        "start": table.status == "lobby" and len(table.players) >= game.min_players,
        "deal": table.status == "playing" and not table.round_in_play,
        "pause": table.status == "playing",
        "resume": table.status == "paused",
        "rematch": table.status != "lobby",
        "add_bot": has_seat and not game.why_not_seat("bot", table.options),
        "add_guest": has_seat and not game.why_not_seat("guest", table.options),
        "move_seat": not table.ever_listed and any(player.has_token for player in table.players.values()),
    }
    return [command for command, is_allowed in allowed.items() if is_allowed] + game.host_can(table)


def view(table: Table, game: Game, viewer: Viewer, now: Moment) -> View:
    return {
        **lasting_view(table, game),
        "now": now,
        "round": game.round_view(table, game.covered(table, viewer)) if table.round else None,
        "seq": table.seq(viewer),
        "you": own_view(table, game, viewer),
    }
