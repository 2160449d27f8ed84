"""The `spoons` command. Each subcommand has `add_arguments(parser)` and `run(arguments)`."""
