"""Players' moves and chat, by frame and by request."""

from functools import partial

from .. import tables
from .load import Loads

MANY_TABLES = 50
LOADS = Loads()


def _moves(what, table, lanes):
    """Each lane is a player and their frames. They are sent as frames, and then as requests."""
    names = dict.fromkeys(frame["type"] for _, frames in lanes for frame in frames)

    async def run(caller):
        crowded = await caller.crowd(await table(caller.client))
        await caller.frames(*((crowded, *lane) for lane in lanes))

    LOADS.add(*(f"frame {name}" for name in names), what=f"{what}, before a crowd")(run)
    commands = [
        (who, [("POST", frame["type"], {name: frame[name] for name in frame.keys() - {"type"}}) for frame in frames])
        for who, frames in lanes
    ]
    LOADS.before_a_crowd(*(f"POST ~/{name}" for name in names), what=what, table=table, lanes=commands)


def _everyone(*frames):
    return [(who, frames) for who in tables.PEOPLE]


async def _spit_after_the_spit(client):
    table = await tables.spit(client)
    while not any([(await table.request(who, "GET", "hand")).ok()["plays"] for who in ("p1", "p2")]):
        await table.post("host", "clock")
    return table


_PASSES = [frame for card in tables.STOCK for frame in ({"type": "draw"}, {"type": "pass", "card": card})]
_PLAYS = [{"type": "play", "slot": slot, "centre": centre} for slot in range(1, 6) for centre in ("p1", "p2")]
_SLAP = {"type": "slap", "round": 1}
_LOOKS = ({"type": "peek"}, {"type": "grab", "round": 1}, {"type": "unpeek"}, {"type": "back"})

_moves("13 players pass", tables.spoons, _everyone(*_PASSES))
_moves("13 players look", partial(tables.spoons, peek=True, false_grab="fumble"), _everyone(*_LOOKS))
_moves("Spit", _spit_after_the_spit, [("p1", [*tables.SLIDES * 20, *_PLAYS]), ("p2", [*_PLAYS, _SLAP])])
_moves(
    "13 players chat", partial(tables.lobby, room={"chat": "text"}), _everyone({"type": "say", "text": "👩‍👩‍👧" * 140})
)


@LOADS.add("frame slide", what=f"at {MANY_TABLES} tables")
async def _slides_everywhere(caller):
    await caller.frames(*[(await tables.spit(caller.client), "p1", tables.SLIDES) for _ in range(MANY_TABLES)])


@LOADS.add("frame draw", "frame pass", what="13 players, whose moves are held")
async def _held_moves(caller):
    table = await tables.spoons(caller.client, min_move_ms=20, level_lag=True)
    await caller.frames(*((table, *lane) for lane in _everyone(*_PASSES)))
