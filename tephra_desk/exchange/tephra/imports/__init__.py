"""Stat blocks that narrators bring in."""
