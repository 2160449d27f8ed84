"""Finding a table: by its room code, in a list, or by asking for a match."""
