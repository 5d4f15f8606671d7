"""What only a Tephra saga has in the window."""
