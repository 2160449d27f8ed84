"""The operator's keys, for servers that are given some."""

KEY, SECOND_KEY = "first-key-0123456789abcdef", "second-key-0123456789abcdef"
