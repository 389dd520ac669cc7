"""Bundled cards, example states and rulings."""
