"""Tephra's stat-block editor and its import preview."""
