"""The base classes and annotations with which commands, events and their fields are declared."""
