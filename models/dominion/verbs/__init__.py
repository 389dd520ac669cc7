"""The verbs of the game. Each is written once, takes any arguments, and leaves the state legal."""
