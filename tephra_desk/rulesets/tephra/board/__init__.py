"""The battle map (pp. 270-272), and what the rules learn from it."""
