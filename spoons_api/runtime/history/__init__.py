"""Reads a table's log, for its scorecards, standings and replays, and for the events that a listener has missed."""
