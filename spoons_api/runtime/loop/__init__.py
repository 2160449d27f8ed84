"""The scheduler, which runs each table's commands and reads in batches called turns."""
