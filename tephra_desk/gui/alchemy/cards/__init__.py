"""Age of Alchemy's cards."""
