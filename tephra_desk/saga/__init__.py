"""The saga file: one SQLite database. It knows nothing of any game."""
