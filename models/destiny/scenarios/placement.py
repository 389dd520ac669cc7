"""How the card being resolved is placed in a state: in a given one, and as a premise about any."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from verifier.game import Card, Const, Field, Term, all_of, any_of

from ..cards.figures import printed_fields, printed_sides, type_of
from ..cards.sides import BLANK, SPECIAL, Printed, face_up
from ..state import schema as s
from .titles import Titles


@dataclass(frozen=True)
class Placement:
    card: Card
    titles: Titles
    special: bool = False
    """Its die is in the pool, showing the special."""
    has_die: bool = False
    hosts: tuple[str, ...] = ("character",)
    """The types of card that it can be attached to."""

    @property
    def type(self) -> str:
        return type_of(self.card)

    @property
    def printed(self) -> Mapping[Field, Any]:
        return {**printed_fields(self.card), s.TITLE: self.titles.spelling(self.card.name)}

    @property
    def zone(self) -> str:
        return "resolving" if self.type == "event" else "play"

    @property
    def sides(self) -> tuple[Printed, ...]:
        """Empty where nothing is known of them."""
        sides = printed_sides(self.card)
        if not self.special:
            return sides
        specials = [index for index, side in enumerate(sides) if side.symbol == "special"]
        return face_up(sides, specials[0]) if specials else (SPECIAL, *(sides[1:] or (BLANK,) * 5))

    def premise(self) -> Term:
        """Numbering it, or its host, first makes it the first of its list, as it is in a given state."""
        this, first = s.THIS(), Const(s.CARD.ref, 1)
        facts = [column(this).eq(value) for column, value in self.printed.items()]
        facts.append(s.PRINTED().eq(frozenset(column.name for column in self.printed)))
        facts += [s.OWNER(this).eq(s.YOU), s.ZONE(this).eq(self.zone), ~s.DEFEATED(this), ~s.BORROWED(this)]
        if self.type in s.ATTACHED_TYPES:
            facts += [this.eq(Const(s.CARD.ref, 2)), s.HOST(this).eq(first), s.TYPE(first).among(*self.hosts)]
        else:
            facts.append(this.eq(first))
        return all_of(*facts, self._die() if self.has_die else ~s.THIS_DIE().present)

    def _die(self) -> Term:
        die, sides = s.THIS_DIE(), self.sides

        def has(order: tuple[Printed, ...]) -> Term:
            pairs = zip(s.AT_THE_START, order, strict=True)
            return all_of(
                *(
                    f(die).eq(getattr(side, name))
                    for fields, side in pairs
                    for name, f in fields._asdict().items()
                )
            )

        own = s.DIE_CARD(die).eq(s.THIS()) & s.DIE_COLOR(die).eq(s.COLOR(s.THIS()))
        if self.special:
            return own & s.IN_POOL(die) & has(sides)
        orders = [face_up(sides, sides.index(side)) for side in dict.fromkeys(sides)]
        return own & any_of(*map(has, orders)) if sides else own
