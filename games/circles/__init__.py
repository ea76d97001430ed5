"""The same people, playing again: their page, their score, and the list of a player's people."""
