"""A card as it was read."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import field

from ..errors import InputError
from ..files.lookups import Memo
from ..files.records import Card, Pool
from ..lang.program import Block, Procedure, Span
from ..question.deeds import Deed
from ..text.failures import ParseFailure, Slip
from ..values import by_value, derived, immutable
from .read_back import ReadBack
from .tree import AbilityTree


@immutable
class Context:
    """All that the meaning of a card's text depends on, besides the card."""

    pool: Pool
    edition: str
    readings: Mapping[str, str]
    """A value for every switch."""
    keywords: Mapping[str, str] = field(default_factory=dict)
    """The user's own, such as "Overwhelm {n}", each with the text that spells it out."""
    vocabulary: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Further words of the user's, by kind: "subtypes", "titles"."""
    take: int | None = None
    """Which reading of an ambiguous sentence to take, to compare them. With None it stays unread."""

    @derived
    def memo(self) -> Memo:
        """For a game to keep what it works out from the rest."""
        return Memo(self.pool.log)


@by_value
class Effect:
    """Its statements are a `step("effect", name=str(number))`, after the snapshot for `at(number)`."""

    number: int
    span: Span
    is_then: bool = False
    gated: bool = False
    """Whether its "then" can cut it off, in this game and under these readings."""
    deeds: tuple[Deed, ...] = field(default=(), compare=False, repr=False)


@immutable
class Ability:
    kind: str
    """Such as "event", "special", "triggered", "keyword", "constant" or "restriction"."""
    span: Span
    resolvable: bool
    body: Block = field(default_factory=Block)
    """Its effects, for graphs. Variables that its trigger binds may be unset."""
    effects: tuple[Effect, ...] = ()
    failures: tuple[ParseFailure, ...] = ()
    heading: Hashable = None
    """What it means apart from its effects and `conditions`: its timing, event or keyword. Equal for equal
    meanings, and never for different ones. Its `str` is shown to users."""
    conditions: tuple[Procedure, ...] = ()
    """Its trigger's condition, its restriction or its constant effect, for `diff` to compare."""
    tree: AbilityTree | None = None
    """Bound. None for a delayed ability, which lies in the tree of the one that sets it up."""
    unseen: Hashable = None
    """What may bear on its meaning and shows in none of the above. Two that differ in it are not proved equivalent."""


@immutable
class Reading:
    """A card's text as it was read. Every word lies in one of its abilities, or is a reminder."""

    card: Card
    text: str
    """Without markup. Spans are positions in it."""
    abilities: tuple[Ability, ...]
    slips: tuple[Slip, ...] = ()
    notes: tuple[str, ...] = ()
    """What every answer about the card must say: a restatement, a keyword, an unverified figure."""
    main: int | None = None
    """The resolvable ability, from 1, that is meant where there are several and none is named."""
    read_back: ReadBack | None = None
    """None for a game whose cards have figures in place of text."""

    @property
    def resolvable(self) -> tuple[Ability, ...]:
        return tuple(ability for ability in self.abilities if ability.resolvable)

    @property
    def failures(self) -> tuple[ParseFailure, ...]:
        return tuple(failure for ability in self.abilities for failure in ability.failures)

    @property
    def trees(self) -> tuple[AbilityTree, ...]:
        return tuple(ability.tree for ability in self.abilities if ability.tree)

    def ability(self, number: int | None) -> Ability:
        found = self.resolvable
        number = number if number is not None else 1 if len(found) == 1 else self.main
        if number is not None and 1 <= number <= len(found):
            return found[number - 1]
        if not found:
            raise InputError(f"{self.card.label} has no ability that resolves", None, "See `verifier show`.")
        listed = "; ".join(f"{n}: {self.text[slice(*a.span)][:50]}" for n, a in enumerate(found, 1))
        cause = "has several abilities" if number is None else f"has no ability {number}"
        raise InputError(f"{self.card.label} {cause}", None, f"Name one with --ability. {listed}")
