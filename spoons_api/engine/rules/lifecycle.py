"""The host's commands that take a table from lobby to game and back (T1, T2, T9)."""

from ..declare.messages import Caller, Decision, Events
from ..declare.refusals import AlreadyStarted, Paused, RoundNotOver, TooFewPlayers, WrongRound
from ..declare.units import Level
from ..game import Game
from ..table.commands import CloseTable, DealRound, PauseGame, PlayAgain, ResumeGame, StartGame
from ..table.events import GamePaused, GameResumed, GameStarted, PlayerBack, Rematch, TableClosed
from ..table.state import Table
from ..views import players_view
from .guards import require_game_on
from .idleness import away_people, everyone_away
from .seating import computer, require_room, require_seats_kind


def start(table: Table, game: Game, caller: Caller, command: StartGame) -> Decision:
    players = max(len(table.players), command.fill_to)
    if players > len(table.players):
        require_seats_kind(game, "bot", table.options)
        require_room(table, game, players)
    if table.status != "lobby":
        raise AlreadyStarted("The game has started. Ask for a `rematch` to begin again.")
    if players < game.min_players:
        raise TooFewPlayers(
            f"{game.title} needs {game.min_players} players, and this table has {players}. "
            "Wait for more, or seat computers with `fill_to`."
        )
    return Decision(begin(table, game, players, command.level))


def begin(table: Table, game: Game, players: int, level: Level) -> Events:
    while len(table.players) < players:
        yield computer(table, game, None, level)
    yield GameStarted()
    yield from game.deal(table)


def deal(table: Table, game: Game, caller: Caller, command: DealRound) -> Decision:
    require_game_on(table)
    if table.status == "paused":
        raise Paused("The game is paused. `resume` it first.")
    upcoming = table.rounds_dealt + 1
    named = command.round or upcoming
    if named == table.rounds_dealt:
        return Decision()
    if named != upcoming:
        raise WrongRound(f"The next round is round {upcoming}, not round {named}.")
    if table.round_in_play:
        raise RoundNotOver(f"Round {table.rounds_dealt} is still in play. Deal when it has a result.")
    return Decision(game.deal(table))


def pause(table: Table, game: Game, caller: Caller, command: PauseGame) -> Decision:
    require_game_on(table)
    return Decision() if table.paused_by == "host" else Decision([GamePaused("host")])


def resume(table: Table, game: Game, caller: Caller, command: ResumeGame) -> Decision:
    require_game_on(table)
    if table.status != "paused":
        return Decision()
    returning = away_people(table) if everyone_away(table) else []
    return Decision([*(PlayerBack(player.id) for player in returning), GameResumed()])


def rematch(table: Table, game: Game, caller: Caller, command: PlayAgain) -> Decision:
    if table.status == "lobby" or command.game_number not in (None, table.game_number):
        return Decision()
    return Decision(back_to_lobby(table, game))


def back_to_lobby(table: Table, game: Game) -> Events:
    if table.round_in_play:
        yield from game.void(table)
    yield Rematch(table.game, [dict(player) for player in players_view(table, game)], table.winner)


def close(table: Table, game: Game, caller: Caller, command: CloseTable) -> Decision:
    return Decision([TableClosed()])
