"""Spoons on the wire."""

from marshmallow import fields, validate

from ..engine.messages import Json
from ..engine.refusal import invalid
from .declarations import CommandSpec, GameWire, event, move, press
from .fields import AnyField, Card, Choice, Flag, PlayerId, Word, answer, by_player, many, nested, request, text, whole


def _options() -> dict[str, AnyField]:
    return {
        "word": Word(metadata={"description": "1 to 12 letters. Whoever spells it is out.", "examples": ["PIG"]}),
        "pickup": Choice(["auto", "manual"], "Whether players other than the dealer pick up by themselves."),
        "pile_order": Choice(["oldest", "newest"], "Which waiting card comes first."),
        "passing_stops": Flag("Passing stops when the first spoon goes."),
        "false_grab": Choice(["letter", "fumble"], "What a grab without four of a kind costs."),
        "alert": Choice(["loud", "silent"], "Whether clients flash and sound for the first spoon."),
        "grab_gesture": Choice(["tap", "drag"], "For clients to follow."),
        "decks": whole("Null is one deck, and two from 12 players.", 1, 2, allow_none=True),
        "spoons": Choice(["screen", "table"], "`table`: the spoons are real, and the host reports each round."),
        "cards": Choice(["screen", "table"], "`table`: the cards are real too, and the service keeps the score."),
        "peek": Flag("The spoons are covered, and players look for 2 s at a time."),
        "late_join": Flag("Players may join a game in progress."),
    }


def _deal() -> dict[str, AnyField]:
    return {
        "hands": by_player(fields.List(Card(), validate=validate.Length(equal=4))),
        "stock": many(Card(), "Top first. Whatever is not named is shuffled in behind.", 104),
        "dealer": PlayerId("Who deals, where it is not whose turn it is."),
    }


GRAB = answer(
    "Grab",
    "A counted press.",
    player=PlayerId(),
    ms=whole("Its stamp: milliseconds after the first spoon went."),
    spoon=Flag("Whether it took one."),
)


def _result() -> dict[str, AnyField]:
    return {
        "loser": PlayerId("Who took a letter.", allow_none=True),
        "reason": Choice(["no_spoon", "false_grab", "stall", "void"]),
        "letter": text(allow_none=True),
        "grabs": many(nested(GRAB), "In stamp order."),
        "hands": by_player(many(Card()), "Everyone's last cards."),
    }


RESULT = answer("SpoonsResult", "How a round of Spoons ended.", **_result())
SPOONS = answer("Spoons", "The spoons in the middle.", total=whole(), left=whole(), holders=many(PlayerId()))
SEAT = answer("SpoonsSeat", cards=whole("In the hand."), waiting=whole("In the pile passed to this player."))
ROUND = answer(
    "SpoonsRound",
    "A round of Spoons.",
    ["correctable_round"],
    number=whole(),
    phase=Choice(["passing", "scramble", "over"], "Stays `passing` while the spoons are covered."),
    dealer=PlayerId(),
    stock=whole(),
    trash=whole(),
    seats=by_player(nested(SEAT), "Those dealt in, in this round's passing order."),
    spoons=nested(SPOONS, "Null while covered.", allow_none=True),
    result=nested(RESULT, allow_none=True),
    next_round_at=whole(allow_none=True),
    correctable_round=whole("With real spoons: the round of the host's latest report.", allow_none=True),
)

REPORT = request(
    "Report",
    "How a round with real spoons ended.",
    loser=PlayerId("Who takes the letter, or null for a void round.", required=True, allow_none=True),
    reason=Choice(["no_spoon", "false_grab", "void"], "`no_spoon` unless given. A round without a loser is `void`."),
    correct=Flag("Needed to replace the latest report with another."),
)


def _check_report(args: Json) -> None:
    if args["loser"] and args.get("reason") == "void":
        raise invalid("reason", "A void round has no loser. Send `loser: null`.")


_CARDS = ("player_out", "passing_stopped")
COMMANDS = (
    move("draw", "Draw from the stock, or from your pile", "Spoons", (*_CARDS, "hand_full", "nothing_to_draw"), {}),
    move(
        "pass",
        "Pass a card to the left",
        "Spoons",
        (*_CARDS, "draw_first", "card_not_held"),
        {"card": "KD"},
        card=Card("Also takes `9h`, `TD` and `10♦`.", required=True),
    ),
    press(
        "grab",
        "Grab a spoon",
        "Spoons",
        ("player_out", "spoons_covered"),
        ("taken", "queued", "late", "false_grab", "fumbled"),
    ),
    move("peek", "Look at the covered spoons", "Spoons", ("player_out", "peek_not_ready"), {}),
    move("unpeek", "End a look early", "Spoons", (), {}),
    CommandSpec(
        "report",
        "reportResult",
        "PUT",
        "/rounds/{round}/result",
        "host",
        "Report or correct how a round with real spoons ended",
        REPORT,
        {"loser": "p2"},
        refusals=(
            *("no_such_round", "no_such_player", "not_allowed", "not_playing"),
            *("player_out", "result_final", "already_reported"),
        ),
        tag="Spoons",
        check=_check_report,
    ),
)

_OWN_CARD = "Sent to that player only."
EVENTS = (
    event(
        "card_drawn",
        "A card was drawn or picked up.",
        ["card"],
        player=PlayerId(),
        left=whole("In the stock or pile that it came from."),
        card=Card(_OWN_CARD),
    ),
    event(
        "card_passed",
        "A card was passed.",
        ["card"],
        player=PlayerId(),
        to=PlayerId("Null for the trash.", allow_none=True),
        waiting=whole("Now in that pile."),
        card=Card(_OWN_CARD),
    ),
    event("stock_recycled", "The trash was shuffled, and is the stock.", stock=whole()),
    event(
        "spoon_taken",
        "A spoon went. Under Peek, only the taker and those who are looking are told.",
        player=PlayerId(),
        left=whole("Null for a taker whose look has ended.", allow_none=True),
        alert=Flag("Flash and sound."),
    ),
    event("grab_queued", "Your press is in the race.", player=PlayerId()),
    event("peek_started", "Your look began.", player=PlayerId(), spoons=nested(SPOONS)),
    event("peek_ended", "Your look is over.", player=PlayerId()),
    event("peek_ready", "You may look again.", player=PlayerId()),
    event("result_corrected", "The host corrected a report.", round=whole(), result=nested(RESULT)),
)


def _scorecard_cell(round_: Json, player: Json) -> list[str]:
    grabs = [f"{grab['ms']} ms" for grab in round_["grabs"] if grab["player"] == player["id"]]
    if round_["loser"] != player["id"]:
        return ["", *grabs]
    return [round_["letter"], *(["false grab"] if round_["reason"] == "false_grab" else grabs)]


WIRE = GameWire(
    options=_options,
    deal=_deal,
    round=ROUND,
    result=RESULT,
    scorecard_round=answer(
        "SpoonsScorecardRound",
        number=whole(),
        dealer=PlayerId(),
        letters=by_player(text(), "Each player's so far."),
        **_result(),
    ),
    commands=COMMANDS,
    events=EVENTS,
    scorecard_cell=_scorecard_cell,
    round_dealt=lambda: {
        "dealer": PlayerId("Spoons."),
        "stock": whole("Spoons."),
        "hand": many(Card(), "Spoons: your own cards."),
    },
)
