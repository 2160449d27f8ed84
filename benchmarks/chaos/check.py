"""Holds the clients' diaries against a table's log. Each function yields what is wrong."""

from collections import Counter
from itertools import pairwise, zip_longest

from spoons_api.engine.declare.logged import show
from spoons_api.runtime.table.receipts import digest
from tests.support.logs import events_of, view_from

QUICKEST_COMPUTER_MS = 350
"""The shortest pause of an Expert between two passes. At double speed even its longest would be under this."""

_MOVE_FIELDS = {"pass": ("card",), "play": ("slot", "centre"), "slide": ("from", "to")}
_MOVE_OF_EVENT = {
    "card_passed": "pass",
    "card_played": "play",
    "card_slid": "slide",
    "card_drawn": "draw",
    "stock_recycled": "draw",
    "round_ended": "draw",  # A stall.
    "spoon_taken": "grab",
    "grab_queued": "grab",
    "slap_queued": "slap",
}


def faults(log, diaries):
    events = events_of(log)
    for diary in diaries:
        for fault in (*_keys(log, diary), *_moves(events, diary), *_stream(events, diary)):
            yield f"{diary.table_id} {diary.player}: {fault}"
    for gap in computer_gaps(events):
        if gap < QUICKEST_COMPUTER_MS:
            yield f"{diaries[0].table_id}: a computer passed twice in {gap} ms"


def _keys(log, diary):
    receipts = [receipt for record in log for receipt in record.receipts]
    times_stored, results = Counter(r.key for r in receipts), {r.key: r.outcome for r in receipts}
    for move in diary.moves:
        key = digest(move.key.encode())
        if times_stored[key] > 1:
            yield f"applied twice: {move}"
        elif move.result and not times_stored[key]:
            yield f"acknowledged and lost: {move}"
        elif results.get(key) != move.result:
            yield f"stored as {results[key]!r}: {move}"


def _moves(events, diary):
    """Does not rely on keys: the moves that the log's events show are the acknowledged ones, in order."""
    logged = [
        _outline(_MOVE_OF_EVENT.get(event.type, event.type), event.shown | (event.own or {}).get(diary.player, {}))
        for event in events
        if event.mover == diary.player
    ]
    acknowledged = [_outline(move.name, move.body) for move in diary.moves if move.result not in (None, "late")]
    yield from _first_difference("move", acknowledged, logged)


def _outline(name, fields):
    return name, *(fields[field] for field in _MOVE_FIELDS.get(name, ()))


def _stream(events, diary):
    due = show(events, diary.player, 0)[diary.joined_at_seq :]
    for skipped in diary.skipped:
        # Only a client that slept through two deals may be refused a resume.
        if sum(event["type"] == "round_dealt" for event in due if event["seq"] in skipped) < 2:
            yield f"was sent a snapshot in place of events {skipped}"
        due = [event for event in due if event["seq"] not in skipped]
    yield from _first_difference("event", diary.events, due)
    if diary.view != view_from(events, diary.player, diary.view["now"]):
        yield "its last view is not the one that the log gives"


def _first_difference(what, told, logged):
    for number, (ours, theirs) in enumerate(zip_longest(told, logged), 1):
        if ours != theirs:
            yield f"{what} {number} is {ours} for the client and {theirs} in the log"
            return


def computer_gaps(events):
    """The time between each two passes in a row by one computer."""
    computers = [e.shown["player"] for e in events if e.type == "player_joined" and e.hidden["kind"] == "bot"]
    for computer in computers:
        moments = [event.at for event in events if event.type == "card_passed" and event.mover == computer]
        yield from (later - earlier for earlier, later in pairwise(moments))
