"""What every game shares. No I/O, no clock, and no game's words. Rule numbers such as T6 are in docs/rules.md."""
