"""The two steps of proofreading. Only the first, which is quick, is done again when another card changes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ..analysis.check import CHECKS, unchecked_card
from ..analysis.check.running import findings_of
from ..analysis.depth import deep_stack
from ..analysis.proofreading.suspects import Suspects
from ..analysis.proofreading.trial import Trial
from ..files.records import Card
from ..results import Finding
from ..values import by_value
from .runner import Options, run
from .setup import Setup
from .task import Task

_Passages = tuple[Card, tuple[str, ...]]


def proofread(
    setup: Setup, cards: Sequence[_Passages], checks: Sequence[str], options: Options
) -> list[tuple[Finding, ...]]:
    """The findings of each card, which comes with its unread passages."""
    wanted = tuple(name for name in checks if CHECKS[name].proofread)
    if not wanted or not cards:
        return [() for _ in cards]
    (suspects,) = run(_Screen(setup, wanted), [tuple(cards)], options)
    items = [(card, found) for (card, _), found in zip(cards, suspects, strict=True) if found]
    tried = iter(run(_Try(setup, wanted), items, options))
    return [next(tried) if found else () for found in suspects]


@by_value
class _Screen(Task[tuple[_Passages, ...], tuple[Suspects, ...]]):
    setup: Setup
    checks: tuple[str, ...]
    result = tuple[Suspects, ...]

    def work(self, item: tuple[_Passages, ...]) -> tuple[Suspects, ...]:
        from ..analysis.proofreading.screening import screen

        return screen(self.setup.game, self.setup.context, item, self.checks)

    def lost(self, item: tuple[_Passages, ...], why: str) -> tuple[Suspects, ...]:
        raise MemoryError(why)  # One item needs no worker, so nothing else can lose it.

    def key(self, item: tuple[_Passages, ...]) -> object:
        return self.checks, item

    def setups(self, item: tuple[_Passages, ...]) -> list[Setup]:
        return [self.setup]


@by_value
class _Try(Task[tuple[Card, Suspects], tuple[Finding, ...]]):
    setup: Setup
    checks: tuple[str, ...]
    result = tuple[Finding, ...]
    few = 30

    @deep_stack()
    def work(self, item: tuple[Card, Suspects]) -> tuple[Finding, ...]:
        game, (card, suspects) = self.setup.game, item
        trial = Trial(game, card, self.setup.context, suspects)
        found: list[Finding] = []
        for check in map(CHECKS.__getitem__, self.checks):
            assert check.proofread is not None
            found += findings_of(check, partial(check.proofread, trial), card, trial.text, game.rules)
        return tuple(found)

    def lost(self, item: tuple[Card, Suspects], why: str) -> tuple[Finding, ...]:
        return (unchecked_card.finding(item[0], why),)

    def key(self, item: tuple[Card, Suspects]) -> object:
        return self.checks, item

    def setups(self, item: tuple[Card, Suspects]) -> list[Setup]:
        return [self.setup]
