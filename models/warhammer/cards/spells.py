"""What a card's figures mean to the model."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from verifier import game as g

from ..state.schema import FIXED, INSTANT, REMAINS
from .powers import Aim, Powers

DAMAGING = ("magic_missile", "direct_damage")
_SIDES_AIMED_AT = {"augment": "friend", "magical_vortex": "none", "untyped": "any"}
_NOT_LENT = ("boosted_values", "repeatable", "verified", "unverified_fields")
_NOT_LENT_DOUBTS = ("casting_value", "boosted_values")
_CORE_FIGURES = ("type", "casting_value", "boosted_values", "range", "duration", "hits_strength")


@g.immutable
class Spell:
    """A spell, a bound spell, an arcane item or a lore's attribute."""

    card: g.Card
    read: Callable[[Spell], Powers]
    lender: Spell | None = None
    """The spell that a bound item holds."""

    @cached_property
    def powers(self) -> Powers:
        """Its text is read only once a rule asks."""
        return self.read(self)

    @cached_property
    def figures(self) -> Mapping[str, Any]:
        lent = self.lender.figures if self.lender else {}
        return {key: value for key, value in lent.items() if key not in _NOT_LENT} | dict(self.card.figures)

    @cached_property
    def unverified(self) -> frozenset[str]:
        """The keys of the figures that have no source, and "text"."""
        own = self.card.figures.get("unverified_fields") or (
            () if self.card.figures.get("verified", True) else _CORE_FIGURES
        )
        lent = self.lender.unverified.difference(_NOT_LENT_DOUBTS) if self.lender else ()
        return frozenset([*own, *lent])

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def kind(self) -> str:
        return str(self.card.figures.get("kind", "spell"))

    @property
    def castable(self) -> bool:
        return self.kind in ("spell", "bound")

    @property
    def bound(self) -> bool:
        return self.kind == "bound"

    @property
    def type(self) -> str:
        return str(self.figures.get("type", "untyped"))

    @property
    def lore(self) -> str:
        return lore_of(self.figures)

    @property
    def vortex(self) -> bool:
        return self.type == "magical_vortex"

    @property
    def aimed_at(self) -> str:
        return _SIDES_AIMED_AT.get(self.type, "enemy")

    @property
    def casting_values(self) -> tuple[int, ...]:
        """The basic version's, then each boosted one's."""
        if self.kind != "spell":
            return (self.figures.get("power_level", 0),)
        return (self.figures["casting_value"], *self.figures.get("boosted_values", ()))

    def aims(self, version: int) -> frozenset[Aim]:
        return self.powers.aims[version]

    @property
    def duration(self) -> str:
        return {"instant": INSTANT, "remains_in_play": REMAINS}.get(self.powers.lasts, FIXED)

    @property
    def rounds(self) -> int:
        """How many of its side's Magic phases must begin for it to end; 0 where none ends it."""
        timed = self.powers.lasts == "until_casters_next_magic_phase"
        return int(self.figures.get("rounds", 1)) if timed else 0

    @property
    def dispellable(self) -> bool:
        """Once it is in play."""
        return bool(self.figures.get("dispellable", self.duration == REMAINS))

    def flag(self, key: str) -> bool:
        return bool(self.figures.get(key))

    def versioned(self, key: str, boosted_key: str) -> list[Any]:
        """A figure for each version. One that is not given is the basic version's."""
        listed = [self.figures.get(key), *self.figures.get(boosted_key, ())]
        return [listed[n if n < len(listed) else 0] for n in range(len(self.casting_values))]


def lore_of(figures: Mapping[str, Any]) -> str:
    """ "The Lore of the Heavens" is "Heavens", and "High Magic" is "High"."""
    words = str(figures.get("lore", "")).title().split()
    return " ".join(word for word in words if word not in ("The", "Lore", "Of", "Magic"))
