"""The two ways to follow a table: a socket's subscription, and a long poll."""
