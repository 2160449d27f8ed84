"""A race that an outage breaks off. The suite moves a held clock on, and the benchmark really waits."""

import time

from .processes import until

SLOW_RECONNECT_MS = 1500
"""Longer than the computer needs to take the last spoon."""


def race_through(api, outage, wait=lambda ms: time.sleep(ms / 1000), **options):
    """Calls `outage` just after the first spoon goes. Fails if anyone is away, or loses by it."""
    deal = {"hands": {"p1": ["9H", "9S", "9C", "9D"], "p2": ["2C", "3C", "4C", "5C"], "p3": ["2D", "3D", "4D", "5D"]}}
    table = api.open(2, options=options, sandbox={"seed": 1, "deals": [deal]})
    table.post("host", "start", fill_to=3, level="easy").ok()
    assert table.post("p1", "grab", round=1)["result"] == "taken"
    outage()
    until(lambda: table.get(None).status == 200, what="the service to come back")
    wait(SLOW_RECONNECT_MS)
    assert table.post("p2", "grab", round=1, reaction_ms=400)["result"] == "queued"
    wait(1000)
    until(lambda: any(event["type"] == "round_ended" for event in table.events(None)), what="the round to end")
    events = table.events(None)
    assert "player_away" not in [event["type"] for event in events]
    result = next(event["result"] for event in events if event["type"] == "round_ended")
    assert result["loser"] == "p3"
    return result
