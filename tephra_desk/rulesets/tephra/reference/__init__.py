"""The catalog's entries, its search, and effects in plain words."""
