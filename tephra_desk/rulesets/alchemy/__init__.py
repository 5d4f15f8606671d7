"""Age of Alchemy, a steampunk supplement for the 3d6 Fantasy AGE system."""
