"""The host's commands that take a table from lobby to game and back (rules T1, T2, T9, G15)."""

from ..declare.messages import Caller, Connections, Decision, Event, Events
from ..declare.refusals import AlreadyStarted, NotAllowed, Paused, RoundNotOver, TooFewPlayers, WrongRound
from ..declare.units import Level, Viewer
from ..game import Game
from ..table.commands import CloseTable, DealRound, PauseGame, PlayAgain, ResumeGame, StartGame
from ..table.events import (
    GamePaused,
    GameResumed,
    GameStarted,
    PauseAsked,
    PauseCalledOff,
    PlayerBack,
    Rematch,
    TableClosed,
    TableRetired,
)
from ..table.state import Table
from .ending import game_over
from .guards import require_game_on
from .idleness import away_people, everyone_away
from .players import is_own_seat
from .seating import computer
from .seats import require_room, require_seats_kind


def start(table: Table, game: Game, caller: Caller, connections: Connections, command: StartGame) -> Decision:
    seated = len(table.entrants())
    players = max(seated, command.fill_to)
    if players > seated:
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
    while len(table.entrants()) < players:
        yield computer(table, game, level)
    yield GameStarted()
    yield from game.deal(table)


def deal(table: Table, game: Game, caller: Caller, connections: Connections, command: DealRound) -> Decision:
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


def pause(table: Table, game: Game, caller: Caller, connections: Connections, command: PauseGame) -> Decision:
    """Pauses the game.

    At a table of strangers (rule G15) the pause waits for the round to end. Otherwise a host could interrupt a race
    that they are losing.
    """
    require_game_on(table)
    if table.paused_by == "host" or table.pausing:
        return Decision()
    return Decision([PauseAsked() if table.among_strangers and table.round_in_play else GamePaused("host")])


def pause_if_asked(table: Table) -> Events:
    if table.pausing and not table.round_in_play:
        yield GamePaused("host")


def resume(table: Table, game: Game, caller: Caller, connections: Connections, command: ResumeGame) -> Decision:
    require_game_on(table)
    events: list[Event] = [PauseCalledOff()] if table.pausing else []
    if table.status == "paused":
        returning = away_people(table) if everyone_away(table) else []
        events += [*(PlayerBack(player.id) for player in returning), GameResumed()]
    return Decision(events)


def may_rematch(table: Table, viewer: Viewer) -> bool:
    """Whether this host may ask for a rematch. At a table of strangers, not while another person could still win."""
    rivals = (one for one in table.contenders() if one.kind == "human" and not is_own_seat(one, viewer))
    return not (table.among_strangers and table.game_on and any(rivals))


def rematch(table: Table, game: Game, caller: Caller, connections: Connections, command: PlayAgain) -> Decision:
    if table.status == "lobby" or command.game_number not in (None, table.game_number):
        return Decision()
    if not may_rematch(table, caller.viewer):
        raise NotAllowed("This is a table of strangers, and someone is still in the game. Wait for `game_over`.")
    return Decision(back_to_lobby(table, game))


def back_to_lobby(table: Table, game: Game) -> Events:
    if table.round_in_play:
        yield from game.void(table)
    yield Rematch()


def retire(table: Table, game: Game) -> Events:
    """Ends play for good at a table whose log is full. Nobody wins a game that is cut short."""
    if table.round_in_play:
        yield from game.void(table)
    if table.game_on:
        yield game_over(table, game, [])
    yield TableRetired()


def close(table: Table, game: Game, caller: Caller, connections: Connections, command: CloseTable) -> Decision:
    return Decision([TableClosed()])
