"""Card, state and ruling files as records that keep their positions."""
