"""Age of Alchemy at the desk."""
