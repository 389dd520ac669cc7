"""What can be said of cards, dice and players."""
