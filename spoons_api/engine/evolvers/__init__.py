"""The evolver of each event that all games share: the function that `evolve` calls to apply it to a table."""
