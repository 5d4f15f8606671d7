"""What the vocabulary cannot say. Content names a function here as "module.function"."""
