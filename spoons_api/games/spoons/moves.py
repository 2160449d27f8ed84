"""The commands of Spoons, and the refusals that only Spoons uses."""

from dataclasses import replace
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType

from ...engine.declare.fields import Between, Fields, InPath
from ...engine.declare.messages import Access, Command, Hold, Move, Route, move_route
from ...engine.declare.refusals import (
    CardNotHeld,
    NoSuchPlayer,
    NoSuchRound,
    NotAllowed,
    NotPlaying,
    PlayerOut,
    Refusal,
    invalid,
)
from ...engine.declare.units import PlayerId
from ...engine.rules.race import PressMove, press_route
from ...engine.table.cards import Card
from ...engine.table.commands import RenamePlayer


class PassingStopped(Refusal): ...


class HandFull(Refusal): ...


class NothingToDraw(Refusal): ...


class DrawFirst(Refusal): ...


class AlreadyPassed(Refusal): ...


class SpoonsCovered(Refusal): ...


class PeekNotReady(Refusal): ...


class ResultFinal(Refusal): ...


class AlreadyReported(Refusal): ...


class Draw(Move):
    """Draw from the stock, or from your pile"""

    route = move_route("draw", PassingStopped, HandFull, NothingToDraw)
    hold = Hold.LEVELLED


class Pass(Move):
    """Pass a card to the left"""

    card: Annotated[Card, "Also takes `9h`, `TD` and `10♦`."]

    route = move_route("pass", PassingStopped, DrawFirst, AlreadyPassed, CardNotHeld, card="KD")
    hold = Hold.PACED


class Grab(PressMove):
    """Grab a spoon"""

    route = press_route("grab", ("taken", "queued", "late", "false_grab", "fumbled"), SpoonsCovered)


class Peek(Move):
    """Look at the covered spoons"""

    route = move_route("peek", PeekNotReady)


class Unpeek(Move):
    """Stop looking at the covered spoons early"""

    route = move_route("unpeek")


class Report(Command):
    """Report or correct how a round with real spoons ended"""

    round: Annotated[int, InPath()]
    loser: Annotated[PlayerId | None, "Who takes the letter, or null for a void round."]
    reason: Annotated[
        Literal["no_spoon", "false_grab", "void"], "`no_spoon` unless given. A round without a loser is `void`."
    ] = "no_spoon"
    correct: Annotated[bool, "Must be true to replace a result that the round already has."] = False
    was: Annotated[
        PlayerId | UnsetType | None,
        "With `correct`: the loser that you last saw, or null for none. "
        "The correction is refused if the round's loser is now neither this nor `loser`.",
    ] = UNSET

    route = Route(
        "report",
        Access.HOST,
        "PUT",
        "/rounds/{round}/result",
        "reportResult",
        refusals=(NoSuchRound, NoSuchPlayer, NotAllowed, NotPlaying, PlayerOut, ResultFinal, AlreadyReported),
        example={"loser": "p2"},
    )

    def __post_init__(self) -> None:
        if self.loser and self.reason == "void":
            raise invalid("reason", "A void round has no loser. Send `loser: null`.")
        if self.loser is None:
            self.reason = "void"


class ChangePlayer(RenamePlayer):
    letters: Annotated[int | None, Between(0), "Host only, with real spoons: sets the player's letter count."] = None

    route = replace(RenamePlayer.route, refusals=(*RenamePlayer.route.refusals, NotPlaying, PlayerOut))

    @classmethod
    def access(cls, body: Fields) -> Access:
        return super().access(body) if body.get("letters") is None else Access.HOST
