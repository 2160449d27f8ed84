"""The default store: one file, for one process."""
