"""Warhammer Fantasy Battle, 8th edition: the Magic phase."""

from .game import Warhammer

GAME = Warhammer()
