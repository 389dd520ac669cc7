"""The parts of a report, in the order of what they ask of its reader."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from ..values import by_value

Tone: TypeAlias = Literal["bad", "doubt", "good", "info", "plain"]


@by_value
class Group:
    key: str
    """What a page's address calls it."""
    title: str
    tone: Tone
    entries: Sequence[Any]
    advice: str = ""
    folded: bool = False
    """It asks nothing of the reader, so it is only counted until it is opened."""
