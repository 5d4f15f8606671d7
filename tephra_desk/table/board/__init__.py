"""The battle map, and what any game can learn from it."""
