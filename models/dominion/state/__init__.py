"""What there is in a game, and what is legal."""
