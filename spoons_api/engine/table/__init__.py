"""A table's data types: its state, its commands, its events and the shapes of its views."""
