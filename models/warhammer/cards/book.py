"""The cards that a step may meet, and their figures as terms over a name.

A figure costs one test for each of its values, and none where the cards agree on it or the name is known. So a
program holds only the rules that its cards call for.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from verifier import game as g

from ..state.schema import HELD_NAME, INSTANT, held_by
from .spells import Spell

T = TypeVar("T", bound=Hashable)


class Book:
    def __init__(self, spells: Iterable[Spell]) -> None:
        self.spells = {spell.name: spell for spell in spells}

    def any(self, holds: Callable[[Spell], object]) -> bool:
        return any(map(holds, self.spells.values()))

    def lists(self, name: g.Term, holds: Callable[[Spell], object] = lambda _: True) -> g.Term:
        """That the name is of such a card."""
        return name.among(*(spell.name for spell in self.spells.values() if holds(spell)))

    def test(self, name: g.Term, holds: Callable[[Spell], object]) -> g.Term:
        """The same, more briefly, for a name that is in the book."""
        if 2 * sum(bool(holds(spell)) for spell in self.spells.values()) <= len(self.spells):
            return self.lists(name, holds)
        return ~self.lists(name, lambda spell: not holds(spell))

    def value(self, name: g.Term, figure: Callable[[Spell], int | str], empty: int | str = 0) -> g.Term:
        values = [figure(spell) for spell in self.spells.values()] or [empty]
        usual = max(dict.fromkeys(values), key=values.count)
        term = g.lift(usual)
        for value in dict.fromkeys(values):
            if value != usual:
                term = g.ite(self.lists(name, _equal_to(figure, value)), value, term)
        return term

    def cases(self, name: g.Term, version: g.Term, figure: Callable[[Spell, int], T]) -> dict[T, g.Term]:
        """Each value that a figure of a spell's version can have, with the condition on which it has it."""
        conditions: dict[T, list[g.Term]] = {}
        for spell in self.spells.values():
            values = [figure(spell, number) for number in range(len(spell.casting_values))]
            for number, value in enumerate(values):
                condition = name.eq(spell.name) & (len(set(values)) == 1 or version.eq(number))
                if possible(condition) and (len(set(values)) > 1 or not number):
                    conditions.setdefault(value, []).append(condition)
        return {value: g.any_of(*each) for value, each in conditions.items()}

    def casting_value(self, name: g.Term, version: g.Term) -> g.Term:
        term = g.lift(0)
        for value, condition in self.cases(name, version, lambda spell, n: spell.casting_values[n]).items():
            term = g.ite(condition, value, term)
        return term

    def duration(self, name: g.Term) -> g.Term:
        return self.value(name, lambda spell: spell.duration, INSTANT)

    def boosts(self, name: g.Term) -> g.Term:
        return self.value(name, lambda spell: len(spell.casting_values) - 1)

    def items(self, wizard: g.Term, key: str) -> g.Group:
        """His arcane items that have this power."""
        return held_by(wizard).where(
            lambda held: self.lists(HELD_NAME(held), lambda item: _grants(item, key))
        )

    def offers(self, key: str) -> bool:
        return self.any(lambda item: _grants(item, key))

    def bonus(self, wizard: g.Term, key: str) -> g.Term:
        """What his arcane items add up to."""
        carried = [
            g.ite(held_by(wizard).any(_named(item.name)), item.number(key), 0)
            for item in self.spells.values()
            if _grants(item, key)
        ]
        return sum(carried, g.lift(0))


@dataclass(frozen=True)
class Setting:
    """All that the rules depend on besides the state."""

    book: Book
    context: g.Context
    dice: Literal["sums", "faces", "free"]
    """What chance tells of many dice: their sum and sixes, or also the best other face. "free" dice have the
    same results without their weights, which is all that a proof needs."""
    rerolls: bool = True
    """Whether any wizard may have re-rolls."""
    answers_irresistible: bool = False
    """Whether the first state may have an irresistible spell pending."""

    def reads(self, switch: str, value: str) -> bool:
        return self.context.readings[switch] == value


def possible(condition: g.Term) -> bool:
    """False where the condition is known never to hold, so that its rule can be left out."""
    return not isinstance(condition, g.Const) or bool(condition.value)


def _grants(item: Spell, key: str) -> bool:
    return not item.castable and item.flag(key)


def _named(name: str) -> g.Predicate:
    return lambda held: HELD_NAME(held).eq(name)


def _equal_to(figure: Callable[[Spell], object], value: object) -> Callable[[Spell], bool]:
    return lambda spell: figure(spell) == value
