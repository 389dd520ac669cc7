"""Exact odds: the least and the greatest chance of a claim over all the ways in which the players can choose.

Runs are folded into a graph with one node for each situation, so that dice cost their distinct results and not
their rolls. Runs that are refused, or that miss the assumption, do not count: the chance is a ratio.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import takewhile
from typing import Any, NamedTuple, cast

from ..errors import VerifierError
from ..lang import program as forms
from ..lang.program import Block, Names, Program, Statement
from ..lang.schema import Store
from ..lang.terms import Term
from .evaluate import evaluate
from .explore import Budget, decide, situation
from .foresight import Foresight
from .machine import Decision, End, Frame, Machine, Rest, Return, Rounds

MAX_CHOICES = 200_000
"""Choices tried for one probability."""
_ROWS_A_CHOICE = 8
"""How many rows of a chance can be merged in the time that one choice takes."""

_UNCOUNTED, _FAILS, _HOLDS = range(3)
"""The graph's first nodes, which are the ends."""
_NO_END = -1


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
        self._sequels: dict[Hashable, tuple[list[forms.Let], list[str]]] = {}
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

    def counted(self) -> tuple[Fraction, Fraction]:
        """The least and the greatest chance that a run counts."""
        # No end is wanted, so the best way of choosing counts as little, or as much, as it can.
        least, greatest = (self._best(_NO_END, Fraction(sign)).counted for sign in (1, -1))
        return least, greatest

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
                    path.append(_Visit(key, point, iter(self._options(point, budget)), weight))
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
        if end.status == "done":
            return False
        rest, program = _ahead(end.run.todo), self._machine.program
        called = program.deep_reads(rest.reads)
        tables = {name: table for name, table in program.tables.items() if f"run:{name}" in called}
        return any(isinstance(statement, forms.Require) for statement in Program(rest, tables).walk())

    def _options(self, decision: Decision, budget: Budget) -> Iterable[tuple[Any, int]]:
        """Rows of a chance count as one where they agree on all that is read after the `Let`s that follow it."""
        chance, run = decision.statement, decision.run
        if not isinstance(chance, forms.Chance):
            return decision.options()
        if (place := (chance, *run.todo)) not in self._sequels:
            self._sequels[place] = _sequel(chance, run.todo, self._machine.watched)
        budget.left -= len(chance.outcomes) // _ROWS_A_CHOICE
        lets, live = self._sequels[place]
        names, state = [target.name for target in chance.targets], run.copy().state
        merged: dict[Hashable, tuple[Any, int]] = {}
        for row, weight in chance.outcomes:
            variables = state.variables = run.state.variables | dict(zip(names, row, strict=True))
            for let in lets:
                variables[let.target.name] = evaluate(let.value, state)
            first, so_far = merged.get(key := tuple(map(variables.get, live)), (row, 0))
            merged[key] = first, so_far + weight
        return merged.values()

    def _join(self, visit: _Visit) -> int:
        if len(visit.weights) == 1:
            return next(iter(visit.weights))
        node = _Node(bool(visit.decision.who), tuple(sorted(visit.weights.items())))
        return self._nodes.setdefault(node, _HOLDS + 1 + len(self._nodes))


def _ahead(todo: Sequence[Frame]) -> Block:
    """The statements that a run may still execute, the nearest first."""
    ahead: list[Statement] = []
    for frame in reversed(todo):
        match frame:
            case Rest(block, position):
                ahead += block.statements[position:]
            case Rounds(loop, _) | (forms.Repeat() as loop):
                ahead.append(loop)
            case Return(_, result, _):
                ahead.append(forms.If(result, Block(), Block()))
    return Block(tuple(ahead))


def _sequel(chance: forms.Chance, todo: Sequence[Frame], watched: Names) -> tuple[list[forms.Let], list[str]]:
    """The `Let`s that come straight after a chance, and which of its and their variables are read later."""
    ahead = _ahead(todo).statements
    lets = cast(list[forms.Let], list(takewhile(lambda statement: isinstance(statement, forms.Let), ahead)))
    live = Block(ahead[len(lets) :]).reads | watched
    return lets, sorted(Block((chance, *lets)).writes & live)
