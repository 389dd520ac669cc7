"""Star Wars: Destiny."""

from .game import Destiny

GAME = Destiny()
