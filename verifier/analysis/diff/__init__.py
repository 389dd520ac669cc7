"""What changes in meaning between two wordings of a card, or between two readings of the rules."""

from .behaviour import compare
from .cards import diff_card, pair_cards
from .comparison import Comparison

__all__ = ["Comparison", "compare", "diff_card", "pair_cards"]
