"""Spit on the wire."""

from ..engine.messages import Json
from .declarations import GameWire, event, move, press
from .fields import AnyField, Card, Choice, Flag, PlayerId, answer, by_player, many, nested, whole


def _options() -> dict[str, AnyField]:
    return {
        "wrap": Flag("Ace and king are adjacent."),
        "spit_ms": whole("From the call to the spit.", 100, 10_000),
        "max_rounds": whole("After this many rounds, whoever holds fewer cards wins.", 1, 1_000_000, allow_none=True),
    }


def _deal() -> dict[str, AnyField]:
    about = "All 52, in any split: slot 1, then slot 2 bottom to top, and so on, then the spit pile top first."
    return {"cards": by_player(many(Card(), most=52), about)}


def _slot(about: str = "") -> AnyField:
    return whole(about, 1, 5, required=True)


def _play() -> dict[str, AnyField]:
    return {"slot": _slot(), "centre": PlayerId("The player whose centre pile it is.", required=True)}


def _slide() -> dict[str, AnyField]:
    return {"from": _slot(), "to": _slot("An empty slot.")}


SLAP = answer("Slap", "A counted press.", player=PlayerId(), ms=whole("Its stamp."))


def _result() -> dict[str, AnyField]:
    return {
        "reason": Choice(["slap", "outright", "void"], "`outright`: cleared with no spit pile, which wins at once."),
        "cleared": PlayerId("Whose slots were emptied.", allow_none=True),
        "claimed_by": PlayerId("Who slapped first.", allow_none=True),
        "slaps": many(nested(SLAP)),
        "cards": by_player(whole(), "How many each holds now."),
    }


RESULT = answer("SpitResult", "How a round of Spit ended.", **_result())
PILE = answer("Pile", top=Card(allow_none=True), count=whole())
SEAT = answer("SpitSeat", slots=many(nested(PILE), "Slots 1 to 5."), spit=whole("Cards in the spit pile."))
ROUND = answer(
    "SpitRound",
    "A round of Spit.",
    number=whole(),
    phase=Choice(["playing", "slap", "over"]),
    spit_at=whole("When both will spit.", allow_none=True),
    seats=by_player(nested(SEAT)),
    centre=by_player(nested(PILE)),
    result=nested(RESULT, allow_none=True),
    next_round_at=whole(allow_none=True),
)
PLAY, SLIDE = answer("LegalPlay", **_play()), answer("LegalSlide", **_slide())

COMMANDS = (
    move(
        "play",
        "Play a top card on a centre pile",
        "Spit",
        ("card_not_held", "does_not_fit", "slot_empty"),
        {"slot": 3, "centre": "p2", "card": "7H"},
        **_play(),
        card=Card("A guard: refused unless this card is on top of the slot."),
    ),
    move(
        "slide",
        "Slide a top card into an empty slot",
        "Spit",
        ("slot_empty", "slot_taken"),
        {"from": 5, "to": 1},
        **_slide(),
    ),
    press("slap", "Slap the smaller centre pile", "Spit", (), ("queued", "late", "fumbled")),
)


def _card_move() -> dict[str, AnyField]:
    return {"player": PlayerId(), "card": Card(), "uncovered": Card("The card turned up.", allow_none=True)}


EVENTS = (
    event("card_played", "A card went on a centre pile.", **_card_move(), **_play()),
    event("card_slid", "A card slid into an empty slot.", **_card_move(), **_slide()),
    event("spit_called", "Neither player can play, so both will spit.", spit_at=whole()),
    event("spit_called_off", "A slide made a play possible."),
    event("cards_spat", "Each player with a spit card turned it over.", cards=by_player(Card())),
    event("slap_opened", "The round is played out: slap."),
    event("slap_queued", "Your slap is in the race.", player=PlayerId()),
)


def _scorecard_cell(round_: Json, player: Json) -> list[str]:
    slaps = [f"{slap['ms']} ms" for slap in round_["slaps"] if slap["player"] == player["id"]]
    return [f"{round_['cards'][player['id']]} cards", *slaps]


WIRE = GameWire(
    options=_options,
    deal=_deal,
    round=ROUND,
    result=RESULT,
    scorecard_round=answer("SpitScorecardRound", number=whole(), **_result()),
    commands=COMMANDS,
    events=EVENTS,
    scorecard_cell=_scorecard_cell,
    you=lambda: {
        "plays": many(nested(PLAY), "Spit: each body that `play` would accept."),
        "slides": many(nested(SLIDE), "Spit: each body that `slide` would accept."),
    },
)
