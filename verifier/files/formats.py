"""A format of play: which cards may be played, and which of them together."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..values import by_value
from .names import code_key, folded

if TYPE_CHECKING:
    from .records import Card


class NotLegalError(InputError):
    """A card is named that the format in force does not allow."""


@by_value
class Format:
    """It holds each set's name `folded`, and each card's `code_key`."""

    game: str
    code: str
    name: str
    sets: frozenset[str]
    banned: frozenset[str] = frozenset()
    restricted: frozenset[str] = frozenset()
    """A player may have only one of these."""
    kept_apart: frozenset[tuple[str, str]] = frozenset()
    """No player may have both."""
    figures: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Those that it changes."""
    reworded: frozenset[str] = frozenset()
    """It has errata of its own for these, and its file does not give their text."""

    def why_not(self, card: Card) -> str:
        """Empty where this printing is legal. A card that has no set yet is being designed, and so is."""
        if printings(card) & self.banned:
            return "it is banned"
        return f"its set, {card.set}, is not" if card.set and folded(card.set) not in self.sets else ""

    def adjusted(self, card: Card) -> Card:
        changed = self.figures.get(code_key(card.code or ""), {}) if card.game == self.game else {}
        figures = {**card.figures, **changed}
        return card if figures == card.figures else replace(card, figures=figures)

    def playable(self, cards: Iterable[Card]) -> list[Card]:
        return [self.adjusted(card) for card in cards if card.game == self.game and not self.why_not(card)]

    def limits(self, card: Card) -> bool:
        """Whether there is a card that it may not be played with."""
        return not printings(card).isdisjoint(self.restricted.union(*self.kept_apart))

    def keeps_apart(self, one: Card, other: Card) -> bool:
        """Whether no player may have both."""
        ours, theirs = printings(one), printings(other)
        both_restricted = bool(ours & self.restricted and theirs & self.restricted) and not ours & theirs
        return both_restricted or any({(a, b), (b, a)} & self.kept_apart for a in ours for b in theirs)

    def remarks(self, card: Card) -> list[str]:
        """What every answer about the card must say."""
        said = (
            f"{self.name} has errata of its own for {card.name}. This is about the text in the card's file."
        )
        return [said] if printings(card) & self.reworded else []


def printings(card: Card) -> set[str]:
    """What is said of a card's original is said of the card."""
    return {code_key(code) for code in (card.code, card.reprint_of) if code}
