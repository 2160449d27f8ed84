"""A game-state service for Spoons and Spit. Only `spoons_api.client` is a public Python API."""

__version__ = "2.0.0"
