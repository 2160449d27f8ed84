"""Builds the records of what has been played: scorecards, standings, replays and steps."""
