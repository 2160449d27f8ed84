"""The rules. Standard library only: no I/O and no clock, since time is passed in."""
