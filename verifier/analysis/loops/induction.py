"""Proves that a cycle repeats for ever.

The claim is about a set of states: a few moments, in each of which the numbers that a pass was seen to move
are left open in that direction. One pass is run from all of them at once, for every outcome of chance. If each
run comes to a state of the set again, then so does every later pass, and none ends.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ...lang.program import Block, Program
from ...run.evaluate import State, evaluate
from ...run.explore import Budget, BudgetError
from ...run.machine import Decision, End
from ...values import immutable
from .amounts import UnsteadyError, amount, is_natural, parts
from .moments import Cell, Moment, Tidier
from .passes import Anchor, Arrival, Choice, Generalising, as_before, variables_of

_MOST_MOMENTS, _MOST_STEPS = 48, 6_000

Directions = Sequence[Mapping[Cell, int]]
"""For each parameter, what it adds to each of its cells. No cell has two."""


@immutable
class Cycle:
    start: Moment
    end: Moment
    choices: Sequence[Choice]
    moves: Block | None = None
    """Those of one pass, where it is not inside one."""
    anchor: Anchor | None = None
    arrivals: int = 0
    """How often a pass comes to its anchor."""

    @property
    def changes(self) -> dict[Cell, int]:
        before = self.start.numbers
        return {cell: now - before[cell] for cell, now in self.end.numbers.items() if now != before[cell]}


class _BrokenError(Exception):
    """Some run leaves the set of states."""


def repeats_for_ever(
    program: Program, tidier: Tidier, cycle: Cycle, whatever_is_chosen: bool = False
) -> bool:
    """With the choices of the cycle, or else with any."""
    changes, fields = cycle.changes, tidier.fields
    apart: dict[object, dict[Cell, int]] = {}
    for cell, change in changes.items():
        column = fields.get(cell[0])
        # Positions and times mean something only beside one another.
        together = column is None or column.position or column in tidier.rules.clocks
        apart.setdefault(change if together else cell, {})[cell] = 1 if change > 0 else -1
    for directions in (list(apart.values()), [changes]) if len(changes) > 1 else (list(apart.values()),):
        try:
            return _Induction(program, tidier, cycle, directions, whatever_is_chosen).holds()
        except UnsteadyError:
            continue
        except (_BrokenError, BudgetError):
            break
    return False


class _Induction:
    def __init__(
        self, program: Program, tidier: Tidier, cycle: Cycle, directions: Directions, whatever_is_chosen: bool
    ) -> None:
        self._machine, self._tidier, self._cycle = Generalising(program, tidier.schema), tidier, cycle
        self._directions, self._whatever = list(directions), whatever_is_chosen
        self._moments, self._budget = [cycle.start], Budget(_MOST_STEPS)

    def holds(self) -> bool:
        done = 0
        while done < len(self._moments):
            opened = len(self._directions)
            for end in self._ends(self._opened(self._moments[done])):
                self._admit(end)
                if len(self._directions) > opened:
                    break
            # A wider claim has to be shown anew.
            done = done + 1 if len(self._directions) == opened else 0
        return not (self._whatever and self._machine.narrowed)

    def _opened(self, moment: Moment) -> State:
        numbers = {
            cell: amount(moment.numbers[cell], {parameter: step})
            for parameter, direction in enumerate(self._directions)
            for cell, step in direction.items()
            if cell in moment.numbers
        }
        return moment.with_numbers(numbers).state()

    def _ends(self, state: State) -> Iterator[Moment]:
        """The states after one pass that are not yet known to be in the set."""
        machine, cycle = self._machine, self._cycle
        try:
            waiting = [(machine.resume(cycle.anchor, state, cycle.moves), cycle.choices, 0)]
            while waiting:
                self._budget.spend()
                point, choices, arrivals = waiting.pop()
                if isinstance(point, End):
                    if cycle.anchor or point.status != "done" or not self._goes_on(point):
                        raise _BrokenError
                    yield self._tidier.moment(point.run.state)
                    continue
                if isinstance(point.statement, Arrival) and point.statement.anchor is cycle.anchor:
                    arrivals += 1
                    if arrivals == cycle.arrivals:
                        yield self._tidier.moment(point.run.state, variables_of(cycle.anchor))
                        continue
                if point.who > 0 and not self._whatever:
                    choice, choices = as_before(point, choices, self._tidier)
                    waiting.append((machine.take(point, choice), choices, arrivals))
                else:
                    for option, _ in point.options():
                        self._budget.spend()
                        waiting.append((machine.take(point, option), choices, arrivals))
        except KeyError as error:  # It reads a snapshot from before its anchor.
            raise _BrokenError from error

    def _goes_on(self, point: Decision | End) -> bool:
        return bool(evaluate(self._tidier.rules.goes_on, point.run.state))

    def _admit(self, end: Moment) -> None:
        alike = [moment for moment in self._moments if moment.outline == end.outline]
        if any(self._covers(moment, end) for moment in alike):
            return
        plain = end.with_numbers({cell: parts(value)[0] for cell, value in end.numbers.items()})
        opened = {cell for direction in self._directions for cell in direction}
        for moment in alike:
            # A total that only some runs add to.
            differing = [
                c for c, value in plain.numbers.items() if value != moment.numbers[c] and c not in opened
            ]
            if differing and all(
                self._is_total(c) and plain.numbers[c] > moment.numbers[c] for c in differing
            ):
                self._directions += [{cell: 1} for cell in differing]
                return
        if len(self._moments) >= _MOST_MOMENTS:
            raise _BrokenError
        if not self._covers(plain, end):
            raise UnsteadyError
        self._moments.append(plain)

    def _is_total(self, cell: Cell) -> bool:
        column = self._tidier.fields.get(cell[0])
        return column is not None and (column.scope == "step" or column in self._tidier.rules.counters)

    def _covers(self, moment: Moment, end: Moment) -> bool:
        """Whether the end is the moment with natural numbers for its parameters."""
        gaps = {cell: value - moment.numbers[cell] for cell, value in end.numbers.items()}
        for direction in self._directions:
            steps = [(gaps.pop(cell), step) for cell, step in direction.items() if cell in gaps]
            if steps:
                (least, multiples), step = parts(steps[0][0]), steps[0][1]
                times = amount(least // step, {name: factor // step for name, factor in multiples.items()})
                if not is_natural(times) or any(parts(gap) != parts(times * one) for gap, one in steps):
                    return False
        return all(parts(gap) == (0, {}) for gap in gaps.values())
