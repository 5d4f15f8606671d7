"""Tephra's cards."""
