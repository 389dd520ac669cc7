"""What noun phrases mean. They only describe: a verb decides when things are picked."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from verifier.game import TRUE, Const, Group, Operand, Predicate, Term, any_of

from ..state import schema as s
from ..state.zones import in_play, pile


@dataclass(frozen=True, eq=False)
class Quantity:
    """From `low` to `high`. With no `low`, later words must give it ("equal to")."""

    low: Operand | None
    high: Operand | None
    capped: bool = False
    """Whether a condition fails above `high`: "has 2 shields" is met by 3, "has exactly 2" is not."""

    @property
    def exact(self) -> bool:
        return self.low is self.high

    def met_by(self, count: Term) -> Term:
        low = 1 if self.low is None else self.low
        if not self.capped or self.high is None:
            return count >= low
        return count.eq(low) if self.low == self.high else count <= self.high


ONE, EVERY, UNSTATED = Quantity(1, 1), Quantity(0, None), Quantity(None, None)
DECK_CARD, PLAYABLE = "deck card", "playable"
"""What a verb may want of "it" besides a type: anything but a character, and such a card that is not in play."""


@dataclass(frozen=True)
class Rider:
    """Words at the end of a clause that change its number: "for each ...", "or 3 instead if ..."."""

    apply: Callable[[Operand | None], Term]
    unit: str = ""


@dataclass(frozen=True, eq=False)
class Pile:
    owner: Term | None
    zones: tuple[str, ...]

    @property
    def group(self) -> Group:
        owner = self.owner
        if owner is not None and len(self.zones) == 1:
            return pile(owner, self.zones[0])
        cards = s.CARD.all.where(lambda card: s.ZONE(card).among(*self.zones))
        return cards if owner is None else cards.where(lambda card: s.OWNER(card).eq(owner))


IN_PLAY = Pile(None, ("play",))


class SideKind(NamedTuple):
    test: Callable[[Term, s.Side], Term]
    """Of a die and one of its sides."""
    symbols: tuple[str, ...] = s.SYMBOLS
    """Those that such a side can have."""
    chooser: Term | None = None
    """Who picks among such sides, where the text says."""


def anything(_: Term) -> Term:
    return TRUE


@dataclass(frozen=True, eq=False)
class Noun:
    sort: str = "card"
    fits: Predicate = anything
    as_die: Predicate | None = None
    """What it says of a die as an adjective, where that is not said of the die's card."""
    labels: frozenset[str] = frozenset()
    plural: bool = False
    owner: Term | None = None
    pile: Pile | None = None
    pooled: bool | None = None
    holder: Target | None = None
    """The card that it is on, or belongs to."""
    others: int = 0
    """How many of the things last mentioned it leaves out: 1 for "another", 2 for "a third"."""
    done: str = ""
    """It is among the things that were "removed", "chosen" and so on."""
    by_you: bool = False
    """It was you who did that."""
    symbols: tuple[str, ...] = s.SYMBOLS
    alike: Predicate | None = None
    """What several that are picked together must have in common."""
    together: Callable[[Group], Term] | None = None
    """What they must meet as a whole."""
    like_the_last: Predicate | None = None
    """What it must have in common with the card last mentioned."""

    def where(self, condition: Predicate) -> Noun:
        return replace(self, fits=lambda thing: self.fits(thing) & condition(thing))

    def of_die(self, die: Term) -> Term:
        return (
            self.fits(s.DIE_CARD(die)) & s.DIE_CARD(die).present if self.as_die is None else self.as_die(die)
        )

    def qualified(self, adjective: Noun) -> Noun:
        return replace(
            self
            if adjective.fits is anything
            else self.where(adjective.of_die if self.sort == "die" else adjective.fits),
            as_die=lambda die: self.of_die(die) & adjective.of_die(die),
            labels=self.labels | adjective.labels,
            pile=self.pile or adjective.pile,
            others=self.others or adjective.others,
            done=self.done or adjective.done,
        )

    @staticmethod
    def either(*nouns: Noun) -> Noun:
        return Noun(
            fits=lambda card: any_of(*(noun.fits(card) for noun in nouns)),
            as_die=lambda die: any_of(*(noun.of_die(die) for noun in nouns)),
            labels=frozenset().union(*(noun.labels for noun in nouns)),
            plural=nouns[-1].plural,
        )


@dataclass(frozen=True, eq=False)
class Chosen:
    """Things that have been picked or referred to."""

    group: Group
    labels: frozenset[str]
    """With "one" or "many", and its sort."""
    complete: Term = TRUE
    """Whether there were as many as the text asked for."""
    maybe_in_play: bool = True
    symbols: tuple[str, ...] = s.SYMBOLS
    owner: Term | None = None
    """Whose they all are, where the words tell."""

    @staticmethod
    def single(thing: Term, *labels: str) -> Chosen:
        return Chosen(Group.of(thing), frozenset([thing.type.of, "one", *labels]), thing.present)


@dataclass(frozen=True, eq=False)
class Target:
    noun: Noun
    quantity: Quantity
    among: Callable[[str], Chosen] | None = None
    """What it refers back to, given the type of card that the verb wants."""
    end: str = ""
    """The "top" or "bottom" of a deck."""
    least: Predicate | None = None
    """Only those with the least of this fit."""
    also: tuple[Target, ...] = ()
    """Joined by "and"."""
    or_else: tuple[Target, ...] = ()
    opening: str = ""
    """Its first word, where the quantity does not tell "each of" from "your", or "any of" from "one of"."""

    @property
    def definite(self) -> bool:
        return self.among is not None and self.quantity is EVERY and not self.also and not self.or_else


@dataclass(frozen=True, eq=False)
class Trigger:
    events: tuple[str, ...]
    actor: Term | None = None
    sort: str = "card"
    fits: Predicate | None = None
    """Of the event's subject, if it has one."""
    fixed: Term | None = None
    """The subject, where the text names just one."""
    at_least: int = 0
    origin: str = ""
    """The zone that a card was played from. The amount of a play is the number of that zone."""
    from_own_die: bool = False
    first_time: bool = False
    """Only the first such event of a round triggers it."""
    once: bool = False
    """It triggers once for "one or more" things, not for each."""


def on_the_table(card: Term, labels: frozenset[str]) -> Term:
    return s.ZONE(card).eq("play") if "defeated" in labels else in_play(card)


def same_player(one: Term | None, two: Term | None) -> bool:
    """Whether the words alone make them the same."""
    if isinstance(one, Const) and isinstance(two, Const):
        return bool(one.value == two.value)
    return one is two and one is not None
