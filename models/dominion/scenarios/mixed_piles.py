"""The piles of a state file that hold cards of several names."""

from __future__ import annotations

import re
from collections.abc import Sequence

from verifier.game import Card as Printed
from verifier.game import Context, InputError, by_value, folded, plural

from ..cards.vocabulary import types_of
from ..rules.parts import Script
from ..state.schema import Card
from .catalogue import Row


@by_value
class MixedPile:
    name: str
    types: frozenset[str]
    """Those of the pile, whichever card is on top."""
    titles: frozenset[str]
    """The cards that the state lists in it."""

    def has(self, title: str, types: frozenset[str]) -> bool:
        """A pile is called after its cards, as "Sauna - Avanto" is, or after their type, as "Knights" is."""
        names = {*types, *map(plural, types), folded(title)}
        return title in self.titles or not names.isdisjoint(map(folded, re.split(" [-/] ", self.name)))


def heading_of(name: str, context: Context) -> Printed | None:
    """The entry that the card data has for the pile as a whole."""
    try:
        return context.pool.find(name)
    except InputError:
        return None


def pile_key(name: str, context: Context) -> str:
    heading = heading_of(name, context)
    return name if heading is None or " / " not in heading.name else heading.code or heading.name


def mixed_pile(name: str, cards: Sequence[Row], context: Context) -> MixedPile:
    heading = heading_of(name, context)
    types = types_of(heading) if heading else cards[0][Card.types] if cards else frozenset()
    return MixedPile(pile_key(name, context), types, frozenset(card[Card.title] for card in cards))


def starting_order(script: Script) -> list[str]:
    """What the text of a pile's own entry says that it starts with, top first."""
    return [title for said in script.standing("pile") for count, title in said.stacked for _ in range(count)]
