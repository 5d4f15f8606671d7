"""Tephra's own panels, and its part of the shared ones."""
