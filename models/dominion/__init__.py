"""Dominion."""

from .game import Dominion

GAME = Dominion()
