"""A stored game reads the same whatever the rules have become."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from spoons_api.engine.declare.logged import logged
from spoons_api.games import GAMES
from spoons_api.games.spit import dealing
from spoons_api.games.spit.options import SpitOptions
from spoons_api.store.format import decode
from tests.support.contract import ROOT
from tests.support.engine import Play
from tests.support.logs import replayed


@pytest.fixture
def released_spit():
    """The events of a game that the first release stored, which did not log how the cards were laid out."""
    sample = ROOT / "tests" / "samples" / "format-1" / "store.sqlite"
    with closing(sqlite3.connect(f"file:{sample}?immutable=1", uri=True)) as db:
        table = """SELECT table_id FROM entries WHERE position = 1 AND CAST(body AS TEXT) LIKE '%"game":"spit"%'"""
        rows = db.execute(f"SELECT body FROM entries WHERE table_id = ({table}) ORDER BY position").fetchall()
    return [event for (body,) in rows for event in decode(body).events]


def test_changing_the_number_of_slots_changes_no_stored_game(released_spit, monkeypatch):
    today = Play(game="spit", bots=["expert", "easy"])
    today.wait(20_000)
    before = replayed(released_spit)
    monkeypatch.setattr(dealing, "SLOTS", 4)
    assert len(Play(2, game="spit").round["seats"]["p1"]["slots"]) == 4
    assert replayed(released_spit) == before
    assert replayed(map(logged, today.log)) == today.table


def test_a_table_stored_before_an_option_existed_gets_its_default(released_spit, monkeypatch):
    class LaterOptions(SpitOptions):
        jokers: int = 2

    monkeypatch.setattr(GAMES["spit"], "types", replace(GAMES["spit"].types, options=LaterOptions))
    assert replayed(released_spit).options.jokers == 2
