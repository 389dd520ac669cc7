"""What a card's figures mean to the model, and what they leave open."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from verifier import game as g

from ..state.schema import FIXED, INSTANT, REMAINS
from .figures import UNMODELLED_POWERS

MOST_HITS = 60
_HITS = re.compile(r"(?:(\d{0,2})d([36]))?(?:(?:^|\+)(\d{1,3}))?")
_AIMS = {"augment": "friend", "magical_vortex": "none", "untyped": "any"}
_NOT_LENT = ("boosted_values", "repeatable", "verified", "unverified_fields")
_ARCANE_FLAGS = ("vs_irresistible", "vs_earlier_remains_in_play")


@dataclass(frozen=True)
class Hits:
    """So many dice and a number, as in 2D6+1, at one strength."""

    dice: int
    sides: int
    plus: int
    strength: int

    def __str__(self) -> str:
        rolled = f"{self.dice if self.dice > 1 else ''}D{self.sides}" if self.dice else ""
        count = "+".join(part for part in (rolled, str(self.plus or "")) if part) or "0"
        return f"{count} hits of strength {self.strength}"


ANY_NUMBER = "any number of casualties"
Harm = Hits | str | None
"""Hits, or `ANY_NUMBER` where the figures do not give them, or none."""


@dataclass(frozen=True)
class Spell:
    """A spell, a bound spell or an arcane item. Tuples hold the basic version, then each boosted one."""

    name: str
    kind: str
    figures: Mapping[str, Any]
    """With those that a bound item takes from its spell."""
    unread: str = ""
    """What it does that the model cannot follow."""
    doubts: tuple[str, ...] = ()

    @property
    def castable(self) -> bool:
        return self.kind != "arcane"

    @property
    def bound(self) -> bool:
        return self.kind == "bound"

    @property
    def type(self) -> str:
        return str(self.figures.get("type", "untyped"))

    @property
    def vortex(self) -> bool:
        return self.type == "magical_vortex"

    @property
    def aim(self) -> str:
        return _AIMS.get(self.type, "enemy")

    @property
    def casting_values(self) -> tuple[int, ...]:
        if self.kind != "spell":
            return (self.figures.get("power_level", 0),)
        return (self.figures["casting_value"], *self.figures.get("boosted_values", ()))

    @property
    def lasts(self) -> str:
        usual = "until_casters_next_magic_phase" if "rounds" in self.figures else "instant"
        return "remains_in_play" if self.vortex else str(self.figures.get("duration", usual))

    @property
    def duration(self) -> str:
        return {"instant": INSTANT, "remains_in_play": REMAINS}.get(self.lasts, FIXED)

    @property
    def rounds(self) -> int:
        """How many of its side's Magic phases must begin for it to end; 0 where none ends it."""
        return int(self.figures.get("rounds", 1)) if self.lasts == "until_casters_next_magic_phase" else 0

    @property
    def dispellable(self) -> bool:
        """Once it is in play."""
        return bool(self.figures.get("dispellable", self.duration == REMAINS))

    @property
    def roams(self) -> bool:
        """Whether it is a template that may pass over any unit."""
        return self.vortex and ("hits" in self.figures or self.figures.get("range") == "template")

    @property
    def lashes_out(self) -> bool:
        """Whether it is an augment that hits the enemies around its target."""
        return self.type == "augment" and "hits" in self.figures

    @property
    def waits(self) -> bool:
        return self.lasts == "until_triggered"

    def flag(self, key: str) -> bool:
        return bool(self.figures.get(key))

    def number(self, key: str) -> int:
        return int(self.figures.get(key, 0))

    def harm(self, version: int) -> Harm:
        """To its target, as it takes effect."""
        damaging = self.type in ("magic_missile", "direct_damage") or "hits" in self.figures
        if not damaging or self.vortex or self.lashes_out or self.waits:
            return None
        hits = self._versioned("hits", "boosted_hits", version)
        strength = self._versioned("strength", "boosted_strengths", version)
        match = _HITS.fullmatch("".join(str(hits).lower().split()))
        if not (match and match[0] and strength) or self.flag("special_damage"):
            return ANY_NUMBER
        read = Hits(int(match[1] or 1) if match[2] else 0, int(match[2] or 6), int(match[3] or 0), strength)
        return read if read.dice * read.sides + read.plus <= MOST_HITS else ANY_NUMBER

    def _versioned(self, key: str, boosted_key: str, version: int) -> Any:
        listed = [self.figures.get(key), *self.figures.get(boosted_key, ())]
        return listed[version] if version < len(listed) else listed[0]


def spell_of(card: g.Card, context: g.Context) -> Spell:
    figures = dict(card.figures)
    kind, doubts = figures.get("kind", "spell"), _doubts(card)
    unread = g.wording(card, context)[0] or _unmodelled(figures)
    if kind == "bound" and (lender := figures.get("spell")):
        found = [other for other in context.pool.named(lender) if "kind" not in other.figures]
        if found:
            lent = spell_of(found[0], context)
            figures = {key: value for key, value in lent.figures.items() if key not in _NOT_LENT} | figures
            unread, doubts = unread or lent.unread, doubts + lent.doubts
        else:
            unread = unread or f"casts {lender}, which is not among the cards"
    return Spell(card.name, kind, figures, unread, doubts)


def _unmodelled(figures: Mapping[str, Any]) -> str:
    keys = [key for key in UNMODELLED_POWERS if key in figures]
    if figures.get("kind") == "arcane":
        keys += [key for key in ("casting_value", "hits", "note", *_ARCANE_FLAGS) if figures.get(key)]
        extra = [key for key in figures if key.endswith("_after_roll") and figures[key]]
        keys += [key for key in extra if figures[key] > 1 or not figures.get("counts_for_irresistible")]
        keys += [key for key in figures if key.endswith("_bonus") and figures.get("one_use")]
        if figures.get("replaces_dispel") and not figures.get("auto_dispel"):
            keys.append("replaces_dispel")
    return ", ".join(f"{key} = {figures[key]}" for key in keys)


def _doubts(card: g.Card) -> tuple[str, ...]:
    fields = [field.replace("_", " ") for field in card.figures.get("unverified_fields", ())]
    if fields:
        return (f"These figures of {card.name} are unverified: {', '.join(fields)}.",)
    return () if card.figures.get("verified", True) else (f"The figures of {card.name} are unverified.",)
