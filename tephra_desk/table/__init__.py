"""What every game at this desk has: combatants, turns, a map. It knows no game's rules."""
