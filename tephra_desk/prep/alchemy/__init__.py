"""What only an Age of Alchemy saga keeps between fights."""
