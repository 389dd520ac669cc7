"""Finds a step's cards by name."""

from __future__ import annotations

from verifier import game as g

from .book import Book
from .spells import Spell, spell_of


class Shelf:
    """It remembers what was asked for, since only those cards can matter to a step from a given state."""

    def __init__(self, context: g.Context, own: g.Card | None = None) -> None:
        """`own` hides any card of its name."""
        self._context = context
        self._own = g.Pool([own] if own else [])
        self.taken: dict[str, Spell] = {}

    def knows(self, name: str) -> bool:
        return bool(self._own.named(name) or self._context.pool.named(name))

    def take(self, name: str, place: g.Place | str | None = None) -> Spell:
        card = (self._own if self._own.named(name) else self._context.pool).find(name, place)
        if card.name not in self.taken:
            self.taken[card.name] = spell_of(card, self._context)
        return self.taken[card.name]

    def take_all(self) -> list[Spell]:
        return [self.take(card.name) for card in self._context.pool]

    @property
    def book(self) -> Book:
        return Book(self.taken.values())
