"""Runs a program so that it can be stopped wherever a loop of it, or a procedure in it, begins again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from ...lang import program as forms
from ...lang.fingerprint import fingerprint
from ...lang.program import Block, Procedure, Statement
from ...lang.terms import Var
from ...run.evaluate import State, evaluate, value_for
from ...run.machine import Decision, End, Event, Machine, Rest, Return, Run
from ...values import immutable
from .amounts import Open, UnsteadyError, parts
from .moments import Tidier

Anchor: TypeAlias = forms.Repeat | Procedure
"""Whether it ever ends turns on the state and on its own variables, and not on what it was called from."""


@immutable
class Arrival(Statement):
    """A run waits at one of these as at a decision that has one option."""

    anchor: Anchor


class Choice(NamedTuple):
    statement: Statement
    value: Any
    """A thing is given by its rank among those that are not over."""


@lru_cache(maxsize=1_024)
def _pause_at(anchor: Anchor) -> Rest:
    return Rest(Block((Arrival(anchor),)), 0)


@lru_cache(maxsize=256)
def variables_of(anchor: Anchor) -> tuple[Var, ...]:
    if isinstance(anchor, Procedure):
        return anchor.parameters
    named: dict[str, Var] = {}
    fingerprint(anchor, named)
    scoped = {one.name for one in anchor.scoped}
    return tuple(one for name, one in named.items() if name in anchor.reads and name not in scoped)


class Pausing(Machine):
    """It pauses before each round of a loop, and as a procedure begins inside itself."""

    def resume(self, anchor: Anchor | None, state: State, body: Block | None = None) -> Decision | End:
        """From an arrival at the anchor, or else with the body, with nothing to do afterwards."""
        run = Run(state, [])
        if isinstance(anchor, forms.Repeat):
            run.todo.append(anchor)
            super()._enter(run, anchor)
        else:
            run.todo.append(Rest(anchor.body if anchor else body or Block(), 0))
        self._outermost = anchor
        return self._advance(run)

    _outermost: Anchor | None = None

    def _enter(self, run: Run, loop: forms.ForEach | forms.Repeat) -> None:
        super()._enter(run, loop)
        if isinstance(loop, forms.Repeat):
            run.todo.append(_pause_at(loop))

    def _call(self, call: forms.Run, run: Run) -> None:
        depth = len(run.todo)
        procedure = self.program.tables[call.table].get(evaluate(call.key, run.state))
        super()._call(call, run)
        under_way = (one.call.table for one in run.todo[:depth] if isinstance(one, Return))
        if procedure and (procedure is self._outermost or call.table in under_way):
            run.todo.append(_pause_at(procedure))

    def _decide(self, statement: Statement, run: Run) -> Decision | End | None:
        if isinstance(statement, Arrival):
            return Decision(run, statement, 0, lambda: [(None, 1)])
        return super()._decide(statement, run)


class Generalising(Pausing):
    """For states that hold `Open` numbers. Things that look alike are each an option."""

    narrowed = False
    """Whether a player had more numbers to choose from than were offered."""

    def _kinds(self, run: Run, member: Var, found: list[int]) -> list[list[int]]:
        return [[thing] for thing in found]

    def _decide(self, statement: Statement, run: Run) -> Decision | End | None:
        if isinstance(statement, forms.Choose):
            state = run.state
            low, high = evaluate(statement.low, state), evaluate(statement.high, state)
            if isinstance(low, Open) or isinstance(high, Open):
                span = range(parts(low)[0], parts(high)[0] + 1)
                sure = [
                    n
                    for n in span
                    if low <= n <= high and value_for(statement.target, n, statement.allowed, state)
                ]
                if statement.hurdles or not sure:
                    raise UnsteadyError
                self.narrowed = True
                return Decision(
                    run, statement, evaluate(statement.who, state), lambda: [(n, 1) for n in sure]
                )
        return super()._decide(statement, run)


def events_of(run: Run, since: Event | None = None) -> Iterator[Event]:
    """The latest first."""
    event = run.history
    while event is not None and event is not since:
        yield event
        event = event.earlier


def _sort_chosen(statement: Statement) -> str:
    return (
        statement.member.type.of if isinstance(statement, forms.Pick | forms.Subset | forms.ForEach) else ""
    )


def choices_in(events: Sequence[Event], tidier: Tidier) -> list[Choice]:
    found = []
    for event in events:
        if event.decided and not isinstance(event.statement, Arrival):
            value = event.choice
            if sort := _sort_chosen(event.statement):
                rank = {thing: n for n, thing in enumerate(tidier.present(event.state.store, sort))}
                value = frozenset(map(rank.get, value)) if isinstance(value, frozenset) else rank.get(value)
            found.append(Choice(event.statement, value))
    return found


def as_before(decision: Decision, left: Sequence[Choice], tidier: Tidier) -> tuple[Any, Sequence[Choice]]:
    """The next choice that was made at its statement, if it can be made again, and the choices after that."""
    options = [option for option, _ in decision.options()]
    at = next((n for n, choice in enumerate(left) if choice.statement is decision.statement), None)
    if at is None:
        return options[0], left
    value = left[at].value
    if sort := _sort_chosen(decision.statement):
        thing = dict(enumerate(tidier.present(decision.run.state.store, sort)))
        value = frozenset(map(thing.get, value)) if isinstance(value, frozenset) else thing.get(value)
    return value if value in options else options[0], [*left[:at], *left[at + 1 :]]
