"""Fighting an encounter out many times, by the real rules."""
