"""Strategies against each other, on the real engine and a virtual clock."""
