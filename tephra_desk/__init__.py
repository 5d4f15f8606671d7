"""Tephra Desk: a narrator's dashboard for the Tephra role-playing game."""

__version__ = "0.1.0"
