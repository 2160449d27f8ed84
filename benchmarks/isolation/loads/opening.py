"""New tables. These loads come last, because their tables play on afterwards."""

from .. import tables
from ..caller import Request
from .load import Loads

LOADS = Loads()


@LOADS.add("POST /v1/matches", what="full tables")
async def _matches(caller):
    await caller.requests([Request("POST", "/v1/matches", {"game": "spoons", "name": "Ash", "players": 13})])


@LOADS.add("POST /v1/tables", what="13 computers at each, and as many deals as fit", seconds=3)
async def _openings(caller):
    deals = [{"stock": tables.DECK}] * 50
    body = {"bots": ["expert"] * 13, "start": True, "options": {"next_round_ms": 0}, "sandbox": {"deals": deals}}
    await caller.requests([Request("POST", "/v1/tables", body)])
