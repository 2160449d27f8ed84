"""HTTP handling that all routes share: proxy headers, credentials, limits, request bodies and error responses."""
