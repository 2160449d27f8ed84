"""The host's commands that run a game: starting, dealing, pausing, a rematch, and a sandbox's clock."""

from typing import Annotated

from ...declare.fields import Between, InPath
from ...declare.messages import Access, Command, Route
from ...declare.refusals import (
    AlreadyStarted,
    NoSuchPlayer,
    NotAllowed,
    NotFound,
    NotPlaying,
    Paused,
    PlayerOut,
    Refusal,
    RoundNotOver,
    TableFull,
    TooFewPlayers,
    WrongRound,
)
from ...declare.units import MAX_PLAYERS, Level, PlayerId


def _for_host(name: str, operation_id: str, *refusals: type[Refusal], **example: object) -> Route:
    return Route(name, Access.HOST, "POST", f"/{name}", operation_id, refusals, example)


class StartGame(Command):
    """Start the game"""

    fill_to: Annotated[int, Between(1, MAX_PLAYERS), "Seats computers until there are this many players."] = 0
    level: Annotated[Level, "The level of the computers that `fill_to` seats; `standard` unless given."] = "standard"

    route = _for_host("start", "startGame", NotAllowed, TableFull, AlreadyStarted, TooFewPlayers, fill_to=4)


class DealRound(Command):
    """Deal the next round now"""

    round: Annotated[
        int | None, Between(1), "The number of the round to deal, so that a repeated request deals only once."
    ] = None

    route = _for_host("deal", "dealRound", NotPlaying, Paused, WrongRound, RoundNotOver, round=2)


class PauseGame(Command):
    """Pause the game. At a table that has ever been listed publicly, the pause waits for the round to end"""

    route = _for_host("pause", "pauseGame", NotPlaying)


class ResumeGame(Command):
    """Resume the game"""

    route = _for_host("resume", "resumeGame", NotPlaying)


class PlayAgain(Command):
    """Go back to the lobby with the same players"""

    game_number: Annotated[
        int | None, Between(1), "The number of the game to end, so that a repeated request cannot end the next game."
    ] = None

    route = _for_host("rematch", "rematch", NotAllowed, game_number=1)


class SetWinner(Command):
    """Correct the winner of an earlier game that was played with real spoons"""

    game_number: Annotated[int, InPath()]
    player: Annotated[PlayerId | None, "The new winner, who swaps places with the old one. Null means that nobody won."]

    route = Route(
        "set_winner",
        Access.HOST,
        "PUT",
        "/games/{game_number}/winner",
        "setWinner",
        refusals=(NotFound, NoSuchPlayer, NotAllowed, PlayerOut),
        example={"player": "p2"},
    )


class AdvanceClock(Command):
    """Move a sandbox table's manual clock"""

    advance_ms: Annotated[
        int | None, Between(0, 60_000), "How far to move the clock. If omitted, the clock moves to the next deadline."
    ] = None

    route = _for_host("clock", "advanceClock", NotAllowed, advance_ms=250)
