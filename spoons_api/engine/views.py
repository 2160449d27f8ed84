"""Builds the view of a table that one viewer is sent, from only what that viewer may know (rule T4)."""

from typing import cast

from .declare.units import OPERATOR, Host, Moment, Viewer
from .game import Game
from .rules import seats
from .rules.lifecycle import may_rematch
from .table.shapes import Departed, PlayerView, SharedView, View, You
from .table.state import Person, Player, Table

DEPARTED_SHOWN = 20


def player_view(table: Table, game: Game, player: Player, with_user: bool = False) -> PlayerView:
    shared: PlayerView = {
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
        "sitting_out": player.sitting_out,
        "host": player.host,
        "benched": player.benched,
        "forfeit": player.forfeit,
    }
    if with_user:
        shared["user"] = player.user
    return game.player_view(table, shared)


def join_url(table: Table, public_url: str | None = None) -> str:
    return (table.join_url or f"{public_url or table.origin}/join/{{id}}").replace("{id}", table.id)


def transfer_page(table: Table, public_url: str | None, callers_origin: str) -> str:
    """Returns the URL of the page that a seat's transfer link opens.

    At a table of strangers it is never a URL that a player chose, since that player's site would get the transfer code.
    """
    if not table.among_strangers or (table.join_url and table.opened_by_key):
        return join_url(table, public_url)
    return f"{public_url or callers_origin}/join/{table.id}"


def shared_view(table: Table, game: Game, public_url: str | None = None, with_users: bool = False) -> SharedView:
    return {
        "id": table.id,
        "game": table.game,
        "game_number": table.game_number,
        "status": table.status,
        "paused_by": table.paused_by,
        "pausing": table.pausing,
        "join_url": join_url(table, public_url),
        "sandbox": table.sandbox is not None,
        "match": table.match is not None,
        "room": table.room,
        "starts_at": table.moment_if(table.starts_at),
        "options": table.options,
        "players": [player_view(table, game, player, with_users) for player in table.players.values()],
        "winner": table.winner,
        "winners": table.winners[:],
    }


def own_view(table: Table, game: Game, viewer: Viewer) -> You | None:
    if viewer is None:
        return None
    player = None if isinstance(viewer, Host) else table.players[viewer]
    blind = table.is_blind(viewer)
    own = game.own_view(table, None if player is None or player.benched or blind else player)
    player_id, is_host = (player.id, player.host) if player else (None, True)
    you = cast(You, {"player": player_id, "host": is_host, "blind": blind, **own})
    if you["host"]:
        departed = table.departed()[: -DEPARTED_SHOWN - 1 : -1]
        you["host_can"] = _host_can(table, game, viewer, departed)
        you["departed"] = [Departed(id=one.id, name=one.name, kind=one.kind) for one in departed]
    return you


def _host_can(table: Table, game: Game, viewer: Viewer, departed: list[Person]) -> list[str]:
    is_opener, options = isinstance(viewer, Host), table.options
    if table.retired:
        return ["close"] * is_opener
    scorekeeping = game.scorekeeping(options)
    has_free_seat = seats.has_free_seat(table, game)
    devices = [player for player in table.players.values() if player.has_token]

    def is_movable(person: Person) -> bool:
        return person.user is None or viewer is OPERATOR

    allowed = {
        "start": table.status == "lobby" and len(table.entrants()) >= game.min_players,
        "deal": table.status == "playing" and not table.round_in_play,
        "pause": table.status == "playing" and not table.pausing,
        "resume": table.status == "paused" or table.pausing,
        "rematch": table.status != "lobby" and may_rematch(table, viewer),
        "add_bot": has_free_seat and not table.match and not seats.why_not_seat(game, "bot", options),
        "add_guest": has_free_seat and not table.match and not seats.why_not_seat(game, "guest", options),
        "move_seat": any(map(is_movable, devices)),
        "return": (not table.game_on or scorekeeping is not None)
        and seats.seats_taken(table) < seats.capacity(table, game)
        and any(is_movable(person) and not seats.why_not_seat(game, person.kind, options) for person in departed),
        "set_winner": table.has_host_scored_game,
        "name_host": bool(devices) and not table.match,
        "close": is_opener,
        "replace_host_token": is_opener and not table.match,
        "move_host": is_opener and not table.match,
    }
    shared = [command for command, is_allowed in allowed.items() if is_allowed]
    return shared + scorekeeping.host_can(table) if scorekeeping else shared


def view(table: Table, game: Game, viewer: Viewer, now: Moment) -> View:
    return {
        **shared_view(table, game, with_users=viewer is OPERATOR),
        "now": now,
        "round": game.round_view(table, game.covered(table, viewer)) if table.round else None,
        "seq": table.seq(viewer),
        "you": own_view(table, game, viewer),
    }
