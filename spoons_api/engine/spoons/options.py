"""The house rules that a table of Spoons can choose."""

from ..messages import Json
from ..refusal import invalid

_CLASSIC: Json = {
    "pickup": "auto",
    "pile_order": "oldest",
    "passing_stops": False,
    "false_grab": "letter",
    "alert": "loud",
    "grab_gesture": "tap",
    "decks": None,
}
_BY_HAND = _CLASSIC | {"pickup": "manual", "pile_order": "newest", "false_grab": "fumble"}

PRESETS = {
    "classic": _CLASSIC,
    "party": _BY_HAND | {"passing_stops": True, "grab_gesture": "drag"},
    "family": _BY_HAND | {"alert": "silent", "decks": 1},
}
DEFAULTS = {"word": "SPOONS", **_CLASSIC, "spoons": "screen", "cards": "screen", "peek": False, "late_join": False}

TWO_DECKS_FROM = 12


def real_spoons(options: Json) -> bool:
    return bool(options["spoons"] == "table")


def real_cards(options: Json) -> bool:
    return bool(options["cards"] == "table")


def deck_count(options: Json, players: int) -> int:
    return options["decks"] or (2 if players >= TWO_DECKS_FROM else 1)


def check_options(options: Json) -> None:
    if real_cards(options) and not real_spoons(options):
        raise invalid("options.cards", "Real cards need real spoons. Set `spoons: table` too.")
    if options["peek"] and real_spoons(options):
        raise invalid("options.peek", "Real spoons cannot be covered. Turn off `peek`, or use `spoons: screen`.")
    if options["peek"] and options["passing_stops"]:
        raise invalid("options.peek", "`passing_stops` would show that a spoon has gone. Turn one of them off.")
