"""What each statement does. This is the definition of the language; the encoder is tested against it.

A run is advanced from one decision to the next, so that one machine serves a single run, all runs and odds.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb, gcd, prod
from typing import Any, Literal, NamedTuple, TypeAlias

from ..errors import InternalError
from ..lang import program as forms
from ..lang.program import Block, Names, Program, Statement
from ..lang.schema import Schema, Store, add_things, put
from ..lang.terms import Field, Term, Value, Var, age
from ..values import mutable
from .evaluate import State, compiled, evaluate, members, value_for
from .symmetry import kinds, selections

MAX_ROUNDS = 2_000
"""Loop rounds and procedure runs in one ability or one move."""
MAX_TRIALS = 500
"""Dice that are rolled at once."""
MAX_DEPTH = 200
"""Blocks, loops and procedures in progress at once."""


class Rest(NamedTuple):
    block: Block
    position: int


class Rounds(NamedTuple):
    loop: forms.ForEach
    left: frozenset[int]


class Return(NamedTuple):
    call: forms.Run
    result: Term
    variables: tuple[tuple[str, Value], ...]


Frame: TypeAlias = Rest | Rounds | Return | forms.Repeat


class Event(NamedTuple):
    """One entry of a run's history, which links back to the one before."""

    earlier: Event | None
    statement: Statement
    state: State
    choice: Any
    decided: bool


@dataclass(slots=True)
class Run:
    state: State
    todo: list[Frame]
    history: Event | None = None
    rounds: int = 0

    def copy(self) -> Run:
        return Run(_copy(self.state), self.todo.copy(), self.history, self.rounds)


@dataclass(slots=True)
class Decision:
    """A run that waits for a player (`who` is their number) or for chance (`who` is 0)."""

    run: Run
    statement: Statement
    who: int
    options: Callable[[], Iterable[tuple[Any, int]]]
    """Each choice with its weight. Lazy, since there can be more than a budget allows."""


@dataclass(slots=True)
class End:
    run: Run
    status: Literal["done", "refused", "unread", "endless"]
    statement: Statement | None = None


