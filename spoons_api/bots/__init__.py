"""Computer players: a seat's own view in, a move out."""
