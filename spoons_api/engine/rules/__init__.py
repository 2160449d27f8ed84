"""The rules that every game shares. Each takes a table, refuses or accepts, and yields events."""
