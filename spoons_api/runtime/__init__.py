"""Live tables: one command at a time, deadlines, and everyone who is listening."""
