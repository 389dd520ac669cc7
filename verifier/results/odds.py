"""What `odds` returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field

from ..values import frozen
from .common import Basics
from .scenes import Scene


@frozen
class ValueOdds:
    """The least and the greatest chance that a number has this value."""

    value: int
    min: str
    max: str


@frozen
class Odds:
    """Fractions as text, such as "19/144". Both are None where they are unknown, or refused."""

    vary: Mapping[str, int]
    min: str | None
    max: str | None
    why_unknown: str = ""
    refused: str = ""
    """Why this cell of a table has no odds: its script is illegal or unfinished."""
    condition: str = ""
    """Where some runs do not count: which do. The two figures below are the chance of that."""
    condition_min: str | None = None
    condition_max: str | None = None
    notes: tuple[str, ...] = ()
    """Whole sentences: each move with a "?" that no run makes."""
    distribution: tuple[ValueOdds, ...] = ()
    """Of a number, whose `min` and `max` are the chance that it is not 0."""
    mean_min: str | None = None
    mean_max: str | None = None
    by_choice: bool = False
    """Whether a player's choice makes a difference."""
    table_facts: tuple[str, ...] = ()
    """What makes a difference, and is a fact of the table that the state does not give."""
    unverified: tuple[str, ...] = ()
    """The figures and rules without a source that could change them."""


@frozen
class OddsResult:
    expression: str
    odds: tuple[Odds, ...]
    basics: Basics
    setting: tuple[str, ...] = field(default=(), repr=False)
    """The card, `set` and moves that they are about, as they were typed."""
    scene: Scene | None = field(default=None, repr=False)
    expression_text: str | None = None
    """The expression in the game's words."""
