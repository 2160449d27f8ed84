"""The API's paths, as Flask wants them."""

from ..engine.messages import Json

TABLES = "/v1/tables"


def rule(below_table: str) -> str:
    return f"{TABLES}/<code>" + below_table.replace("{", "<").replace("}", ">")


def path_arguments(in_path: dict[str, str]) -> Json:
    """A round that is no number becomes round 0, which the table then says that it does not have."""
    args: Json = {}
    if "player" in in_path:
        args["player"] = in_path["player"].lower()
    if "round" in in_path:
        text = in_path["round"]
        args["round"] = int(text) if text.isascii() and text.isdigit() and len(text) < 16 else 0
    return args
