"""Plays a whole game of Spit over plain HTTP, with only the standard library.

python play_spit.py [URL]         opens a table with a computer
python play_spit.py URL CODE      joins someone else's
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
    """Returns the next move and its body. `plays` and `slides` list the legal bodies, so no rules are needed here."""
    you = view["you"]
    assert view["game"] == "spit" and you and you["player"]
    if "slap" in you["can"]:
        return "slap", {}
    if you["plays"]:
        return "play", {**you["plays"][0]}
    slots = view["round"]["seats"][you["player"]]["slots"] if view["round"] else []
    face_down = [max(slot["count"] - slot.get("face_up", 1), 0) for slot in slots]
    for slide in you["slides"]:
        source, target = slide["from"] - 1, slide["to"] - 1
        stacks_leftwards = slots[target]["count"] and target < source  # Legal with the option `stack_equal`.
        if face_down[source] > face_down[target] or (face_down[source] == face_down[target] and stacks_leftwards):
            return "slide", {**slide}
    return None, {}


def main(url: str = "http://127.0.0.1:8000", code: str | None = None) -> None:
    tables, host_token = f"{url.rstrip('/')}/v1/tables", None
    if code is None:
        opened = call(tables, {"game": "spit", "bots": ["expert"]})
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
    winner = next((player["name"] for player in view["players"] if player["id"] == view["winner"]), "Nobody")
    print(f"{winner} won after round {view['round']['number']}.")


if __name__ == "__main__":
    main(*sys.argv[1:3])
