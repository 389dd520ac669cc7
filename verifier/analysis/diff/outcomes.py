"""All that can happen from one state, in a form that is equal exactly where players could not tell two apart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import field
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

from ...lang.program import Program
from ...lang.schema import Schema, Store, things
from ...lang.terms import START, Const, Field, Term, Type
from ...run.evaluate import State, evaluate
from ...run.explore import Budget, situation
from ...run.machine import Decision, End, Machine
from ...values import by_value, mutable

_Terms: TypeAlias = tuple[tuple[Term, ...], ...]

_REFINEMENTS = 2


class UnsettledError(Exception):
    """A run stops at unread text, or never ends."""


@by_value
class Choice:
    who: int
    knowing: Hashable
    among: frozenset[Hashable]


@by_value
class Lottery:
    odds: frozenset[tuple[Hashable, Fraction]]


@mutable
class Outcomes:
    """`tree` is None where no run is legal. Equal options are one, and a choice after a choice is one choice."""

    schema: Schema
    program: Program
    store: Store
    budget: Budget
    ends: dict[Hashable, End] = field(default_factory=dict)
    deciders: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._machine = Machine(self.program, self.schema, tracing=True, watched=frozenset(self.store))
        self._known: dict[Hashable, Hashable] = {}
        self.tree = self._from(self._machine.start(self.store))

    @property
    def first_state(self) -> State:
        """Where terms about the state before the step can be evaluated."""
        return State(self.store, past={START: next(iter(self.ends.values())).run.state.past[START]})

    def _from(self, point: Decision | End) -> Hashable:
        self.budget.spend()
        if isinstance(point, End):
            if point.status == "refused":
                return None
            if point.status != "done":
                raise UnsettledError
            end = appearance(self.schema, point.run.state.store)
            self.ends.setdefault(end, point)
            return end
        key = situation(self._machine, point)
        if key not in self._known:
            after = (
                (self._from(self._machine.take(point, choice)), weight) for choice, weight in point.options()
            )
            legal = [(outcome, weight) for outcome, weight in after if outcome is not None]
            self._known[key] = (
                (self._choice(point, legal) if point.who else _lottery(legal)) if legal else None
            )
        return self._known[key]

    def _choice(self, decision: Decision, options: list[tuple[Hashable, int]]) -> Hashable:
        knowing = tuple(self._known_to(decision.who, decision.run.state.store))
        among: set[Hashable] = set()
        for outcome, _ in options:
            same = isinstance(outcome, Choice) and (outcome.who, outcome.knowing) == (decision.who, knowing)
            among |= outcome.among if isinstance(outcome, Choice) and same else {outcome}
        if len(among) == 1:
            return among.pop()
        self.deciders.add(decision.who)
        return Choice(decision.who, knowing, frozenset(among))

    def _known_to(self, who: int, store: Store) -> Iterator[Hashable]:
        for seen in self.schema.knowledge:
            cells = store[seen.name]
            if seen.sort == self.schema.players.name:
                yield tuple(cell for player, cell in enumerate(cells) if player != who)
            elif who in self.schema.knows(seen):
                yield frozenset(Counter(filter(None, cells)).items())


def _lottery(options: list[tuple[Hashable, int]]) -> Hashable:
    total = sum(weight for _, weight in options)
    odds: dict[Hashable, Fraction] = {}
    for outcome, weight in options:
        for inner, share in outcome.odds if isinstance(outcome, Lottery) else [(outcome, Fraction(1))]:
            odds[inner] = odds.get(inner, Fraction(0)) + share * weight / total
    return next(iter(odds)) if len(odds) == 1 else Lottery(frozenset(odds.items()))


def appearance(schema: Schema, store: Store) -> Hashable:
    """The compared fields of a state, whatever numbers its things have."""

    def cells(column: Field) -> Sequence[Hashable]:
        if column.seen_as is None:
            return store[column.name]
        terms = _seen_as(column, schema.sorts[column.sort].ref, len(store[column.name]))
        read = sorted(frozenset().union(*(term.reads for term in terms[-1])))
        return _as_seen(terms, tuple((name, store[name]) for name in read if name in store))

    def is_link(column: Field) -> bool:
        target = schema.sorts.get(column.type.of) if column.type.kind == "ref" else None
        return target is not None and not target.members and column.seen_as is None

    shown = {
        name: [c for c in sort.fields if c.compared] for name, sort in schema.sorts.items() if sort.compared
    }
    shown[""] = [column for column in schema.globals if column.compared]
    looks: dict[tuple[str, int], Hashable] = {}
    for sort, columns in shown.items():
        rows = list(zip(*(cells(column) for column in columns if not is_link(column)), strict=True))
        for thing in things(store, sort) if sort else [0]:
            fixed = thing if sort and schema.sorts[sort].members else 0
            looks[sort, thing] = (sort, fixed, rows[thing] if rows else ())
    links = {sort: [column for column in columns if is_link(column)] for sort, columns in shown.items()}
    for _ in range(_REFINEMENTS):
        looks = {
            (sort, thing): (look, *(looks.get((c.type.of, store[c.name][thing])) for c in links[sort]))
            for (sort, thing), look in looks.items()
        }
    return frozenset(Counter(looks.values()).items())


@lru_cache(maxsize=1_024)
def _seen_as(column: Field, ref: Type, rows: int) -> _Terms:
    assert column.seen_as is not None
    return tuple(tuple(column.seen_as(Const(ref, thing))) for thing in range(rows))


@lru_cache(maxsize=4_096)
def _as_seen(terms: _Terms, columns: tuple[tuple[str, tuple[Any, ...]], ...]) -> list[Hashable]:
    """Most ends share most columns, so each is looked at once."""
    state = State(dict(columns))
    return [tuple(evaluate(term, state) for term in row) for row in terms]
