"""Ways of reading what has been played: scorecards, standings, replays and steps."""
