"""Tools for bot authors: their strategies, seated at a table or compared in an arena."""
