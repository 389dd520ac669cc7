"""The phrases of Destiny's card language, by topic, each beside its meaning."""

from . import (  # noqa: F401
    amounts,
    card_acts,
    conditions,
    connectives,
    dice_acts,
    keywords,
    lists,
    nouns,
    player_acts,
    players,
    properties,
    qualifiers,
    references,
    riders,
    sides,
    standing,
    table_acts,
    token_acts,
    traits,
    triggers,
)
from .base import GRAMMAR, CardScene

__all__ = ["GRAMMAR", "CardScene"]
