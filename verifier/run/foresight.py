"""Tells, in the middle of a run, whether what some terms will be at its end is already fixed.

It walks the rest of the program once, taking no decision. A branch whose condition nothing before it can
change is followed one way; everything else is taken to write all that it may.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..lang import program as forms
from ..lang.program import Block, Names, Statement
from ..lang.terms import Term, Value
from .evaluate import State, evaluate
from .machine import Frame, Rest, Return, Rounds, Run

_MAY_STOP = (forms.Require, forms.Unread, forms.Repeat, forms.Run)


class Foresight:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._terms = terms
        self._wanted = frozenset().union(*(_unlabelled(term.reads) for term in terms))
        self._harmless: dict[Statement, bool] = {}

    def values(self, run: Run, waiting: Statement) -> tuple[Value, ...] | None:
        """The terms' values at the end of every run from this decision, all of which are legal and end.

        None where that is not evident.
        """
        state = State(run.state.store, run.state.variables, run.state.past)
        changed: set[str] = set()
        if not self._pass(waiting, changed):
            return None
        for frame in reversed(run.todo):
            if not self._frame(frame, state, changed):
                return None
        return tuple(evaluate(term, state) for term in self._terms)

    def _frame(self, frame: Frame, state: State, changed: set[str]) -> bool:
        match frame:
            case Rest(block, position):
                return self._block(block.statements[position:], state, changed)
            case Rounds(loop, left):
                return not left or self._pass(loop, changed)
            case Return(call, _, variables):
                state.variables = dict(variables)
                changed.add(call.result.name)
                return call.result.name not in self._wanted
        return False

    def _block(self, statements: Iterable[Statement], state: State, changed: set[str]) -> bool:
        for statement in statements:
            if isinstance(statement, forms.Snapshot):
                # Right for every field that is wanted; `_fixed` keeps conditions from reading the others.
                state.past = {**state.past, statement.label: state.store}
            elif not (self._pass(statement, changed) or self._enter(statement, state, changed)):
                return False
        return True

    def _enter(self, statement: Statement, state: State, changed: set[str]) -> bool:
        match statement:
            case forms.Step(body=body, scoped=scoped):
                names = [variable.name for variable in scoped]
                changed.update(names)
                return self._wanted.isdisjoint(names) and self._block(body.statements, state, changed)
            case forms.If(condition=condition, then=then, otherwise=otherwise):
                blocks: Sequence[Block] = (then, otherwise)
                if _fixed(condition, changed):
                    blocks = (then if evaluate(condition, state) else otherwise,)
                return all(self._block(block.statements, state, changed) for block in blocks)
            case forms.Require(condition=condition):
                return _fixed(condition, changed) and bool(evaluate(condition, state))
        return False

    def _pass(self, statement: Statement, changed: set[str]) -> bool:
        """Passes over a statement that cannot stop the run, take a snapshot or write what is wanted."""
        if statement not in self._harmless:
            self._harmless[statement] = self._wanted.isdisjoint(statement.writes) and not any(
                isinstance(part, (*_MAY_STOP, forms.Snapshot)) for part in Block((statement,)).walk()
            )
        if self._harmless[statement]:
            changed |= statement.writes
        return self._harmless[statement]


def _fixed(condition: Term, changed: set[str]) -> bool:
    return changed.isdisjoint(_unlabelled(condition.reads))


@lru_cache(maxsize=4_096)
def _unlabelled(names: Names) -> Names:
    return frozenset(name.rpartition("@")[2] for name in names)
