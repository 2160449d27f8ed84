"""Every route that only reads."""

from dataclasses import dataclass
from functools import cached_property

from marshmallow import Schema, fields, validate

from ...schemas.fields import answer
from .answers import EVENT_PAGE, HEALTH, SCORECARD, VIEW, YOU, replay_shape
from .commands import DEAL


@dataclass(frozen=True)
class ReadSpec:
    operation_id: str
    path: str
    summary: str
    answer: type[Schema] | str
    """A schema, or the media type of an answer that is not JSON."""
    query: type[Schema] | None = None
    refusals: tuple[str, ...] = ()
    access: str = "anyone"
    """Or `token`, for a player's or the host's."""
    tag: str = "Following"

    @cached_property
    def query_schema(self) -> Schema | None:
        return self.query() if self.query else None


def _query(name: str, **declared: fields.Field[float] | fields.Field[int]) -> type[Schema]:
    return answer(name, "", declared, **declared)


_EVENTS_QUERY = _query(
    "EventsQuery",
    after=fields.Integer(
        validate=validate.Range(0),
        metadata={"description": "Your last `seq`. Without it, from the oldest event that can be resumed."},
    ),
    wait=fields.Float(
        validate=validate.Range(0),
        metadata={"description": "Seconds to wait for an event: 0 unless given, and more than 30 counts as 30."},
    ),
)
_GAME_QUERY = _query(
    "GameQuery",
    game=fields.Integer(validate=validate.Range(1), metadata={"description": "An earlier game's number."}),
)

GET_TABLE = ReadSpec("getTable", "", "Read the view", VIEW)
GET_HAND = ReadSpec("getHand", "/hand", "Read the view's `you` alone", YOU, access="token")
GET_EVENTS = ReadSpec(
    "getEvents", "/events", "Wait for events (long poll)", EVENT_PAGE, _EVENTS_QUERY, ("too_far_behind",)
)
GET_QR = ReadSpec("getQrCode", "/qr.svg", "The table's `join_url` as a QR code", "image/svg+xml", tag="Tables")
GET_SCORECARD = ReadSpec("getScorecard", "/scorecard", "Read the scorecard", SCORECARD, _GAME_QUERY, tag="Records")
PRINT_SCORECARD = ReadSpec(
    "printScorecard", "/scorecard.html", "The scorecard, for printing", "text/html", _GAME_QUERY, tag="Records"
)
GET_ROUND = ReadSpec(
    "getRound",
    "/rounds/{round}",
    "Replay a finished round, with every card shown",
    replay_shape(DEAL),
    refusals=("no_such_round", "round_not_over"),
    tag="Records",
)
READS = (GET_TABLE, GET_HAND, GET_EVENTS, GET_QR, GET_SCORECARD, PRINT_SCORECARD, GET_ROUND)

SERVICE_READS = (
    ReadSpec("getHealth", "/healthz", "Whether the process answers", HEALTH, tag="Service"),
    ReadSpec(
        "getReadiness", "/readyz", "Whether the store takes writes", HEALTH, None, ("store_unavailable",), tag="Service"
    ),
    ReadSpec("getMetrics", "/metrics", "Metrics for Prometheus", "text/plain", tag="Service"),
)
