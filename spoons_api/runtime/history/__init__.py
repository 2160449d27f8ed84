"""Reading a table's log: its records, and the events that a listener has missed."""
