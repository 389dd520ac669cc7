"""Lowering: a bound tree becomes a program."""

from .actions import Connectives, Lowering
from .selection import Chosen, anything

__all__ = ["Chosen", "Connectives", "Lowering", "anything"]
