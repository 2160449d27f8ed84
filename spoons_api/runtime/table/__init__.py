"""One table in this process: its copy of the log, its timer, its tokens and its listeners."""
