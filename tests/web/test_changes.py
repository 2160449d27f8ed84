"""`"views": "changes"` rebuilds exactly the whole view."""

import random

import pytest


class Follower:
    def __init__(self, table, viewer):
        self.table, self.viewer, self.view = table, viewer, {}
        self.socket = table.socket(viewer, views="changes")

    def reconnect(self, resume):
        self.socket.close()
        self.socket = self.table.socket(self.viewer, views="changes", after=self.view["seq"] if resume else None)
        self.view = {}  # A new socket assumes nothing.

    def catch_up(self):
        self.socket.send(type="marker")  # Its refusal comes after all that was sent before.
        for frame in self.socket.until("reply"):
            if frame["type"] == "events":
                assert "table" not in frame
                assert [name for name, value in frame["changes"].items() if self.view.get(name, ...) == value] == []
                self.view |= frame["changes"]
            elif frame["type"] == "snapshot":
                self.view = frame["table"]


@pytest.mark.parametrize(
    "setup", [{"options": {"word": "AB", "peek": True}}, {"preset": "party"}, {"game": "spit"}], ids=str
)
def test_through_random_play_and_reconnects(api, setup):
    chance = random.Random(1)
    table = api.open(
        1, bots=["expert"] * (1 if "game" in setup else 3), sandbox={"seed": 1, "clock": "manual"}, **setup
    )
    person = next(who for who in table.tokens if who != "host")
    followers = [Follower(table, viewer) for viewer in (None, "host", person)]
    for _ in range(50):
        for follower in followers:
            follower.catch_up()
            # Time can pass with no event to tell of it.
            assert follower.view | {"now": 0} == table.view(follower.viewer) | {"now": 0}
            if chance.random() < 0.1:
                follower.reconnect(resume=chance.random() < 0.7)
        command = chance.choice(["start", "start", "pause", "resume", "resume", "rematch", *["clock"] * 12])
        table.post(
            "host", command, **({"advance_ms": chance.choice([300, 4000, 30_000])} if command == "clock" else {})
        )
