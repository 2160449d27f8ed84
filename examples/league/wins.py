"""Counts each member's wins, using only the service's webhooks."""

import json
import sqlite3

from flask import Blueprint, abort, current_app, request
from flask.typing import ResponseReturnValue
from standardwebhooks import Webhook, WebhookVerificationError

from spoons_api.client.types import WebhookData, WebhookMessage

from .database import run

blueprint = Blueprint("wins", __name__)


@blueprint.post("/webhook")
def receive() -> ResponseReturnValue:
    """Handles a webhook. It answers only once the result is on disk, so after a crash the service sends it again."""
    try:
        webhook = Webhook(current_app.config["WEBHOOK_SECRET"])
        message: WebhookMessage = webhook.verify(request.get_data(), dict(request.headers))
    except WebhookVerificationError:
        abort(400)
    data, event = message["data"], message["data"]["event"]
    if data["sandbox"] or not run("SELECT 1 FROM tables WHERE code = ?", data["table"]):
        return "", 204
    if event["type"] == "game_over":
        users = {player["id"]: player["user"] for player in data["players"]}
        record(data, {user: result["won"] for result in event["results"] if (user := users[result["player"]])})
    elif event["type"] == "game_reopened":
        record(data, {})
    elif event["type"] == "table_closed":
        run("UPDATE tables SET is_open = 0 WHERE code = ?", data["table"])
    return "", 204


def record(data: WebhookData, won: dict[str, bool]) -> None:
    """Stores a game's result unless a later one is stored, so repeated or out-of-order webhooks do no harm."""
    run(
        """INSERT INTO games VALUES (?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET seq = excluded.seq, won = excluded.won WHERE excluded.seq > seq""",
        *(data["table"], data["opened_at"], data["game_number"], data["event"]["seq"], json.dumps(won)),
    )


def table_of_wins() -> list[sqlite3.Row]:
    return run(
        """SELECT members.name, count(*) AS played, sum(result.value) AS wins
        FROM games, json_each(games.won) AS result JOIN members ON members.id = result.key
        GROUP BY members.id ORDER BY wins DESC, played, members.login"""
    )


@blueprint.get("/wins")
def wins_as_json() -> ResponseReturnValue:
    return [dict(row) for row in table_of_wins()]
