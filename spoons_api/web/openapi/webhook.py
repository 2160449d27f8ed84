"""What the operator's receiver is sent, for the document's `webhooks`."""

from typing import Annotated, TypedDict

from ...engine.declare.logged import ShownEvent
from ...engine.table.room import Room
from ...runtime.webhook_messages import TOLD

ABOUT = """Sent to `SPOONS_WEBHOOK_URL`, and signed as Standard Webhooks with `SPOONS_WEBHOOK_SECRET`.
Each message comes at least once, in its table's order."""

HEADERS = {
    "webhook-id": "The same at every delivery of a message.",
    "webhook-timestamp": "When this delivery was made, in seconds since 1970.",
    "webhook-signature": "For each secret, `v1,` and an HMAC-SHA256 in base64, with spaces between.",
}


class WebhookData(TypedDict):
    table: Annotated[str, "The room code."]
    game_number: int
    event: Annotated[ShownEvent, "As a spectator is shown it."]
    room: Room


class WebhookMessage(TypedDict):
    """What the operator's receiver is sent."""

    type: Annotated[str, f"The event's: {', '.join(f'`{name}`' for name in sorted(TOLD))}."]
    timestamp: Annotated[str, "The event's `at`, in ISO 8601."]
    data: WebhookData
