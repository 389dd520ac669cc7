"""What the phrases of one card share while it is read."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from verifier.game import (
    FALSE,
    TRUE,
    Block,
    Const,
    DanglingError,
    Grammar,
    Group,
    Link,
    MisfitError,
    Phrase,
    Scene,
    Span,
    Term,
    become,
    collect,
    effect_flag,
    include,
    let,
    lift,
)

from ..rules.calls import THIS, WHO
from ..rules.parts import Part
from ..state.schema import ZONE, Card, zone

GRAMMAR = Grammar(deferred=frozenset({"sentence", "statement", "clause", "bonus"}), offered=("clause",))
rule = GRAMMAR.rule

Action = Phrase[Term]
"""Calling it records its statements, and gives whether it was done in full."""


@dataclass(frozen=True)
class Cards:
    """Particular cards, with where the text expects them (M47)."""

    group: Group
    at: Term
    holder: Term = WHO
    tracked: bool = False
    """They were chosen earlier, so they may have moved since. `at` is then a variable."""
    piles: bool = False
    """The members are piles, each standing for its top card."""
    zones: tuple[str, ...] = ()
    """Where they come from, if that is more than one zone."""
    stuck: str = ""
    """Why the model cannot move them."""

    @staticmethod
    def of_zone(name: str, player: Term | None) -> Cards:
        return Cards(zone(name, player), lift(name, ZONE), WHO if player is None else player)

    @staticmethod
    def chosen(group: Group, at: Term | str, holder: Term = WHO) -> Cards:
        return Cards(group, let(lift(at, ZONE), "place"), holder, tracked=True)

    def kept(self) -> Cards:
        """These cards as they are now, for later words to refer to."""
        if self.zones:
            raise MisfitError("cards from several places cannot be kept track of")
        return replace(self, group=collect(self.group), at=let(self.at, "place"), tracked=True)

    def to_move(self) -> Cards:
        if self.stuck:
            raise MisfitError(self.stuck)
        return self

    def lies_in(self, name: str) -> bool:
        """Whether these are the cards of a whole zone."""
        return isinstance(self.at, Const) and self.at.value == name and self.group.only is None

    @property
    def movable(self) -> Group:
        return self.group.where(lambda card: Card.zone(card).eq(self.at)) if self.tracked else self.group


@dataclass
class Flow:
    """Where the reading of one ability stands."""

    effect: int = 1
    fired: bool = False
    """The effect's leading "if" and "may" are behind."""
    on_firing: Block = field(default_factory=Block)
    done: Term | None = None
    """What "if you do" tests."""
    tested: Term | None = None
    """What "otherwise" negates."""
    tested_since: int = 0
    """How many mentions came before that condition's words."""
    unclear: bool = False
    """"If you do" could not say which part of the last effect it means."""
    tail: Term | None = None
    """Holds where the innermost condition of the last effect did: its ", then" goes on under it."""
    tail_actor: tuple[Term, bool] = (WHO, False)
    owed: Term = TRUE
    """Whether the first part of a price was paid, as in "you may X and Y to Z"."""
    ends_later: bool = False
    """The last effect ended among words that happen later."""
    follows_delay: bool = False
    """So this one could be meant for then, or for now."""
    last_step: str = ""
    links: tuple[tuple[Link, str], ...] = ()


@dataclass
class CardScene(Flow, Scene):
    readings: Mapping[str, str] = field(default_factory=dict)
    types: frozenset[str] = frozenset()
    known_types: tuple[str, ...] = ()
    has_cost: bool = True
    needs: set[str] = field(default_factory=set)
    delayed: list[Part] = field(default_factory=list)
    events: tuple[str, ...] = ()
    """What triggers the ability that is being read."""
    this: Cards = field(default_factory=lambda: Cards(Group.of(THIS), lift("in_play", ZONE)))
    actor: Term = WHO
    """Who carries out an instruction."""
    owner: Term = WHO
    """Whose "in play" or "in hand" is meant."""
    third_person: bool = False
    optional: bool = False
    spared: Callable[[Term], Term] = lambda _: FALSE
    scoring: bool = False
    sought: Any = None
    """The noun of the last trigger."""
    within: Cards | None = None
    """What a leading "from those cards" names."""
    searched: Cards | None = None
    """Where the last selection was made."""
    looked_at: list[tuple[Group, str]] = field(default_factory=list)
    """Cards taken off a pile to be seen, with that pile: any that the text leaves go back."""
    listing: tuple[Literal["options", "or"], Span] | None = None
    """The last list of alternatives, which takes in all the words that it can."""

    def fire(self) -> None:
        if not self.fired:
            self.fired = True
            become(effect_flag("fires", self.effect), True)
            include(self.on_firing)
            self.on_firing = Block()

    @contextmanager
    def setting(self, **values: Any) -> Iterator[None]:
        before = {name: getattr(self, name) for name in values}
        vars(self).update(values)
        yield
        vars(self).update(before)

    def introduce(self, cards: Cards, *labels: str) -> None:
        self.mention(cards, "cards", "it" if cards.group.only is not None else "them", *labels)

    def cards(self, *labels: str) -> Cards:
        found: Cards = self.earlier(*labels)
        return found

    def earlier(self, *labels: str) -> Any:
        """A reference dangles only where nothing at all was mentioned: else the model may be at fault."""
        try:
            found = self.recall(*labels)
        except DanglingError:
            if not self.mentions and labels[0] in (
                "it",
                "them",
                "trashed",
                "discarded",
                "revealed",
                "gained",
            ):
                raise
            found = None
        if found is None:
            raise MisfitError(f'it is not clear what "{self.text[slice(*self.span)]}" refers to')
        return found

    def obscure(self, since: int) -> None:
        """What was mentioned from there on can no longer be referred to, and hides what came before."""
        labels = frozenset().union(*(mention.labels for mention in self.mentions[since:]))
        del self.mentions[since:]
        self.mention(None, *labels)
