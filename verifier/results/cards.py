"""What `show`, `graph` and `coverage` return."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..values import frozen
from .common import Basics, Graph, Span
from .register import RegisteredRuling


@frozen
class GraphResult:
    card: str | None
    graphs: tuple[Graph, ...]
    basics: Basics


@frozen
class Unexplained:
    """Words that were not read."""

    text: str
    span: Span
    cause: str
    nearest: tuple[str, ...] = ()
    """Phrases that the grammar does read."""


@frozen
class ShownEffect:
    number: int
    text: str
    depends_on: tuple[str, ...]
    reads: tuple[str, ...]
    writes: tuple[str, ...]
    read: bool
    read_back: str | None = None
    """What it was taken to mean. None where it is unread."""


@frozen
class ShownAbility:
    number: int | None
    """What `--ability` calls it; None where it is not resolvable."""
    kind: str
    text: str
    effects: tuple[ShownEffect, ...]
    unread: tuple[Unexplained, ...]
    read_back: str | None = None
    """What it was taken to mean apart from its effects: its trigger, or all of an ability that has no effects."""


@frozen
class ShowResult:
    name: str
    code: str | None
    text: str
    figures: Mapping[str, Any]
    abilities: tuple[ShownAbility, ...]
    slips: tuple[str, ...]
    basics: Basics
    read_back: str | None = None
    """The whole card, as a text that is read to the same tree. None where anything is unread."""
    rulings: tuple[RegisteredRuling, ...] = ()


@frozen
class ShownCard:
    code: str | None
    name: str
    text: str
    read_back: str | None
    unread: tuple[Unexplained, ...]
    notes: tuple[str, ...]
    """Such as that `text` is a restatement."""


@frozen
class ShowAllResult:
    cards: tuple[ShownCard, ...]
    basics: Basics


@frozen
class Tally:
    total: int = 0
    modelled: int = 0


@frozen
class UnreadPhrase:
    phrase: str
    cards: int
    example: str


@frozen
class CoverageResult:
    cards: Tally
    abilities: Tally
    sets: Mapping[str, Mapping[str, Tally]]
    """For each set, its "cards" and "abilities"."""
    kinds: Mapping[str, Tally]
    unread: tuple[UnreadPhrase, ...]
