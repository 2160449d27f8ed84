"""The parts that a game supplies beside its rules: a computer player, its records, and scorekeeping at a real table."""
