"""What `ask` and `resolve` return."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from ..values import frozen
from .common import Basics, Basis, Graph, StateData, TraceLine, Witness


@frozen
class Reason:
    """One line of a proof's reason: an effect or move that it needs, or a fact about legal states."""

    text: str
    detail: str = ""
    rule: str = ""
    effect: int | None = None


@frozen
class OpenCard:
    """A card that a proof about the whole game does not cover."""

    card: str
    words: tuple[str, ...]
    cause: Literal["unread", "unproved"]
    """The words are not understood; or they are, and neither a proof nor an example was found with them."""


@frozen
class PoolAccount:
    """An answer that is proved for every game whose cards are among `proved`."""

    answer: Literal["yes", "no"]
    proved: tuple[str, ...]
    whole_sets: tuple[str, ...]
    """The sets of which every card is among them."""
    unknown: tuple[OpenCard, ...]


@frozen
class Answer:
    question: str
    """In the question language."""
    card: str | None
    answer: Literal["yes", "no", "unknown"]
    basis: Basis | None
    basics: Basics
    bounds: Mapping[str, int] = field(default_factory=dict)
    witness: Witness | None = None
    reasons: tuple[Reason, ...] = ()
    why_unknown: str = ""
    unread: tuple[str, ...] = ()
    """The words that leave it unknown."""
    code: str | None = None
    title: str = ""
    """The question, named or in English, that this is a reading of."""
    reading: str = ""
    """That reading, in words."""
    from_one_state: bool = False
    graph: Graph | None = field(default=None, repr=False)
    """The ability that it is about."""
    provisional: Literal["yes", "no"] | None = None
    """Where unread words leave it unknown: the answer if they did nothing."""
    provisional_basis: Basis | None = None
    assumed: tuple[str, ...] = ()
    """Unread words that the answer takes to do nothing."""
    unverified: tuple[str, ...] = ()
    """The figures and rules without a source that could change it."""
    pool: PoolAccount | None = None
    """Where it is unknown for some cards of the whole game, and proved for the rest."""
    formal: str = ""
    """The formal reading of what was asked, which `question` has too."""
    question_text: str | None = None
    """What the answer yes says, as a clause in the game's words."""
    ability: int | None = None
    """The number of the card's ability, where the question or an option picks one."""


@frozen
class AskResult:
    answers: tuple[Answer, ...]
    other_editions: tuple[Answer, ...] = ()
    """Where the user has chosen no edition: the answers under each that answers otherwise."""


@frozen
class Resolution:
    steps: tuple[TraceLine, ...]
    end: StateData
    status: Literal["done", "unread", "endless"]
    choices: tuple[str, ...] = ()
    """The values of `--choose` that repeat it."""


@frozen
class ResolveResult:
    card: str | None
    start: StateData
    runs: tuple[Resolution, ...]
    basics: Basics
    other_editions: tuple[ResolveResult, ...] = ()
    """Where the user has chosen no edition: the same step under each that ends it otherwise."""
