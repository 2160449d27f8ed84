"""Choosing a table's game, options and order."""

from collections.abc import Mapping

from .game import SHARED_OPTIONS, AnyGame
from .messages import Command, Decision, Event, Json
from .refusal import Refusal, invalid
from .seating import require_room, require_seats_kind
from .table import AnyTable


def choose_options(game: AnyGame, current: Json, request: Json, deals: list[Json]) -> Json:
    """Every option of `game`: the current ones, under the request's preset, under its options."""
    options = {**game.defaults, **SHARED_OPTIONS, **current}
    if "preset" in request:
        if request["preset"] not in game.presets:
            raise invalid("preset", f"{game.name.title()} has no such preset.")
        options |= game.presets[request["preset"]]
    for name, value in request.get("options", {}).items():
        if name not in options:
            raise invalid(f"options.{name}", f"Not an option of {game.name.title()}.")
        options[name] = value
    game.check_setup(options, deals)
    return options


def configure(table: AnyTable, games: Mapping[str, AnyGame], command: Command) -> Decision:
    request = command.args
    order = request.get("order", list(table.players))
    if sorted(order) != sorted(table.players):
        raise invalid("order", f"List each player once: {', '.join(table.players)}.")
    game, options = games[request.get("game", table.game)], table.options
    if request.keys() - {"order"}:
        kept = options if game.name == table.game else {name: options[name] for name in SHARED_OPTIONS}
        deals = table.sandbox.deals if table.sandbox and table.sandbox.game == game.name else []
        options = choose_options(game, kept, request, deals)
        if table.status != "lobby":
            raise Refusal("already_started", "The game and its options change only in the lobby. Ask for a rematch.")
        for player in table.players.values():
            require_seats_kind(game, player.kind, options)
        require_room(game, len(table.players))
    if (game.name, options, order) == (table.game, table.options, list(table.players)):
        return Decision()
    return Decision([Event("table_changed", {}, hidden={"game": game.name, "options": options, "order": order})])
