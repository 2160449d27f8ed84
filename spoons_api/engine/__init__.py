"""The rules engine that all games share.

It does no I/O, reads no clock and names no particular game. Rule numbers such as T6 are in docs/rules.md.
"""
