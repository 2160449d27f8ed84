"""Whatever a crowd does: no hand leaks, no leaver wins, each person has one row, and the game can go on."""

import os

import pytest

from spoons_api.engine.declare.logged import show
from spoons_api.engine.rules import idleness, seating
from spoons_api.engine.table.state import Table
from spoons_api.runtime.table import rendering
from tests.support.engine import COMMANDS, REAL_SPOONS, SCOREKEEPER

from .crowd import Crowd

STEPS = 200
SEEDS = range(int(os.environ.get("CROWD_SEEDS", "2")))
CLAIMABLE = {"host_claim_ms": 5000, "chat": "text"}


def table(options=(), room=CLAIMABLE, **body):
    return {
        "body": {"name": "Opener", "options": {"word": "X", "idle_ms": 5000, **dict(options)}, "room": room, **body}
    }


KINDS = {
    "friends": table(),
    "nobody can claim": table(room={"auto_start": True}),
    "listed": table(room=CLAIMABLE | {"listed": True, "auto_start": True}),
    "peek and latecomers": table({"peek": True, "late_join": True, "word": "AB"}),
    "nobody is ever away": table({"idle_ms": 0}, CLAIMABLE | {"listed": True}),
    "first out": table({"ends": "first_out", "next_dealer": "loser", "late_join": True}, CLAIMABLE | {"listed": True}),
    "pig": table({"stock": False}),
    "real spoons": table(REAL_SPOONS | {"late_join": True}),
    "a scorekeeper": table(SCOREKEEPER),
    "a manual clock": table(sandbox={"seed": 1, "clock": "manual"}),
    "the operator's": table(room=CLAIMABLE | {"private": True}) | {"by_key": True},
    "spit": {"body": {"game": "spit", "options": {"max_rounds": 1, "spit_ms": 100}, "room": CLAIMABLE}},
    "a match": {"body": {"name": "First", "players": 3}, "is_match": True},
    "a match of spit": {"body": {"name": "First", "game": "spit"}, "is_match": True},
}


def run(kind, seed):
    crowd = Crowd(seed, **KINDS[kind])
    try:
        for _ in range(STEPS):
            if not crowd.table.closed:
                crowd.step()
    except Exception as error:
        error.add_note("\n".join([f"{kind}, seed {seed}, after:", *map(str, crowd.trace[-15:])]))
        raise
    return crowd


def test_at_every_kind_of_table():
    crowds = [run(kind, 100 * seed + number) for seed in SEEDS for number, kind in enumerate(KINDS)]
    routes = {kind.route.name for kind in COMMANDS.all}
    assert routes - {name for crowd in crowds for name in crowd.accepted} == set(), "the crowd never got these through"
    assert sum(len(crowd.announced) for crowd in crowds) > len(crowds)


BUGS = {
    "a blind seat's view has its hand": (Table, "is_blind", lambda *_: False, "friends", "was shown a card"),
    "its events have": (rendering, "show", lambda *given: show(*given[:3]), "friends", "was shown a card"),
    "a leaver is still in": (Table, "contenders", Table.still_in, "friends", "who left has won"),
    "a user is forgotten": (seating, "known_user", lambda *_: None, "the operator's", "as another person"),
    "those who are out wait": (idleness, "is_online", lambda *_: False, "nobody can claim", "make the game go on"),
}


@pytest.mark.slow
@pytest.mark.parametrize("bug", BUGS)
def test_the_crowd_finds_a_planted_bug(monkeypatch, bug):
    owner, name, wrong, kind, complaint = BUGS[bug]
    monkeypatch.setattr(owner, name, wrong)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(30):
            run(kind, seed)
