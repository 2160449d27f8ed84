"""One table's life in a chaos run. Opening, joining and rematches go through the faults too."""

import asyncio
import uuid
from contextlib import suppress

from .players import HttpPlayer, SocketPlayer

# Nobody is ever away, so every move from a person's seat in the log must be one that its client sent.
OPTIONS = {"idle_ms": 0, "next_round_ms": 200}
KINDS = (
    ({"game": "spoons", "options": OPTIONS | {"word": "PIG"}}, 4),
    ({"game": "spoons", "options": OPTIONS | {"word": "PIG"}, "bots": ["expert"]}, 3),
    ({"game": "spit", "options": OPTIONS}, 2),
)


async def play_table(network, number, stop):
    """Returns each person's diary."""

    async def command(path, body=None, token=None):
        answer = await network.request("POST", path, body, token, str(uuid.uuid4()))
        if "code" in answer:
            raise RuntimeError(f"{path} was refused: {answer}")
        return answer

    request, people = KINDS[number % len(KINDS)]
    opened = await command("/v1/tables", request)
    network.table_ids.append(opened["table"]["id"])
    path, host = f"/v1/tables/{opened['table']['id']}", opened["host_token"]
    players = [
        (HttpPlayer, SocketPlayer)[(number + seat) % 2](network, await command(f"{path}/players", {"name": f"N{seat}"}))
        for seat in range(people)
    ]
    await command(f"{path}/start", token=host)
    async with asyncio.TaskGroup() as group:
        for player in players:
            group.create_task(player.play(stop))
        while not stop.is_set():
            view = players[0].diary.view
            if view["status"] == "finished" and (await network.request("GET", path))["status"] == "finished":
                await command(f"{path}/rematch", token=host)
                await command(f"{path}/start", token=host)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 1)
    await network.request("POST", f"{path}/pause", token=host)  # Then the log stands still. A game over is a 409.
    for player in players:
        await player.close()
    return [player.diary for player in players]
