"""Making homebrew: what may be saved, what may be copied, and the words for it."""
