"""The cards that a question names by their place in a pile that may have been shuffled."""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from ..lang import builder
from ..lang.fingerprint import fingerprint
from ..lang.groups import Group
from ..lang.program import Block, Snapshot, Statement
from ..lang.terms import END, Field, Term


class Piles:
    """Chance settles a place in the state itself, so that all that comes later finds the same card there."""

    def __init__(self) -> None:
        self._cards: dict[tuple[str, Hashable, int], Term] = {}
        self.looks: dict[str, Block] = {}
        """To run at each snapshot within the step. Those of the end go to the open recording."""

    def member(self, pile: Group, label: str, index: int) -> Term:
        if (key := (label, fingerprint(pile.size), index)) not in self._cards:
            with builder.record() as look:
                self._cards[key] = _cut(pile, index)
            if label == END:
                builder.include(look.block)
            else:
                self.looks[label] = self.looks.get(label, Block()) + look.block
        return self._cards[key]


def _cut(pile: Group, index: int) -> Term:
    position = pile.order
    assert isinstance(position, Field)
    above = builder.first(pile, index, "")
    card = builder.pick(builder.first(pile.without(above), 1, ""), None, "")
    builder.update(above, lambda one: {position: position(one) - 2})
    builder.update(Group.of(card), lambda one: {position: position(one) - 1})
    return card


def looked_into(body: Block, looks: Mapping[str, Block]) -> Block:
    if not looks:
        return body
    statements: list[Statement] = []
    for statement in body.statements:
        statements.append(statement.map_blocks(lambda inner: looked_into(inner, looks)))
        if isinstance(statement, Snapshot) and statement.label in looks:
            statements += looks[statement.label].statements
    return body.holding(statements)
