"""python my_bot.py [URL] plays a game of sudden death against two computers."""

import sys

from spoons_api.client import Client


def play(view):
    can, hand = view["you"]["can"], view["you"]["hand"]
    for move in ("grab", "draw", "peek"):
        if move in can:
            return {"type": move}
    if "pass" in can:
        ranks = [card[:-1] for card in hand]
        return {"type": "pass", "card": min(hand, key=lambda card: ranks.count(card[:-1]))}
    return None


if __name__ == "__main__":
    url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
    with Client.open(url, name="Me", bots=["expert", "expert"], options={"word": "S"}, start=True) as client:
        print("Playing at table", client.code, flush=True)
        print("I won" if client.play(play)["winner"] == client.player else "I lost")
