"""The three ways to play, in Firefox. The guards against second taps run on real time here."""

import pytest

from spoons_api.engine.table.cards import DECK
from tests.browser.devices import PHONE, finish_round, letters
from tests.browser.firefox import firefox
from tests.support.api import Table
from tests.support.processes import until

MANUAL = {"seed": 1, "clock": "manual"}


@pytest.fixture(scope="module")
def running_firefox(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as running:
        yield running


@pytest.fixture
def phone(running_firefox, server):
    window = running_firefox.open(server.url, PHONE)
    yield window
    window.evaluate("() => [localStorage, sessionStorage].forEach((storage) => storage.clear())")
    assert running_firefox.errors == []


def join(phone, table, name):
    for field, text in (("code", table.id.lower()), ("name", name)):
        phone.tap("", f"[name={field}]")
        phone.type(text)
    phone.tap("Join")
    phone.sees("1 player at the table")


def test_a_game_of_spoons_by_mouse_and_keys_with_a_reload(phone, api):
    deal = {"hands": {"p1": ["9H", "9S", "9C", "KD"]}, "stock": ["9D"]}
    table = api.open(
        options={"word": "X"}, sandbox=MANUAL | {"deals": [deal, {"hands": {"p1": ["2H", "2S", "2C", "2D"]}}]}
    )
    join(phone, table, "Ash")
    table.post("host", "start", fill_to=3).ok()
    phone.sees("Draw a card")
    phone.type("d")
    phone.tap("Pass king of diamonds")
    phone.sees("Pass 9 of diamonds")
    phone.firefox.send("browsingContext.reload", context=phone.context, wait="complete")
    phone.tap("Grab")
    phone.sees("You have a spoon")
    finish_round(table)
    table.post("host", "deal").ok()
    phone.sees("You have four 2s")
    phone.type(" ")
    phone.sees("You win!")
    assert phone.evaluate("() => document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_a_round_of_spit_that_starts_when_its_player_is_ready(phone, api):
    mine = ["8H", "9H"]
    deal = {"cards": {"p1": mine, "p2": [card for card in DECK if card not in mine]}}
    table = api.open(game="spit", room={"auto_start": True}, sandbox=MANUAL | {"deals": [deal]})
    join(phone, table, "Ash")
    table.post("host", "players", bot="standard").ok()
    phone.sees("2 players")
    phone.tap("Ready")
    phone.sees("Ready to spit")
    table.advance(1500)
    phone.tap("playable")
    phone.tap("Slap", ".lit")
    phone.sees("Slapped!")
    finish_round(table)
    phone.sees("You slap first")


def test_real_spoons_with_double_taps_and_back_out_of_a_sheet(phone, api):
    phone.tap("Real spoons")
    phone.tap("Add guest")
    for seated, name in enumerate(("Ash", "Wren", "Kit"), 1):
        phone.type(name + "\ue007")
        phone.sees(f"{seated} player")
        until(lambda: phone.evaluate("() => document.activeElement.value") == "")
    phone.firefox.send("browsingContext.traverseHistory", context=phone.context, delta=-1)
    phone.tap("Start the game", times=2)
    phone.tap("Wren", times=2)
    phone.tap("Deal round 2", times=2)
    phone.tap("Correct")
    phone.tap("Kit", times=2)
    phone.sees("Saved. Round 1: Kit missed out")
    table = Table(api, phone.evaluate("() => location.pathname.split('/').at(-1)"), {})
    assert letters(table) == {"Ash": "", "Wren": "", "Kit": "S"}
