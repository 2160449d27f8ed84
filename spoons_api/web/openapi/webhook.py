"""The descriptions of the webhook and its headers, for the OpenAPI document."""

ABOUT = """Sent to `SPOONS_WEBHOOK_URL`, and signed as Standard Webhooks with `SPOONS_WEBHOOK_SECRET`.
Each message comes at least once, and a table's messages come in order."""

HEADERS = {
    "webhook-id": "The same at every delivery of a message.",
    "webhook-timestamp": "When this delivery was made, in seconds since 1970.",
    "webhook-signature": "One signature for each secret, separated by spaces. Each is `v1,` and a base64 HMAC-SHA256.",
}
