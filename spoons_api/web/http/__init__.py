"""The API over HTTP. A route parses, sends one job to its table, and answers."""
