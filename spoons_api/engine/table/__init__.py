"""What a table is made of: its state, the commands that it takes, its events and the shapes of its views."""
