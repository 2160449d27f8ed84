"""What a game takes of Redis's memory, what a move costs a cluster, and what a page of tables costs."""
