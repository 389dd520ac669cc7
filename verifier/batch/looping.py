"""The tasks of `loops`, and of the checks on combinations of cards."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from ..analysis.loops import clashes
from ..analysis.loops.candidates import Candidate, Finder, Listing
from ..analysis.loops.flows import links_of, profile_of
from ..analysis.loops.profile import Profile
from ..analysis.loops.sustaining import Economy
from ..analysis.loops.witnesses import FEWER_STEPS, STEPS, loop_of
from ..files.records import Card
from ..game.loops import LoopRules
from ..results import Loop
from ..values import by_value
from .keys import digest
from .setup import Setup
from .task import Item, Result, Task


@by_value
class _OfOneGame(Task[Item, Result]):
    setup: Setup

    @property
    def rules(self) -> LoopRules:
        rules = self.setup.game.loop_rules
        assert rules is not None
        return rules

    def prepare(self) -> None:
        game = self.setup.game
        game.read(game.plain_card("Draw a card.", None), self.setup.context)
        links_of(self.rules, self.rules.plain_uses(), {})

    def key(self, item: Item) -> object:
        return item

    def setups(self, item: Item) -> list[Setup]:
        return [self.setup]


class Describe(_OfOneGame[Card, Profile]):
    result = Profile
    few = 60

    def work(self, item: Card) -> Profile:
        context = self.setup.context
        reading = self.setup.game.read(item, context)
        if reading.failures:
            return Profile(unread=True)
        profile = profile_of(self.rules, self.rules.conduct(item, context))
        return replace(profile, stopped_by=clashes.stopped_by(reading))

    def lost(self, item: Card, why: str) -> Profile:
        return Profile(unread=True)


@by_value
class Pool:
    """Shapes, the judged ones first."""

    setup: Setup
    shapes: tuple[Profile, ...]
    judged: int

    @cached_property
    def key(self) -> str:
        return digest([self.shapes, self.judged])

    @cached_property
    def finder(self) -> Finder:
        rules = self.setup.game.loop_rules
        assert rules is not None
        return Finder(Economy(rules, links_of(rules, rules.plain_uses(), {})), self.shapes, self.judged)


@by_value
class Combine(_OfOneGame[tuple[int, ...], tuple[Listing, ...]]):
    """An item is some first shapes."""

    pool: Pool
    size: int
    efforts: tuple[int, int]
    smaller: tuple[Candidate, ...]
    result = tuple[Listing, ...]

    @cached_property
    def _finder(self) -> Finder:
        self.pool.finder.learn(self.smaller)
        return self.pool.finder

    def prepare(self) -> None:
        self._finder  # noqa: B018

    def work(self, item: tuple[int, ...]) -> tuple[Listing, ...]:
        return tuple(self._finder.listing(first, self.size, self.efforts) for first in item)

    def lost(self, item: tuple[int, ...], why: str) -> tuple[Listing, ...]:
        return (Listing(unfinished=True),) * len(item)

    def key(self, item: tuple[int, ...]) -> object:
        return self.pool.key, self.size, self.efforts, len(self.smaller), item


class Search(_OfOneGame[tuple[tuple[Card, ...], bool], Loop | None]):
    result = Loop | None
    few = 2

    def work(self, item: tuple[tuple[Card, ...], bool]) -> Loop | None:
        cards, thorough = item
        return loop_of(
            self.setup.game, self.rules, cards, self.setup.context, STEPS if thorough else FEWER_STEPS
        )

    def lost(self, item: tuple[tuple[Card, ...], bool], why: str) -> Loop | None:
        return None


class Collide(_OfOneGame[tuple[Card, Card, str], clashes.Clash]):
    """An item is two cards with the event that both replace, or with none where the first is a prohibition."""

    result = clashes.Clash

    def work(self, item: tuple[Card, Card, str]) -> clashes.Clash:
        one, other, event = item
        game, context = self.setup.game, self.setup.context
        if event:
            return clashes.of_replacements(game, self.rules, (one, other), event, context)
        return clashes.of_prohibition(game, one, other, context)

    def lost(self, item: tuple[Card, Card, str], why: str) -> clashes.Clash:
        return clashes.Clash(undecided=True)
