"""From examples/league's log-in to a seat in the web client, on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import Devices
from tests.support import node
from tests.support.keys import KEY
from tests.support.league import PASSWORD, League
from tests.support.processes import until


@pytest.fixture
def league(tmp_path, start_server):
    league = League(tmp_path / "league")
    league.service = start_server(**league.settings)
    with league:
        yield league


@pytest.fixture
def phones(chromium, league):
    opened = Devices(chromium, league.service, node.modules() / "axe-core" / "axe.min.js")
    yield opened
    opened.close()
    opened.excuse(f"a request to {league.url}")
    assert opened.complaints == []


def signed_up(phones, league, name):
    phone = phones.phone("/healthz")
    phone.page.goto(league.url)
    phone.field("Name").fill(name)
    phone.field("Password").fill(PASSWORD)
    phone.audit()
    phone.tap("Sign up")
    phone.sees(f"You are {name}")
    return phone


def test_a_member_gets_from_the_league_into_her_seat_and_back_to_her_hand(league, phones):
    wren = signed_up(phones, league, "Great-Aunt Wilhelmina")
    table = league.sign_up("Ash").opens("/tables", kind="Spoons")
    league.sign_up("Kit").sits(table)
    table.request("PATCH", KEY, body={"options": {"idle_ms": 0}}).ok()  # So that no computer plays her hand.
    wren.page.reload()
    with wren.page.expect_response("**/seat") as handed_over:
        wren.tap("Play")
    wren.tap("Ready")
    for player in ("p1", "p2"):
        table.request("PATCH", player, f"players/{player}", {"ready": True}).ok()
    cards = wren.find(".hand [data-card]")
    expect(cards).to_have_count(4)
    hand = " ".join(card.get_attribute("data-card") for card in cards.all())
    assert "#" not in wren.page.url

    wren.page.go_back()
    wren.audit()
    wren.tap("Play")
    wren.holds(hand)

    old_link = handed_over.value.headers["location"]
    wren.new_tab(old_link.removeprefix(league.service.url)).sees("This link no longer works")
    phones.excuse("401")
    wren.page.reload()
    expect(wren.button("Menu")).to_be_visible()

    for player in ("p1", "p2"):
        table.request("DELETE", player, f"players/{player}").ok()
    until(league.wins)
    wren.page.goto(league.url)
    expect(wren.find("tr").nth(1).locator("td")).to_have_text(["Great-Aunt Wilhelmina", "1", "1"])
    wren.audit()
