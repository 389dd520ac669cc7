"""Walks a machine's runs: one of them, or all of them within a budget."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, TypeAlias

from ..errors import VerifierError
from ..lang.program import EVERYTHING, Block, Choose, Names, Program
from ..lang.schema import Store
from ..lang.terms import Op, Term, is_current, written_as
from ..values import mutable
from .evaluate import evaluate
from .machine import Decision, End, Frame, Machine, Rest, Return, Rounds, Run

Chooser: TypeAlias = Callable[[Decision], Any]
Skip: TypeAlias = Callable[[Decision], bool]
"""Whether the runs from a decision need not be tried."""

MAX_CHOICES = 60_000
"""Choices tried in one walk over all runs."""


class BudgetError(VerifierError):
    """There are more runs than the budget allows."""


@mutable
class Budget:
    left: int = MAX_CHOICES

    def spend(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise BudgetError("there are too many runs to try them all")


def one_run(machine: Machine, store: Store, chooser: Chooser) -> End:
    point = machine.start(store)
    while isinstance(point, Decision):
        point = machine.take(point, chooser(point))
    return point


def at_random(source: random.Random) -> Chooser:
    def chooser(decision: Decision) -> Any:
        choices, weights = zip(*islice(decision.options(), 2_000), strict=True)
        return source.choices(choices, None if decision.who else weights)[0]

    return chooser


def all_ends(
    machine: Machine, store: Store, budget: Budget | None = None, skip: Skip = lambda _: False
) -> Iterator[End]:
    """Every end, depth first. Runs that agree on all that is watched or still to be read count once."""
    return ends_from(machine, machine.start(store), budget or Budget(), skip)


def ends_from(
    machine: Machine, first: Decision | End, budget: Budget, skip: Skip = lambda _: False
) -> Iterator[End]:
    seen: set[Hashable] = set()
    waiting: list[Iterator[Decision | End]] = [iter([first])]
    while waiting:
        point = next(waiting[-1], None)
        if point is None:
            waiting.pop()
            continue
        budget.spend()
        if isinstance(point, End):
            yield point
        elif (key := situation(machine, point)) not in seen:
            seen.add(key)
            if not skip(point):
                waiting.append(_successors(machine, point, seen))


def situation(machine: Machine, decision: Decision, decided: bool = False) -> Hashable:
    """All that the future of a run depends on, as far as the machine watches it.

    With `decided`, all that it depends on besides the number that is drawn here.
    """
    run, statement = decision.run, decision.statement
    state = run.state
    live = (frozenset() if decided else statement.reads).union(machine.watched, *map(_frame_reads, run.todo))
    fields, variables, past = _sorted_names(machine.program, live)
    # A snapshot that is still to be taken, or taken again, will hold what is in the store now.
    fields = fields + [name for label, name in past if label not in state.past or f"{label}@" in live]
    return (
        statement,
        tuple(run.todo),
        tuple(map(state.store.get, fields)),
        tuple(map(state.variables.get, variables)),
        tuple(state.past[label][name] for label, name in past if label in state.past),
    )


def decide(condition: Term, end: End) -> bool | None:
    """Whether the condition holds of a run; None where it rests on a part of the run that is not known."""
    if end.status == "done":
        return bool(evaluate(condition, end.run.state))
    match condition:
        case Op(name="not", args=(inner,)):
            value = decide(inner, end)
            return None if value is None else not value
        case Op(name="and" | "or" as name, args=args):
            values = [decide(arg, end) for arg in args]
            decisive = name == "or"
            return decisive if decisive in values else None if None in values else not decisive
    unsettled = _still_written(end.run) | (end.statement.writes if end.statement else set())
    if any(is_current(read) or written_as(read) in unsettled for read in condition.reads):
        return None
    return bool(evaluate(condition, outermost(end.run).state))


def counts_successes(decision: Decision) -> bool:
    """Many such decisions differ only in their number of trials, and so have their outcomes in common."""
    return isinstance(decision.statement, Choose) and bool(decision.statement.hurdles)


def _successors(machine: Machine, decision: Decision, seen: set[Hashable]) -> Iterator[Decision | End]:
    after = situation(machine, decision, decided=True) if counts_successes(decision) else None
    for choice, _ in decision.options():
        if after is None or (after, choice) not in seen:
            seen.add((after, choice) if after else None)
            yield machine.take(decision, choice)


def outermost(run: Run) -> Run:
    """The run with the variables of the step itself, where it stopped inside a procedure."""
    outer = run.copy()
    for frame in reversed(run.todo):
        if isinstance(frame, Return):
            outer.state.variables = dict(frame.variables)
    return outer


def _still_written(run: Run) -> set[str]:
    written: set[str] = set()
    for frame in run.todo:
        match frame:
            case Rest(block, position):
                written |= Block(block.statements[position:]).writes
            case Rounds(loop, _):
                written |= loop.writes
            case Return(call, _, _):
                written |= call.writes
            case _:
                written |= frame.writes
    return written


def _frame_reads(frame: Frame) -> Names:
    """With "LABEL@" for each snapshot that it may take."""
    match frame:
        case Rest(block, position):
            return _reads_from(block, position)
        case Rounds(loop, _):
            return _loop_reads(loop.reads, loop.writes, loop.scoped)
        case Return(_, result, _):
            return result.reads
    return _loop_reads(frame.reads, frame.writes, frame.scoped)


@lru_cache(maxsize=4_096)
def _loop_reads(reads: Names, writes: Names, scoped: tuple[Any, ...]) -> Names:
    return reads - {variable.name for variable in scoped} | _snapshots(writes)


@lru_cache(maxsize=16_384)
def _reads_from(block: Block, position: int) -> Names:
    rest = Block(block.statements[position:])
    return rest.reads | _snapshots(rest.writes)


def _snapshots(writes: Names) -> set[str]:
    return {name for name in writes if name.endswith("@")}


@lru_cache(maxsize=4_096)
def _sorted_names(program: Program, live: Names) -> tuple[list[str], list[str], list[tuple[str, str]]]:
    names = sorted(program.deep_reads(live) - {EVERYTHING} - _snapshots(live))
    past = [(name.partition("@")[0], name.partition("@")[2]) for name in names if "@" in name]
    return [name for name in names if is_current(name)], [name for name in names if "." not in name], past
