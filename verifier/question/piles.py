"""The cards that a question names by their place in a pile that may have been shuffled."""

from __future__ import annotations

from collections.abc import Hashable

from ..lang import builder
from ..lang.fingerprint import fingerprint
from ..lang.groups import Group
from ..lang.terms import Term
from ..values import by_value


@by_value
class _Cut:
    above: Group
    card: Term
    below: Group


class Piles:
    """Chance settles each place once, among the cards that the places already settled leave for it."""

    def __init__(self) -> None:
        self._cuts: dict[Hashable, dict[int, _Cut]] = {}

    def member(self, pile: Group, index: int) -> Term:
        cuts = self._cuts.setdefault(fingerprint(pile.size), {})
        if index not in cuts:
            higher = max((known for known in cuts if known < index), default=-1)
            lower = min((known for known in cuts if known > index), default=None)
            between = cuts[higher].below if higher in cuts else pile
            between = between if lower is None else between.where(cuts[lower].above.holds)
            above = builder.first(between, index - higher - 1, "")
            card = builder.pick(builder.first(between.without(above), 1, ""), None, "")
            # What lies above a cut was settled with it, and takes in all that is higher.
            rest = (cuts[higher].below if higher in cuts else pile).without(above)
            cuts[index] = _Cut(pile.without(rest), card, rest.without(Group.of(card)))
        return cuts[index].card
