"""The league's own SQLite file. Each statement is a transaction, and is on disk when it returns."""

import secrets
import sqlite3
from contextlib import closing

from flask import Flask, current_app


def run(sql: str, *values: object) -> list[sqlite3.Row]:
    with closing(sqlite3.connect(current_app.config["DATABASE"])) as connection, connection:
        connection.row_factory = sqlite3.Row
        return connection.execute(sql, values).fetchall()


def secret(name: str) -> str:
    """Returns a random value that stays the same across restarts."""
    run("INSERT OR IGNORE INTO secrets VALUES (?, ?)", name, secrets.token_hex(32))
    return str(run("SELECT value FROM secrets WHERE name = ?", name)[0]["value"])


def set_up(app: Flask) -> None:
    with app.open_resource("schema.sql", "r") as schema, closing(sqlite3.connect(app.config["DATABASE"])) as connection:
        connection.executescript(schema.read())
    with app.app_context():
        app.config.update(SECRET_KEY=secret("sessions"), POOL=secret("pool"))
