"""The games that the desk runs."""