@mutable
class Machine:
    program: Program
    schema: Schema
    tracing: bool = False
    """Whether runs keep their history."""
    watched: Names = frozenset()
    """What will be read of its ends. Things that look alike are one option, unless this reads their age."""

    @cached_property
    def _reads(self) -> Names:
        return self.program.deep_reads(self.program.body.reads) | self.watched

    def start(self, store: Store) -> Decision | End:
        return self._advance(Run(State(dict(store)), [Rest(self.program.body, 0)]))

    def take(self, decision: Decision, choice: Any) -> Decision | End:
        run, statement = decision.run.copy(), decision.statement
        self._remember(run, statement, choice, decided=True)
        variables = run.state.variables
        match statement:
            case forms.Branch(options=options):
                run.todo.append(Rest(options[choice].body, 0))
            case forms.Chance(targets=targets):
                variables.update(zip((target.name for target in targets), choice, strict=True))
            case forms.Choose() | forms.Pick() | forms.Subset():
                variables[statement.target.name] = choice
            case forms.ForEach():
                self._round(run, choice)
        return self._advance(run)

    def _advance(self, run: Run) -> Decision | End:
        todo, state = run.todo, run.state
        while todo:
            if run.rounds > MAX_ROUNDS or len(todo) > MAX_DEPTH:
                return End(run, "endless")
            match frame := todo.pop():
                case Rest():
                    if stop := self._go_through(frame.block, frame.position, run):
                        return stop
                case Rounds(loop, left) as rounds if left:
                    todo.append(rounds)
                    if loop.who is not None and len(left) > 1:
                        return self._one_of(run, loop, loop.who, loop.member, sorted(left))
                    self._round(run, min(left))
                case forms.Repeat() as loop if evaluate(loop.condition, state):
                    todo.append(loop)
                    self._enter(run, loop)
                case Return(call, result, variables):
                    state.variables = {**dict(variables), call.result.name: evaluate(result, state)}
        return End(run, "done")

    def _go_through(self, block: Block, start: int, run: Run) -> Decision | End | None:
        """As far as the first statement that needs a frame. Most need none."""
        state, statements = run.state, block.statements
        for position in range(start, len(statements)):
            statement = statements[position]
            if type(statement) is forms.Let:
                state.variables[statement.target.name] = compiled(statement.value)(state)
                continue
            if type(statement) is forms.Assign:
                _assign(statement, state)
                continue
            inner = None
            if type(statement) is forms.If:
                inner = statement.then if compiled(statement.condition)(state) else statement.otherwise
                if not inner.statements:
                    continue
            if position + 1 < len(statements):
                run.todo.append(Rest(block, position + 1))
            if inner is None:
                return self._execute(statement, run)
            run.todo.append(Rest(inner, 0))
            break
        return None

    def _execute(self, statement: Statement, run: Run) -> Decision | End | None:
        state, todo = run.state, run.todo
        match statement:
            case forms.Step(body=body, scoped=scoped):
                _unset(scoped, state)
                if statement.kind == "move":
                    run.rounds = 0
                self._remember(run, statement)
                todo.append(Rest(body, 0))
            case forms.Note():
                self._remember(run, statement)
            case forms.Update():
                _update(statement, state)
            case forms.Collect(target=target, member=member, where=where):
                state.variables[target.name] = frozenset(members(member, where, state))
            case forms.New():
                self._make(statement, state)
            case forms.Require(condition=condition):
                return None if evaluate(condition, state) else End(run, "refused", statement)
            case forms.Unread():
                return End(run, "unread", statement)
            case forms.Snapshot(label=label):
                state.past = {**state.past, label: dict(state.store)}
            case forms.ForEach(member=member, where=where):
                todo.append(Rounds(statement, frozenset(members(member, where, state))))
            case forms.Repeat():
                todo.append(statement)
            case forms.Run():
                self._call(statement, run)
            case _:
                return self._decide(statement, run)
        return None

    def _decide(self, statement: Statement, run: Run) -> Decision | End | None:
        state = run.state
        match statement:
            case forms.Chance(outcomes=outcomes):
                return Decision(run, statement, 0, lambda: outcomes)
            case forms.Branch(who=who, options=options):
                allowed = [(n, 1) for n, option in enumerate(options) if evaluate(option.allowed, state)]
                return Decision(run, statement, evaluate(who, state), lambda: allowed) if allowed else None
            case forms.Choose(high=trials, hurdles=hurdles) if hurdles:
                if evaluate(trials, state) > MAX_TRIALS:
                    return End(run, "endless")
                ways = prod(max(0, min(evaluate(some, state), out_of)) for some, out_of in hurdles)
                counts = _binomial(evaluate(trials, state), ways, prod(out_of for _, out_of in hurdles))
                return Decision(run, statement, 0, lambda: counts)
            case forms.Choose(target=target, who=who, allowed=condition):
                span = range(evaluate(statement.low, state), evaluate(statement.high, state) + 1)

                def numbers() -> Iterator[tuple[int, int]]:
                    return ((n, 1) for n in span if value_for(target, n, condition, state))

                if next(numbers(), None):
                    return Decision(run, statement, evaluate(who, state), numbers)
                state.variables[target.name] = span.start - 1
            case forms.Pick(target=target, who=who, member=member, where=where):
                if found := members(member, where, state):
                    return self._one_of(run, statement, who, member, found)
                self._remember(run, statement, 0)
                state.variables[target.name] = 0
            case forms.Subset():
                return self._subset(statement, run)
            case _:
                raise InternalError(f"{type(statement).__name__} cannot run: link the program first")
        return None

    def _one_of(
        self, run: Run, statement: Statement, who: Term | None, member: Var, found: list[int]
    ) -> Decision:
        options = [(kind[0], len(kind)) for kind in self._kinds(run, member, found)]
        return Decision(run, statement, 0 if who is None else evaluate(who, run.state), lambda: options)

    def _subset(self, subset: forms.Subset, run: Run) -> Decision:
        state, member = run.state, subset.member
        found = members(member, subset.where, state)
        low = max(0, min(evaluate(subset.low, state), len(found)))
        high = len(found) if subset.high is None else min(evaluate(subset.high, state), len(found))
        sizes = [low] if subset.who is None else range(low, max(low, high) + 1)
        certain: list[int] = []
        if subset.order is not None and low:
            rank = {thing: value_for(member, thing, subset.order, state) for thing in found}
            last = sorted(rank.values())[low - 1]
            certain = [thing for thing in found if rank[thing] < last]
            found = [thing for thing in found if rank[thing] == last]
        groups = self._kinds(run, member, found)

        def options() -> Iterator[tuple[frozenset[int], int]]:
            for size in sizes:
                for taken, weight in selections(groups, size - len(certain)):
                    yield frozenset([*certain, *taken]), weight

        return Decision(run, subset, 0 if subset.who is None else evaluate(subset.who, state), options)

    def _kinds(self, run: Run, member: Var, found: list[int]) -> list[list[int]]:
        if age(member.type.of) in self._reads:
            return [[thing] for thing in found]
        held = list(run.state.variables.values())
        for frame in run.todo:
            if isinstance(frame, Rounds):
                held.append(frame.left)
            elif isinstance(frame, Return):
                held += [value for _, value in frame.variables]
        return kinds(self.schema, member.type.of, found, [run.state.store, *run.state.past.values()], held)

    def _round(self, run: Run, thing: int) -> None:
        frame = run.todo.pop()
        assert isinstance(frame, Rounds)
        run.todo.append(Rounds(frame.loop, frame.left - {thing}))
        run.state.variables[frame.loop.member.name] = thing
        self._enter(run, frame.loop)

    def _enter(self, run: Run, loop: forms.ForEach | forms.Repeat) -> None:
        _unset(loop.scoped, run.state)
        run.rounds += 1
        run.todo.append(Rest(loop.body, 0))

    def _call(self, call: forms.Run, run: Run) -> None:
        state = run.state
        procedure = self.program.tables[call.table].get(evaluate(call.key, state))
        if procedure is None:
            state.variables[call.result.name] = False
            return
        run.rounds += 1
        run.todo += [Return(call, procedure.result, tuple(state.variables.items())), Rest(procedure.body, 0)]
        arguments = zip(procedure.parameters, call.args, strict=True)
        state.variables = {parameter.name: evaluate(argument, state) for parameter, argument in arguments}

    def _make(self, new: forms.New, state: State) -> None:
        like = new.like
        row = {} if like is None else {column: evaluate(column(like), state) for column in new.fields}
        row |= {column: evaluate(value, state) for column, value in new.values}
        checked = {column: _checked(column, value) for column, value in row.items()}
        sort = self.schema.sorts[new.target.type.of]
        (state.variables[new.target.name],) = add_things(state.store, sort, [checked])

    def _remember(self, run: Run, statement: Statement, choice: Any = None, decided: bool = False) -> None:
        if self.tracing:
            run.history = Event(run.history, statement, _copy(run.state), choice, decided)


