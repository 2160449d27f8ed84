"""Reading a table's past: what a listener missed, scorecards and replays."""

from ..engine import records
from ..engine.messages import Json
from ..engine.refusal import Refusal, invalid
from ..engine.views import players_view, show
from ..store.base import DamagedTable, Entry
from ..store.format import Record, decode
from .live import LiveTable

FIRST_READ_ENTRIES = 128


def events_after(live: LiveTable, viewer: str | None, after: int | None) -> list[Json]:
    """All that this viewer was shown after `after`; without it, from the oldest that can be resumed."""
    seq = live.open_table.seq(viewer)
    if after == seq:
        return []
    if after is not None and after > seq:
        raise invalid("after", f"Your latest event is {seq}. Read the view, and go on from its `seq`.")
    oldest = live.ledger.round_starts[0]
    found: list[Record] = []
    entries = [entry for entry in live.recent if entry.position >= oldest]
    reach = FIRST_READ_ENTRIES
    while True:
        for entry in reversed(entries):
            found.append(decode(entry.body))
            if after is not None and found[-1].seq(viewer) <= after:
                return _shown(found, viewer, after)
        unread = entries[0].position - 1
        if unread < oldest:
            break
        entries = _read(live, max(oldest, unread - reach + 1), unread)
        reach *= 4
    if after is not None:
        raise Refusal("too_far_behind", "Those events are too old to resume. Read the view, and go on from its `seq`.")
    return _shown(found, viewer, 0)


def _read(live: LiveTable, first: int, last: int) -> list[Entry]:
    entries = live.store.read(live.id, first, last)
    if len(entries) != last - first + 1:
        raise DamagedTable("an entry of the log is missing")
    return entries


def _shown(newest_first: list[Record], viewer: str | None, after: int) -> list[Json]:
    events = [event for record in reversed(newest_first) for event in record.events]
    return [event for event in show(events, viewer, newest_first[-1].seq(viewer)) if event["seq"] > after]


def scorecard(live: LiveTable, game_number: int | None) -> Json:
    table = live.open_table
    if game_number is not None and game_number > table.game_number:
        raise Refusal("not_found", f"There is no game {game_number}. This table is on game {table.game_number}.")
    landmarks = [event for entry in live.store.landmarks(live.id) for event in decode(entry.body).events]
    current = {"game": table.game, "players": players_view(table), "winner": table.winner}
    return records.scorecard(landmarks, game_number or table.game_number, current)


def replay(live: LiveTable, number: int) -> Json:
    table = live.open_table
    if not 1 <= number <= table.rounds_dealt:
        raise Refusal("no_such_round", f"That round has not been dealt. This table has dealt {table.rounds_dealt}.")
    if number == table.rounds_dealt and table.round_in_play:
        raise Refusal("round_not_over", "A round's cards stay hidden until it is over. Wait for `round_ended`.")
    landmarks = [(e.position, event) for e in live.store.landmarks(live.id) for event in decode(e.body).events]
    first, last = (
        next(position for position, event in landmarks if records.is_about(event, type_, number))
        for type_ in ("round_dealt", "round_ended")
    )
    events = [event for entry in _read(live, first, last) for event in decode(entry.body).events]
    return records.replay(events, [event for _, event in landmarks], number)
