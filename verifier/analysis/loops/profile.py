"""What a card uses up and brings back, as plain data that the cache can hold."""

from __future__ import annotations

from ...game.loops import Need
from ...values import by_value


@by_value
class Give:
    tokens: tuple[str, ...]
    about: str
    """The cards that it can concern, as `filters.as_text` writes it."""
    provided: tuple[Need, ...] = ()
    most: tuple[tuple[str, int], ...] = ()
    """How much of a stock it brings at most. Of one that is not listed, any amount."""
    changes: bool = False
    usual: bool = False
    """A plain card in its place would give it too."""


@by_value
class Link:
    """Something that may happen again and again: an ability, or a part of one that has its own price."""

    needs: tuple[Need, ...]
    takes: tuple[tuple[str, int], ...]
    gives: tuple[Give, ...]
    parent: int | None = None
    """The earlier link that it is a part of."""
    standing: bool = False
    by_chance: bool = False
    phases: tuple[str, ...] = ()


@by_value
class Profile:
    links: tuple[Link, ...] = ()
    figures: str = "{}"
    """As JSON."""
    replaces: tuple[str, ...] = ()
    forbids: tuple[str, ...] = ()
    stopped_by: tuple[tuple[str, ...], ...] = ()
    """For each of its verbs, the events at which it could be forbidden. Empty if it has text that stands."""
    unread: bool = False
