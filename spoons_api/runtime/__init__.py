"""Holds tables in memory and runs their commands: each is decided, then stored, and only then sent to clients."""
