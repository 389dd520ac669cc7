"""Word-level parsing for any game's grammar."""
