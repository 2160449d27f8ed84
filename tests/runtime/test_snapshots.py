from dataclasses import dataclass, replace

from spoons_api.games import GAMES
from spoons_api.games.spoons import Spoons
from spoons_api.games.spoons.state import SpoonsScore
from spoons_api.runtime.table.snapshots import TableState, restore_snapshot, take_snapshot
from tests.support.engine import Play


def test_rewording_a_docstring_keeps_every_snapshot_and_changing_the_shape_keeps_none(monkeypatch):
    state = TableState(Play(3).table)
    snapshot = take_snapshot(state, GAMES)
    monkeypatch.setattr(SpoonsScore, "__doc__", "Other words.")
    assert restore_snapshot(snapshot, {"spoons": Spoons()}) == state

    @dataclass(slots=True)
    class WiderScore(SpoonsScore):
        streak: int = 0

    WiderScore.__name__ = SpoonsScore.__name__
    monkeypatch.setattr(Spoons, "types", replace(Spoons.types, score=WiderScore))
    assert restore_snapshot(snapshot, {"spoons": Spoons()}) is None
