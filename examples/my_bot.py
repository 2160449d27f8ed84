"""python my_bot.py [URL] plays a game of sudden death against two computers."""

import sys

from spoons_api.client import Client, Move, View


def play(view: View) -> Move | None:
    you = view["you"]
    assert you, "a strategy always has a seat"
    eager: list[Move] = [{"type": "grab"}, {"type": "draw"}, {"type": "peek"}]
    for move in eager:
        if move["type"] in you["can"]:
            return move
    if "pass" in you["can"]:
        ranks = [card[:-1] for card in you["hand"]]
        return {"type": "pass", "card": min(you["hand"], key=lambda card: ranks.count(card[:-1]))}
    return None


if __name__ == "__main__":
    url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
    with Client.open(url, name="Me", bots=["expert", "expert"], options={"word": "S"}, start=True) as client:
        print("Playing at table", client.code, flush=True)
        print("I won" if client.play(play)["winner"] == client.player else "I lost")
