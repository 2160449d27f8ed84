"""Checked by `make lint`, and never run. Under --strict, mypy fails if a line that it is told to ignore is right."""

from typing import assert_type

from spoons_api.client import Client, Event, Move, View
from spoons_api.client.types import SpitRound, SpoonsRound


def views(view: View) -> None:
    view["staus"]  # type: ignore[typeddict-item]
    view["you"]["hand"]  # type: ignore[index]
    if view["you"]:
        view["you"]["hands"]  # type: ignore[typeddict-item]
    if view["game"] == "spoons":
        assert_type(view["round"], SpoonsRound | None)
        view["options"]["wrap"]  # type: ignore[typeddict-item]
    else:
        assert_type(view["round"], SpitRound | None)


def events(event: Event) -> None:
    if event["type"] == "card_passed":
        assert_type(event["waiting"], int)
    elif event["type"] == "spoon_taken":
        event["waiting"]  # type: ignore[typeddict-item]


def moves() -> list[Move]:
    return [
        {"type": "grab"},
        {"type": "slide", "from": 5, "to": 1},
        {"type": "pas", "card": "KD"},  # type: ignore[typeddict-item]
        {"type": "pass", "cards": "KD"},  # type: ignore[list-item]
        {"type": "play", "slot": "3", "centre": "p1"},  # type: ignore[typeddict-item]
    ]


def calls(url: str) -> None:
    Client.open(url, bot=["easy"])  # type: ignore[call-arg]
    client = Client.open(url, name="Me", bots=["easy"], options={"word": "S"})
    views(client.view)
    events(client.poll()[0])
