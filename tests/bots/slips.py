"""Checked by `make lint`, and never run. Under --strict, mypy fails if a line that it is told to ignore is right."""

from typing import assert_type

from spoons_api.client import Api, Client, Event, Move, View
from spoons_api.client.types import SpitRound, SpoonsRound


def views(view: View) -> None:
    view["staus"]  # type: ignore[typeddict-item]
    view["you"]["hand"]  # type: ignore[index]
    if view["you"]:
        view["you"]["hands"]  # type: ignore[typeddict-item]
    if view["game"] == "spoons":
        assert_type(view["round"], SpoonsRound | None)
        if view["you"]:
            assert_type(view["you"]["hand"], list[str])
        assert_type(view["players"][0]["letters"], str)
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
    client.host_api.add_player(client.code, bot="eazy")  # type: ignore[arg-type]
    client.api.get_round(client.code, "last")  # type: ignore[arg-type]
    Client.match(url, game="spit")  # type: ignore[call-arg]
    Api(url).get_standings(client.code)["players"][0]["won"]  # type: ignore[typeddict-item]
    Api(url).get_events(client.code, since=3)  # type: ignore[call-arg]
    Api(url).get_presence(client.code)["host"]["connected"]  # type: ignore[typeddict-item]
