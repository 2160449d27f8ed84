"""The subcommands of `spoons`. Each has `add_arguments(parser)` and `run(arguments)`."""
