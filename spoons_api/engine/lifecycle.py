"""The host's commands that take a table from lobby to game and back (T1, T2, T9)."""

from .game import AnyGame
from .guards import require_game_on
from .messages import Command, Decision, Event, Events
from .presence import away_people, everyone_away
from .refusal import Refusal
from .seating import require_room, require_seats_kind, seat
from .table import AnyTable
from .views import players_view


def start(table: AnyTable, game: AnyGame, command: Command) -> Decision:
    players = max(len(table.players), command.args.get("fill_to", 0))
    if players > len(table.players):
        require_seats_kind(game, "bot", table.options)
    require_room(game, players)
    if table.status != "lobby":
        raise Refusal("already_started", "The game has started. Ask for a `rematch` to begin again.")
    if players < game.min_players:
        raise Refusal(
            "too_few_players",
            f"{game.name.title()} needs {game.min_players} players, and this table has {players}. "
            "Wait for more, or seat computers with `fill_to`.",
        )
    return Decision(_start(table, game, players, command.args.get("level", "standard")))


def _start(table: AnyTable, game: AnyGame, players: int, level: str) -> Events:
    while len(table.players) < players:
        yield from seat(table, "bot", None, level)
    yield Event("game_started", {})
    yield from game.deal(table)


def deal(table: AnyTable, game: AnyGame, command: Command) -> Decision:
    require_game_on(table)
    if table.status == "paused":
        raise Refusal("paused", "The game is paused. `resume` it first.")
    upcoming = table.rounds_dealt + 1
    named = command.args.get("round", upcoming)
    if named == table.rounds_dealt:
        return Decision()
    if named != upcoming:
        raise Refusal("wrong_round", f"The next round is round {upcoming}, not round {named}.")
    if table.round_in_play:
        raise Refusal("round_not_over", f"Round {table.rounds_dealt} is still in play. Deal when it has a result.")
    return Decision(game.deal(table))


def pause(table: AnyTable, game: AnyGame, command: Command) -> Decision:
    require_game_on(table)
    return Decision() if table.paused_by == "host" else Decision([Event("game_paused", {"by": "host"})])


def resume(table: AnyTable, game: AnyGame, command: Command) -> Decision:
    require_game_on(table)
    if table.status != "paused":
        return Decision()
    returning = away_people(table) if everyone_away(table) else []
    backs = [Event("player_back", {"player": player.id}) for player in returning]
    return Decision([*backs, Event("game_resumed", {})])


def rematch(table: AnyTable, game: AnyGame, command: Command) -> Decision:
    return Decision() if table.status == "lobby" else Decision(_rematch(table, game))


def _rematch(table: AnyTable, game: AnyGame) -> Events:
    if table.round_in_play:
        yield from game.void(table)
    final_score = {"game": table.game, "players": players_view(table), "winner": table.winner}
    yield Event("rematch", {}, hidden=final_score)


def close(table: AnyTable, game: AnyGame, command: Command) -> Decision:
    return Decision([Event("table_closed", {})])
