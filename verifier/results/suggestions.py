"""What `suggest` returns."""

from __future__ import annotations

from typing import Literal

from ..values import frozen
from .common import Basics, Basis


@frozen
class Suggestion:
    text: str
    basis: Basis
    """The weakest that any expectation holds on."""
    words: tuple[tuple[Literal["same", "old", "new"], str], ...]
    """The two texts interleaved, as a word diff."""
    changed_words: int
    when: str | None = None
    """Exactly when it differs from the present wording."""
    sufficient: str | None = None
    """Where no exact `when` was found: a condition under which it certainly differs."""
    when_text: str | None = None
    """`when`, or else `sufficient`, in the game's words."""


@frozen
class SuggestResult:
    card: str
    text: str
    unmet: tuple[str, ...]
    """The expectations that the present wording does not meet. With none, it is the one suggestion."""
    suggestions: tuple[Suggestion, ...]
    """Fewest changed words first."""
    tried: int
    basics: Basics
