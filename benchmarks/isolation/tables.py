"""Tables that are costly to serve."""

import msgspec

PEOPLE = [f"p{number}" for number in range(1, 14)]
DECK = [rank + suit for suit in "CDHS" for rank in (*"A23456789", "10", *"JQK")]
STOCK = DECK[::-1]
LONGEST_WORD = "ABCDEFGHIJKL"
MANUAL = {"seed": 1, "clock": "manual"}
SLIDES = [{"type": "slide", "from": 1, "to": 5}, {"type": "slide", "from": 5, "to": 1}]
MOST_ROUND_EVENTS = 20_000
MOST_GAME_ROUNDS = 2000


async def lobby(client, people=13, options=(), **body):
    return await client.open_table(people, options={"idle_ms": 0, **dict(options)}, **body)


async def started(table):
    await table.post("host", "start")
    return table


async def spoons(client, **options):
    return await started(await lobby(client, 13, options, sandbox={"deals": [{"stock": STOCK}]}))


async def spit(client):
    """p1's fifth slot is empty, so they can slide a card there and back for ever. p2 can play after the spit."""
    deal = {"cards": {"p1": DECK[:10], "p2": DECK[10:]}}
    return await started(await lobby(client, 2, game="spit", sandbox={**MANUAL, "deals": [deal] * 2}))


async def computers(client, sandbox=MANUAL):
    options = {"word": LONGEST_WORD, "next_round_ms": 0}
    return await client.open_table(bots=["expert"] * 13, start=True, options=options, sandbox=sandbox)


async def real_spoons(client):
    return await started(await lobby(client, 13, {"spoons": "table", "word": LONGEST_WORD}))


# These take an address a long while, so they are built beforehand with the limits off.


async def long_game(client):
    table = await computers(client)
    while (await table.post("host", "clock", advance_ms=60_000))["table"]["status"] != "finished":
        pass
    return table


async def long_evening(client):
    """A hundred finished games with real spoons, and from round 1201 another, nearly too long to be read."""
    table, number = await lobby(client, 13, {"spoons": "table", "word": "X"}), 0

    async def report(loser):
        nonlocal number
        number += 1
        (await table.request("host", "PUT", f"rounds/{number}/result", {"loser": loser})).ok()
        await table.request("host", "POST", "deal")

    for _ in range(100):
        await table.post("host", "start")
        for player in range(1, 13):
            await report(f"p{player}")
        await table.post("host", "rematch")
    (await table.request("host", "PATCH", "", {"options": {"word": LONGEST_WORD}})).ok()
    await table.post("host", "start")
    for _ in range(MOST_GAME_ROUNDS - 10):
        await report(None)
    return table


async def long_rounds(client):
    """A finished round and one in play, each of nearly as many events as a round may have."""
    table = await spit(client)
    async with table.socket("p1", views=False) as socket:
        for number in (1, 2):
            for _ in range(MOST_ROUND_EVENTS // 100 - 2):
                for frame in SLIDES * 50:
                    await socket.connection.send(msgspec.json.encode(frame), text=True)
                for _ in range(100):
                    while (frame := await socket.receive())["type"] != "reply":
                        pass
                    assert "error" not in frame, frame
            if number == 1:
                await table.post("host", "rematch")
                await table.post("host", "start")
    return table


async def many_listed(client):
    for _ in range(1000):
        table = await lobby(client, 1, room={"listed": True, "title": "🥄" * 60})
    return table
