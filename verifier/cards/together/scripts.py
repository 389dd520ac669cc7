"""What a text does while it is in force. All its code is written over one list of parameters."""

from __future__ import annotations

from dataclasses import field

from ...lang.groups import Group
from ...lang.program import Block, Procedure
from ...lang.terms import Term, Var
from ...values import immutable


@immutable
class Triggered:
    event: str
    condition: Term
    body: Block
    at_once: bool = False
    """It cuts in, and does not wait in the queue."""
    once: bool = False
    """Simultaneous events trigger it only once."""
    noticed: Block = field(default_factory=Block)
    """What is done as it triggers."""
    tally: Var | None = None
    """The parameter that is to hold how many simultaneous events triggered it."""


@immutable
class Script:
    """A card's text, a keyword's rule, or a lasting effect."""

    key: str
    handlers: tuple[tuple[str, Procedure], ...] = ()
    """By event. They run before anything triggers, and one that returns true stops the event."""
    triggered: tuple[Triggered, ...] = ()
    holders: Group | None = None
    """The cards that have it. None for all whose printed text has this key."""
    lasting: bool = False
    """It is that of the lasting effects with this key."""
