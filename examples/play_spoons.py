"""Plays a whole game of Spoons over plain HTTP, with only the standard library.

python play_spoons.py [URL]         opens a table with three computers
python play_spoons.py URL CODE      joins someone else's
"""

import json
import sys
import time
import uuid
from http.client import HTTPException
from typing import TYPE_CHECKING, Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

if TYPE_CHECKING:
    from spoons_api.client import View


def call(url: str, body: object = None, token: str | None = None) -> Any:
    """POSTs `body`, or GETs if there is none, with retries. Returns None for a move that came too late (409)."""
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    headers["Idempotency-Key"] = str(uuid.uuid4())  # Retries reuse the key, so the command runs once.
    for _ in range(60):
        try:
            with urlopen(Request(url, data, headers), timeout=40) as answer:
                return json.load(answer)
        except HTTPError as error:
            if error.code == 409 and token:
                return None
            if error.code not in (429, 502, 503, 504):
                sys.exit(f"{url} answered {error.code}: {error.read().decode()}")
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except (OSError, HTTPException) as error:
            if not token:  # Failing before we have even joined suggests a wrong address.
                sys.exit(f"Cannot reach {url}: {error}")
            time.sleep(1)
    sys.exit(f"Gave up on {url}.")


def choose(view: "View") -> tuple[str | None, dict[str, object]]:
    """Returns the next move and its body. `can` lists only legal moves with no penalty, so no rules are needed here."""
    assert view["you"]
    can, hand = view["you"]["can"], view["you"]["hand"]
    for move in ("grab", "draw", "peek"):
        if move in can:
            return move, {}
    if "pass" in can:
        ranks = [card[:-1] for card in hand]
        return "pass", {"card": min(hand, key=lambda card: ranks.count(card[:-1]))}
    return None, {}


def main(url: str = "http://127.0.0.1:8000", code: str | None = None) -> None:
    tables, host_token = f"{url.rstrip('/')}/v1/tables", None
    if code is None:
        opened = call(tables, {"bots": ["easy", "standard", "expert"], "options": {"word": "S"}})
        code, host_token = opened["table"]["id"], opened["host_token"]
    table = f"{tables}/{code}"
    joined = call(f"{table}/players", {"name": "Script"})
    token, view = joined["token"], joined["table"]
    print(f"Seated at {view['id']} as {joined['player']}.", flush=True)
    if host_token:
        call(f"{table}/start", {}, host_token)

    while view["status"] != "finished":
        move, body = choose(view)
        answer = move and call(f"{table}/{move}", {"round": view["round"]["number"], **body}, token)
        # With nothing to do, or after a move that came too late, wait for whatever happens next.
        view = (answer or call(f"{table}/events?after={view['seq']}&wait=25", token=token))["table"]
    winner = " and ".join(player["name"] for player in view["players"] if player["id"] in view["winners"]) or "Nobody"
    print(f"{winner} won after round {view['round']['number']}.")


if __name__ == "__main__":
    main(*sys.argv[1:3])
