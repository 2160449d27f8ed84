"""A file from `spoons arena --save`, in the replay viewer."""

import json

import pytest
from playwright.sync_api import expect

from spoons_api.cli.main import main
from tests.bots.games import SUDDEN_DEATH, javascript_bot


@pytest.mark.parametrize(
    ("arguments", "move"),
    [
        (["easy", "easy", *SUDDEN_DEATH], "card_passed"),
        (["easy", "--game=spit", "--option=max_rounds=2"], "card_played"),
    ],
    ids=["spoons", "spit"],
)
def test_each_round_is_stepped_through(devices, tmp_path, arguments, move):
    file = tmp_path / "game.json"
    with pytest.raises(SystemExit, match="0"):
        main(["arena", javascript_bot(), *arguments, "--only", "1", "--save", str(file)])
    game = json.loads(file.read_text())
    names = {player["id"]: player["name"] for player in game["table"]["players"]}
    steps = game["rounds"][1]["steps"]
    place, event = next((place, step["event"]) for place, step in enumerate(steps) if step["event"]["type"] == move)

    phone = devices.phone()
    phone.field("Watch a saved game").set_input_files(file)
    phone.tap("Round 2")
    phone.sees("The deal")
    phone.field("Step").fill(str(place))
    expect(phone.find(".caption")).to_contain_text(names[event["player"]])
    expect(phone.find(".replay .acting")).to_contain_text(names[event["player"]])
    phone.audit()
    phone.field("Step").press("End")
    phone.sees(f"{len(steps)} of {len(steps)}")


def test_letters_knock_outs_and_the_winner_are_told_as_they_stood_in_each_round(devices, tmp_path):
    file = tmp_path / "game.json"
    with pytest.raises(SystemExit, match="0"):
        main(["arena", "easy", "easy", "easy", "--option=word=SOS", "--only", "1", "--save", str(file)])
    game = json.loads(file.read_text())
    names = {player["id"]: player["name"] for player in game["table"]["players"]}
    losers = [names.get(one["steps"][-1]["event"]["result"]["loser"]) for one in game["rounds"]]
    told = []
    for place, loser in enumerate(losers):
        penalty = [None, "S", "O", "S: out!"][losers[: place + 1].count(loser)] if loser else None
        told.append(f"Round {place + 1}" + (f"{loser} takes the {penalty}" if loser else "No letter"))
    wins = f"{names[game['table']['winner']]} wins!"
    del game["table"]["winners"]  # As an earlier release saved it.
    file.write_text(json.dumps(game))

    phone = devices.phone()
    phone.field("Watch a saved game").set_input_files(file)
    phone.sees(wins)
    expect(phone.find(".rounds li")).to_have_text(told)
    phone.tap(f"Round {len(losers)}")
    loser = phone.find(".replay li", has=phone.page.get_by_text(losers[-1], exact=True))
    expect(loser.locator(".spelt")).to_have_text("SO")
    phone.field("Step").press("End")
    expect(loser.locator(".spelt")).to_have_text("SOS")
    expect(phone.find(".caption")).to_contain_text(wins)
    expect(phone.find(".caption")).not_to_contain_text("!.")
