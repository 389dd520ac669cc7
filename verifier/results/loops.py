"""What `loops` returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from ..values import frozen
from .common import Basics, Graph, StateData, TraceLine


@frozen
class Lasso:
    """From `start`, the moves of `lead` and then those of `cycle`, again and again."""

    start: StateData
    lead: tuple[str, ...]
    cycle: tuple[str, ...]
    """Empty where the loop is inside the last move of `lead`."""
    steps: tuple[TraceLine, ...]
    """One pass."""
    end: StateData = field(default_factory=dict, repr=False)
    """After `laps` passes, which bring each copy of a card back to its own place."""
    laps: int = 1


@frozen
class Loop:
    cards: tuple[str, ...]
    kind: Literal["forced", "optional"]
    gains: Mapping[str, int]
    """What one pass adds, by its name in questions."""
    summary: str
    """All of it in a sentence or two."""
    witness: Lasso
    graph: Graph = field(repr=False)
    """A node for each card, and an edge for each event or move by which one leads to the next."""
    basis: Literal["witness"] = "witness"
    labels: tuple[str, ...] = ()
    """The cards again, with their codes."""
    allowed: str | None = None
    """The reason that the settings give for it, if they allow it."""


@frozen
class OpenLoop:
    """Cards for which endless play, alone or with further cards, is neither shown nor ruled out."""

    cards: tuple[str, ...]
    why: str
    labels: tuple[str, ...] = ()


@frozen
class LoopsResult:
    loops: tuple[Loop, ...]
    undecided: tuple[OpenLoop, ...]
    unread: tuple[str, ...]
    """The cards that were left out, because some of their text is unread."""
    covered: str
    """A sentence on what was looked at."""
    basics: tuple[Basics, ...] = ()
