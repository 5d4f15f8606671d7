"""Ships: their parts, what those add up to, their cargo and their wanted level."""
