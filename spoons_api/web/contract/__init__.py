"""The whole API as declarations: what every table has, joined with what each game adds."""
