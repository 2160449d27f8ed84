"""The API over a WebSocket."""
