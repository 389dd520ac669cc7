"""ask, resolve, show, diff, check and coverage, for any game."""
