"""The character builder's window."""
