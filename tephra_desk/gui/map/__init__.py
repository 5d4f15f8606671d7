"""The battle map, for the narrator and for the player screen."""
