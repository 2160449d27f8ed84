"""What games take of Redis's memory and SQLite's disk, and what a move, a page of tables and a slow disk cost."""
