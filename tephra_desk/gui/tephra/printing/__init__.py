"""Tephra on paper."""
