"""From a bound tree to a program."""

from .account import Occasion, same_player
from .effects import HOST_TO_BE, QUEUED, DestinyLowering, given
from .selection import COLLECTIVE

__all__ = ["COLLECTIVE", "HOST_TO_BE", "QUEUED", "DestinyLowering", "Occasion", "given", "same_player"]
