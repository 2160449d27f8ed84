"""The league's own log-in. The service never sees a password, and knows a member only by an id and a name."""

import re
import sqlite3
import unicodedata
import uuid
from typing import NamedTuple

import click
from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.security import check_password_hash, generate_password_hash

from .database import run

blueprint = Blueprint("accounts", __name__, cli_group=None)

NAME = re.compile(r"\w[\w '.-]{0,23}")
SHORTEST_PASSWORD = 8


class Member(NamedTuple):
    id: str
    name: str
    is_referee: bool


def current_member() -> Member:
    """Returns who is logged in, or else sends the browser to the log-in page."""
    for row in run("SELECT * FROM members WHERE id = ?", session.get("member")):
        return Member(row["id"], row["name"], bool(row["is_referee"]))
    abort(redirect(url_for("accounts.log_in_page"), 303))


@blueprint.get("/log-in")
def log_in_page(problem: str = "") -> str:
    return render_template("log_in.html", problem=problem)


@blueprint.post("/sign-up")
def sign_up() -> ResponseReturnValue:
    name, password, member_id = tidy(request.form["name"]), request.form["password"], str(uuid.uuid4())
    if not NAME.fullmatch(name):
        return log_in_page("A name has up to 24 letters, digits and spaces."), 422
    if len(password) < SHORTEST_PASSWORD:
        return log_in_page(f"A password has {SHORTEST_PASSWORD} characters or more."), 422
    try:
        row = member_id, name, name.casefold(), generate_password_hash(password)
        run("INSERT INTO members (id, name, login, password_hash) VALUES (?, ?, ?, ?)", *row)
    except sqlite3.IntegrityError:
        return log_in_page("Another member has that name."), 409
    return start_session(member_id)


@blueprint.post("/log-in")
def log_in() -> ResponseReturnValue:
    for row in run("SELECT * FROM members WHERE login = ?", tidy(request.form["name"]).casefold()):
        if check_password_hash(row["password_hash"], request.form["password"]):
            return start_session(row["id"])
    return log_in_page("That name and password do not go together."), 403


@blueprint.post("/log-out")
def log_out() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for("accounts.log_in_page"), 303)


@blueprint.cli.command("referee")
@click.argument("name")
def make_referee(name: str) -> None:
    """Let a member keep the score with real spoons, and host any of the league's tables."""
    if not run("UPDATE members SET is_referee = 1 WHERE login = ? RETURNING id", tidy(name).casefold()):
        raise click.ClickException(f"No member is called {name}.")


def start_session(member_id: str) -> ResponseReturnValue:
    session.clear()
    session["member"] = member_id
    return redirect(url_for("tables.home"), 303)


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())
