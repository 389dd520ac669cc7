"""What changes in meaning between two wordings of a card, or between two readings of the rules."""

from .behaviour import compare
from .cards import diff_card, same_rules
from .comparison import Comparison

__all__ = ["Comparison", "compare", "diff_card", "same_rules"]
