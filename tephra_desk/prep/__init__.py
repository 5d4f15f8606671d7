"""What lasts between fights: the party, the library, encounters and the journal."""