@lru_cache(maxsize=1_024)
def _binomial(trials: int, ways: int, out_of: int) -> tuple[tuple[int, int], ...]:
    """Each number of successes that can happen, with its weight."""
    good, bad = (part // gcd(ways, out_of) for part in (ways, out_of - ways))
    weights = ((n, comb(trials, n) * good**n * bad ** (trials - n)) for n in range(trials + 1))
    return tuple((n, weight) for n, weight in weights if weight)


def _assign(assign: forms.Assign, state: State) -> None:
    row = 0 if assign.thing is None else evaluate(assign.thing, state)
    if row or assign.thing is None:
        put(state.store, assign.field, row, _checked(assign.field, evaluate(assign.value, state)))


def _update(update: forms.Update, state: State) -> None:
    found = members(update.member, update.where, state)
    changed = {}
    for column, value in update.values if found else ():
        cells = list(state.store[column.name])
        for thing in found:
            cells[thing] = _checked(column, value_for(update.member, thing, value, state))
        changed[column.name] = tuple(cells)
    state.store.update(changed)


def _checked(column: Field, value: Value) -> Value:
    """The encoder takes a field's type for granted, so a model that breaks one must fail loudly."""
    lost = column.type.kind == "ref" and column.default and not value
    if lost or (column.type.values and value not in column.type.values):
        raise InternalError(f"the model stored {value!r} in {column.name}")
    return value


def _unset(variables: tuple[Var, ...], state: State) -> None:
    for variable in variables:
        state.variables.pop(variable.name, None)


def _copy(state: State) -> State:
    return State(state.store.copy(), state.variables.copy(), state.past)
