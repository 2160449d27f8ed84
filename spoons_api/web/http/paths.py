"""The API's paths, and the parsing of the values in them."""

from ...engine.declare.fields import Fields
from ...schemas.fields import written_number

TABLES = "/v1/tables"
MATCHES = "/v1/matches"
ADMIN_TABLES = "/v1/admin/tables"
METRICS = "/metrics"
HEALTH_PATHS = ("/healthz", "/readyz")
"""The health checks, which are exempt from every limit."""


def rule(below_table: str) -> str:
    return f"{TABLES}/<code>" + below_table.replace("{", "<").replace("}", ">")


def takes_key(path: str) -> bool:
    return path.startswith("/v1/") or path == METRICS


def round_number(text: str) -> int:
    """Reads a round's number from a path. Anything else is read as round 0, which no table has."""
    return max(written_number(text) or 0, 0) if len(text) < 16 else 0


def path_fields(in_path: dict[str, str]) -> Fields:
    return {name: round_number(text) if name != "player" else text.lower() for name, text in in_path.items()}
