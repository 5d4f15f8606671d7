"""Tephra's imports, exports, one-line commands and odds."""
