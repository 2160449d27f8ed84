"""The service's front: HTTP routes, the WebSocket stream and the pages."""
