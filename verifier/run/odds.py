"""Exact odds: the least and the greatest chance of a claim over all the ways in which the players can choose.

Runs are folded into a graph with one node for each situation, so that dice cost their distinct results and not
their rolls. Runs that are refused, or that miss the assumption, do not count: the chance is a ratio.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from ..errors import VerifierError
from ..lang import program as forms
from ..lang.program import Block, Statement
from ..lang.schema import Store
from ..lang.terms import Term
from .explore import Budget, decide, situation
from .foresight import Foresight
from .machine import Decision, End, Machine, Rest, Rounds

MAX_CHOICES = 400_000
"""Choices tried for one probability."""

_UNCOUNTED, _FAILS, _HOLDS = range(3)
"""The graph's first nodes, which are the ends."""


class OpenRunError(VerifierError):
    """A run stops at unread text, or has no end where `stop` is None, before the claim is decided."""

    def __init__(self, stop: Statement | None) -> None:
        super().__init__(stop)
        self.stop = stop


class _Node(NamedTuple):
    by_player: bool
    weights: tuple[tuple[int, int], ...]
    """Earlier nodes, each with its weight."""


class _Shares(NamedTuple):
    """Under one way of choosing, the chances that a run counts and is wanted, and that it counts."""

    wanted: Fraction
    counted: Fraction


@dataclass
class _Visit:
    key: Hashable
    decision: Decision
    options: Iterator[tuple[Any, int]]
    weight: int
    """Of the option that led here."""
    weights: Counter[int] = field(default_factory=Counter)


class Chances:
    """All the runs from one state. Raises `BudgetError` and `OpenRunError`."""

    def __init__(
        self, machine: Machine, store: Store, claim: Term, given: Term, budget: Budget | None = None
    ) -> None:
        self._machine, self._claim, self._given = machine, claim, given
        self._foresight = Foresight([claim, given])
        self._nodes: dict[_Node, int] = {}
        self.refused: dict[Statement | None, End] = {}
        """One run for each requirement that stopped some."""
        self.legal = False
        self._root = self._fold(machine.start(store), budget or Budget(MAX_CHOICES))

    def extremes(self) -> tuple[Fraction, Fraction] | None:
        """None where no run counts."""
        if self._root == _UNCOUNTED:
            return None
        if not any(node.by_player for node in self._nodes):
            shares = self._best(_HOLDS, Fraction(0))
            return shares.wanted / shares.counted, shares.wanted / shares.counted
        return 1 - self._greatest(_FAILS), self._greatest(_HOLDS)

    def _greatest(self, wanted: int) -> Fraction:
        """Dinkelbach's method: a way of choosing beats a ratio exactly where wanted - ratio * counted > 0."""
        ratio = Fraction(0)
        while (shares := self._best(wanted, ratio)).wanted > ratio * shares.counted:
            ratio = shares.wanted / shares.counted
        return ratio

    def _best(self, wanted: int, ratio: Fraction) -> _Shares:
        shares = [_Shares(Fraction(end == wanted), Fraction(end != _UNCOUNTED)) for end in range(_HOLDS + 1)]
        for by_player, weights in self._nodes:
            if by_player:
                options = (shares[node] for node, _ in weights)
                shares.append(max(options, key=lambda option: option.wanted - ratio * option.counted))
            else:
                total = Fraction(sum(weight for _, weight in weights))
                mean = (
                    sum(shares[node][part] * weight for node, weight in weights) / total for part in (0, 1)
                )
                shares.append(_Shares(*mean))
        return shares[self._root]

    def _fold(self, point: Decision | End, budget: Budget) -> int:
        """Depth first, with its own stack, since a run may hold thousands of decisions."""
        folded: dict[Hashable, int | None] = {}
        path: list[_Visit] = []
        weight = 1
        while True:
            budget.spend()
            node = self._leaf(point)
            if node is None:
                assert isinstance(point, Decision)
                key = situation(self._machine, point)
                if key not in folded:
                    folded[key] = None
                    path.append(_Visit(key, point, iter(point.options()), weight))
                elif (node := folded[key]) is None:
                    raise OpenRunError(None)
            while path:
                visit = path[-1]
                if node is not None:
                    visit.weights[node] += weight
                if option := next(visit.options, None):
                    point, weight = self._machine.take(visit.decision, option[0]), option[1]
                    break
                node = folded[visit.key] = self._join(path.pop())
                weight = visit.weight
            else:
                assert node is not None
                return node

    def _leaf(self, point: Decision | End) -> int | None:
        """The end that every run from here comes to, where that is known."""
        if isinstance(point, Decision):
            values = self._foresight.values(point.run, point.statement)
            if values is None:
                return None
            holds, counts = values
        elif point.status == "refused":
            self.refused.setdefault(point.statement, point)
            return _UNCOUNTED
        else:
            holds, counts = decide(self._claim, point), decide(self._given, point)
            if counts is None or (counts and (holds is None or self._may_be_refused(point))):
                raise OpenRunError(point.statement)
        self.legal = True
        return (_HOLDS if holds else _FAILS) if counts else _UNCOUNTED

    def _may_be_refused(self, end: End) -> bool:
        """Whether a run that stopped early has a requirement still ahead of it."""
        ahead: list[Statement] = []
        for frame in end.run.todo:
            match frame:
                case Rest(block, position):
                    ahead += block.statements[position:]
                case Rounds(loop, _) | (forms.Repeat() as loop):
                    ahead.append(loop)
        rest = Block(tuple(ahead))
        program = self._machine.program
        called = program.deep_reads(rest.reads)
        tables = {name: table for name, table in program.tables.items() if f"run:{name}" in called}
        return any(isinstance(statement, forms.Require) for statement in forms.Program(rest, tables).walk())

    def _join(self, visit: _Visit) -> int:
        if len(visit.weights) == 1:
            return next(iter(visit.weights))
        node = _Node(bool(visit.decision.who), tuple(sorted(visit.weights.items())))
        return self._nodes.setdefault(node, _HOLDS + 1 + len(self._nodes))
