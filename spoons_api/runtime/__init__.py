"""Live tables: the one loop that decides for them, stores what it decided, and only then tells anyone."""
