"""The tree of a question. It holds trees of the card language too."""

from __future__ import annotations

from typing import Any

from ..cards import tree as t
from ..text.nodes import Node
from ..values import immutable

START, END = "start", "end"
"""Moments. Any other is the effect on arriving at which something is tested."""


@immutable
class Query(Node):
    mode: str
    """ "can", "always" or "never"; or "does", which may mean either of the first two."""
    claim: Any
    givens: tuple[Any, ...] = ()


# The plain wordings, which mirror the formal language. An `entry` is a key of `Entries`.


@immutable
class Root(t.Things):
    """A thing that has a name of its own, or "it" for the member that is being described."""

    name: str


@immutable
class Stand(t.Things):
    """The subject of a name that has no owner, such as "the game"."""

    words: str


@immutable
class Member(t.Things):
    owner: Any
    entry: str
    index: int | None = None
    """None for the one thing that a field points at."""


@immutable
class EffectRef(t.Things):
    number: int | None = None
    """From 1, or -1 for the last."""
    kind: str = "effect"
    """Or "sentence", "then", "if" or "all"."""
    words: str | None = None
    of: Any = None


@immutable
class Bounded(t.Test):
    entry: str
    bound: Any
    such: Any = None
    name: str | None = None


@immutable
class Flag(t.Test):
    entry: str


@immutable
class Valued(t.Test):
    entry: str
    value: Any


@immutable
class Linked(t.Test):
    """The thing that a field points at is there, and is so."""

    entry: str
    such: Any = None


@immutable
class Same(t.Test):
    other: Any


@immutable
class Such(t.Test):
    claim: Any


@immutable
class Says(t.Test):
    subject: Any
    predicate: Any


@immutable
class At(t.Test):
    moment: Any
    inner: Any


@immutable
class Tally(t.Amount):
    owner: Any
    entry: str
    such: Any = None
    name: str | None = None


@immutable
class Sum(t.Amount):
    members: Any
    each: Any


@immutable
class Relation(t.Test):
    left: Any
    relation: str
    right: Any


@immutable
class Change(t.Test):
    """Of an amount, over the step."""

    way: str
    bound: Any = None
    what: Any = None
    """For a player: the unit or noun of which they have more or less."""


@immutable
class Iff(t.Test):
    one: Any
    other: Any


@immutable
class Instructed(t.Test):
    """What the card's own instructions did."""

    verb: str
    actor: Any = None
    what: str = ""
    bound: Any = None
    such: Any = None


@immutable
class Truth(t.Test):
    pass


# What only people write.


@immutable
class AskedCard(t.Things):
    """The card that the question is about."""

    name: str = ""
    ability: Any = None
    """Its number or its kind."""


@immutable
class Some(t.Things):
    """So many members of a collection, or the one thing that a name points at if there is one."""

    owner: Any
    entry: str
    such: Any = None
    bound: Any = None


@immutable
class Using(t.Test):
    """A condition that only says which card is meant: "when I play Smithy"."""

    card: AskedCard
    played: bool = False


@immutable
class Passive(t.Test):
    deed: t.Do
    by: Any = None


@immutable
class Causes(t.Test):
    """ "Force an opponent to discard"."""

    clause: Any


@immutable
class Needs(t.Test):
    """The means, or nothing of the end."""

    means: Any
    end: Any


@immutable
class Is(t.Test):
    """Of an amount."""

    comparison: Any


@immutable
class Empty(t.Test):
    zones: tuple[str, ...] = ()
    """For a player: which of theirs."""


@immutable
class OfSort(t.Test):
    """A test of the card language, until its subject is known to be of the sort that it is for."""

    sort: str
    test: Any


@immutable
class Elided(t.Test):
    """ "Have none", "have one in hand"."""

    quantity: Any
    where: Any = None


@immutable
class Outnumbers(t.Test):
    """ "Have more dice than an opponent", or fewer."""

    relation: str
    what: Any
    rival: Any


@immutable
class Lacks(t.Test):
    what: Any


@immutable
class Resolves(t.Test):
    """It may mean in full, or at all."""


def is_own(tree: object) -> bool:
    """Whether it is a node that the card language does not have."""
    return type(tree).__module__ == __name__


IT, YOU, OPPONENT, THIS = (Root(name) for name in ("it", "you", "opponent", "this"))
SOMEONE = Root("someone")
"""The unspoken subject of "with no cards in hand"."""
SOME, NONE = t.Quantity("at least", t.Number(1)), t.Quantity("exactly", t.Number(0))
