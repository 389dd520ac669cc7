"""From a parse to a bound tree."""

from .abilities import DestinyBinder
from .defaults import MOVED, holder_of
from .references import COMPARED

__all__ = ["COMPARED", "MOVED", "DestinyBinder", "holder_of"]
