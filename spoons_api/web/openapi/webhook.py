"""The descriptions of the webhook and its headers, for the OpenAPI document."""

ABOUT = """Sent to `SPOONS_WEBHOOK_URL`, and signed as Standard Webhooks with `SPOONS_WEBHOOK_SECRET`.
Each message comes at least once, in its table's order."""

HEADERS = {
    "webhook-id": "The same at every delivery of a message.",
    "webhook-timestamp": "When this delivery was made, in seconds since 1970.",
    "webhook-signature": "For each secret, `v1,` and an HMAC-SHA256 in base64, with spaces between.",
}
