"""A league with its own accounts, built on the service. docs/your-users.md walks through it.

Run it from the repository's root: `flask --app examples.league run`.
"""

from flask import Flask

from . import accounts, database, tables, wins


def create_app() -> Flask:
    app = Flask(__name__)
    app.config.update(SERVICE_URL="http://127.0.0.1:8000", DATABASE="league.db", MAX_CONTENT_LENGTH=2**16)
    app.config["SESSION_COOKIE_SAMESITE"] = "Lax"  # So that no other site can post a form as a member.
    app.config.from_prefixed_env("LEAGUE", loads=str)
    for name in ("KEY", "WEBHOOK_SECRET"):
        if not app.config.get(name):
            raise SystemExit(f"Set LEAGUE_{name}, as docs/your-users.md shows.")
    database.set_up(app)
    for part in (accounts, tables, wins):
        app.register_blueprint(part.blueprint)
    return app
