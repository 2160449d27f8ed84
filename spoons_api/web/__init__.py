"""The web layer: HTTP routes, the WebSocket stream and the pages."""
