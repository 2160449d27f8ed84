"""Seats members at the league's tables and matches. Only this file calls the service, using the operator's key."""

from threading import Lock
from typing import Literal

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from spoons_api.client import Api, Refused, SpoonsError
from spoons_api.client.types import Matched, OpenTable, Seated

from .accounts import current_member
from .database import run
from .wins import table_of_wins

blueprint = Blueprint("tables", __name__)

KINDS: dict[str, OpenTable] = {
    "Spoons": {"game": "spoons", "options": {"level_lag": True}},
    "Spit": {"game": "spit", "options": {"level_lag": True}},
    "Real spoons": {"game": "spoons", "options": {"spoons": "table", "cards": "table"}},
}
REFEREED = "Real spoons"
REFUSALS = {
    "already_started": "That game has started. Come back when it is over.",
    "table_full": "That table is full.",
    "name_taken": "Someone at that table has a name too like yours.",
    "no_such_table": "That table has closed.",
}
MATCH_LOCKS: dict[str, Lock] = {}
"""One for each member, since the requests of a double tap overlap. Several processes would need a shared lock."""


def service() -> Api:
    return Api(current_app.config["SERVICE_URL"], current_app.config["KEY"], patience=5)


@blueprint.get("/")
def home() -> str:
    member = current_member()
    recent = run("SELECT * FROM tables WHERE is_open AND noted_at > datetime('now', '-1 day') ORDER BY rowid DESC")
    match = last_match(member.id)
    tables = [table for table in recent if table["title"] or table["code"] == match]
    kinds = [kind for kind in KINDS if member.is_referee or kind != REFEREED]
    return render_template("home.html", member=member, tables=tables, kinds=kinds, wins=table_of_wins())


@blueprint.post("/tables")
def open_table() -> ResponseReturnValue:
    """Opens a locked table. Its host token is thrown away, so no player can unlock it or remove a rival."""
    member, kind = current_member(), request.form["kind"]
    if kind not in KINDS or (kind == REFEREED and not member.is_referee):
        abort(403)
    title = f"{member.name}: {kind}"
    setup: OpenTable = {**KINDS[kind], "room": {"title": title, "locked": True, "auto_start": kind != REFEREED}}
    with service() as api:
        code = api.open_table(**setup)["table"]["id"]
    run("INSERT OR REPLACE INTO tables (code, title) VALUES (?, ?)", code, title)
    return referee(code) if kind == REFEREED else take_seat(code)


@blueprint.post("/tables/<code>/seat")
def take_seat(code: str) -> ResponseReturnValue:
    """Seats the member. Asking again returns the same seat with a new token, so a member can switch devices."""
    member = current_member()
    require_own_table(code)
    with service() as api:
        return hand_over(api.add_player(code, user=member.id, name=member.name))


@blueprint.post("/matches")
def find_match() -> ResponseReturnValue:
    """Seats the member in a match. The pool's name is secret, so only members are in it."""
    member, pool = current_member(), current_app.config["POOL"]
    game: Literal["spoons", "spit"] = "spit" if request.form["kind"] == "Spit" else "spoons"
    with MATCH_LOCKS.setdefault(member.id, Lock()), service() as api:
        # Once a match has started, the service would seat the member in another, and they would forfeit the first.
        if (code := last_match(member.id)) and is_playing(api, code, game, member.id):
            return hand_over(api.add_player(code, user=member.id))
        seat = api.find_match(game=game, user=member.id, name=member.name, pool=pool)
        run("INSERT OR REPLACE INTO tables (code) VALUES (?)", seat["table"]["id"])
        run("INSERT OR REPLACE INTO matches VALUES (?, ?)", member.id, seat["table"]["id"])
    return hand_over(seat)


def last_match(user: str) -> str | None:
    return next((row["code"] for row in run("SELECT code FROM matches WHERE member = ?", user)), None)


def is_playing(api: Api, code: str, game: str, user: str) -> bool:
    """Whether the user is still in a game of this kind at the table."""
    try:
        table = api.get_table(code)
    except Refused as refusal:
        if refusal.code == "no_such_table":
            return False
        raise
    if table["game"] != game or table["status"] not in ("playing", "paused"):
        return False
    return any(
        player.get("user") == user and not (player["out"] or player["forfeit"] or player["benched"])
        for player in table["players"]
    )


@blueprint.post("/tables/<code>/referee")
def referee(code: str) -> ResponseReturnValue:
    """Gives a referee's browser the host's controls."""
    if not current_member().is_referee:
        abort(403)
    require_own_table(code)
    with service() as api:
        return redirect(api.offer_transfer(code, seat="host")["url"], 303)


def require_own_table(code: str) -> None:
    """Refuses a room code that is not the league's, because the operator's key would work at any table."""
    if not run("SELECT 1 FROM tables WHERE code = ? AND is_open", code):
        raise Refused(404, "no_such_table", "The league has no such table.")


def hand_over(seat: Seated | Matched) -> ResponseReturnValue:
    """Gives the member their seat: a redirect to the web client for a browser, or the token as JSON for an app."""
    table, token = seat["table"], seat["token"]
    if wants_json():
        return {"table": table["id"], "player": seat["player"], "token": token}
    return redirect(f"{table['join_url']}#token={token}", 303)


@blueprint.errorhandler(SpoonsError)
def explain(error: SpoonsError) -> ResponseReturnValue:
    status, code = (error.status, error.code) if isinstance(error, Refused) else (503, "")
    if code == "no_such_table":  # A table that expires sends no webhook.
        run("UPDATE tables SET is_open = 0 WHERE code = ?", (request.view_args or {}).get("code"))
    if code not in REFUSALS:
        current_app.logger.warning("The service did not do as asked: %s", error)
    words = REFUSALS.get(code, "The game server could not do that. Try again in a moment.")
    if wants_json():
        return {"problem": words}, status
    flash(words)
    return redirect(url_for("tables.home"), 303)


def wants_json() -> bool:
    return request.accept_mimetypes.best == "application/json"
