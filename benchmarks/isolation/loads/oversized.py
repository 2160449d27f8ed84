"""For each body and frame in the contract, the wrong input that is the most work to refuse."""

import itertools

from .. import contract, tables
from ..caller import CONNECTIONS, Request
from .load import Load


def load_for(name, schema):
    method, path = name.split()
    bodies = list(contract.oversized(schema))

    async def run(caller):
        table = await tables.lobby(caller.client, 3)
        if path == "hello":
            await caller.hellos(table, [body for body in bodies if not body.keys() & {"type", "token"}])
        elif method == "frame":
            frames = [{"type": path, **body} for body in bodies]
            await caller.frames(*((table, who, frames) for who in ("p1", "p2", "p3", None)))
        else:
            url = path.replace("~", table.path).replace("players/{}", "players/p1").replace("{}", "1")
            tokens = [None, *table.tokens.values()]
            turned = (bodies[n % len(bodies) :] + bodies[: n % len(bodies)] for n in range(CONNECTIONS))
            lanes = zip(turned, itertools.cycle(tokens))
            await caller.requests(*([Request(method, url, body, token) for body in lane] for lane, token in lanes))

    return Load((name,), "oversized input", run, expects="hung up" if path == "hello" else 422, seconds=0.4)
