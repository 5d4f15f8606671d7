"""What only a Tephra saga keeps between fights."""
