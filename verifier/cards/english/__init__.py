"""English, written once: the constructions that belong to no game.

In each category, the rule for a bound tree comes first, so that it is the one that prints.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import amounts, conditions, effects, events, nouns, synonyms
from .synonyms import RESTATEMENTS

if TYPE_CHECKING:
    from ..lexicon import Lexicon

__all__ = ["RESTATEMENTS", "amounts", "define", "events", "nouns"]


def define(lexicon: Lexicon) -> None:
    for topic in (nouns, amounts, conditions, effects, events, synonyms):
        topic.define(lexicon)
