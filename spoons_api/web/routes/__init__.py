"""The routes of the API. A route parses its request, sends one job to its table, and answers."""
