"""From a parse to a bound tree."""

from .abilities import DestinyBinder
from .defaults import MOVED, affecting_symbols, holder_of
from .lists import InTurn
from .references import COMPARED

__all__ = ["COMPARED", "MOVED", "DestinyBinder", "InTurn", "affecting_symbols", "holder_of"]
