"""What odds are about."""

from __future__ import annotations

from collections.abc import Mapping

from ..values import frozen
from .common import StateData, Witness
from .register import RuledCard


@frozen
class Scene:
    start: StateData
    moves: tuple[str, ...]
    """With their slots, such as {dice}."""
    cards: tuple[RuledCard, ...]
    """The card asked about, or those that the moves name; then those in force."""
    vary: Mapping[str, int]
    """The cell of which `start` and `example` are."""
    figures: Mapping[str, str]
    """By a card's name, what a player would look up before the roll, such as a casting value."""
    example: Witness | None = None
    """A run in which the condition holds."""
