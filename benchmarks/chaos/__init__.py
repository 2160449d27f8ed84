"""Plays many tables while servers die, then holds what the clients were told against the log."""
