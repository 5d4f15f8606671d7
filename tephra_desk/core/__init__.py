"""What every rule set shares: no game, no Qt, no SQL."""
