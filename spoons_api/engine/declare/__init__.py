"""How commands, events and their fields are declared, and the form in which events are logged."""
