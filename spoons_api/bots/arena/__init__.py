"""Plays strategies against each other, using the real engine with a virtual clock and no server."""
