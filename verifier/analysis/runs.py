"""What the analyses share in running a scenario from one concrete state."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import field, replace
from functools import lru_cache

from ..errors import InputError
from ..files.records import Source, StateFile
from ..game.base import Game, Request, Scenario
from ..lang.program import Names, Program
from ..lang.schema import Store
from ..lang.terms import END, Const, Term, conjuncts, subterms
from ..question.compile import plain_quotes
from ..results import Basics, StateData, Witness
from ..run.evaluate import State, evaluate
from ..run.explore import Budget, all_ends, decide, outermost
from ..run.foresight import Foresight
from ..run.machine import Decision, End, Machine
from ..run.trace import Narrator
from ..values import mutable


def basics(game: Game, request: Request, notes: Iterable[str] = ()) -> Basics:
    context = request.context
    notes = (*context.pool.remarks, *notes)
    return Basics(
        game.name, context.edition, dict(context.readings), tuple(dict.fromkeys(notes)), game.state_defaults
    )


def mentioning(request: Request, question: str) -> Request:
    quoted = re.findall(r""""([^"]*)"|'([^']*)'""", plain_quotes(question))
    mentioned = tuple(dict.fromkeys([*request.mentioned, *(a or b for a, b in quoted)]))
    return replace(request, mentioned=mentioned, names=request.names.union(re.findall(r"\w+", question)))


def from_state(request: Request, data: StateData) -> Request:
    return replace(request, state=StateFile(data, Source("the witness")))


def legal_start(game: Game, request: Request, scenario: Scenario) -> Store:
    """The scenario's start, which must be a legal state."""
    assert scenario.start is not None and request.state is not None
    for lemma in game.schema.invariants:
        if not evaluate(lemma.claim, State(scenario.start)):
            rule = f" ({lemma.rule})" if lemma.rule else ""
            place = request.state.source.place()
            raise InputError("this state is impossible", place, f"In every legal state, {lemma.text}{rule}.")
    return scenario.start


def legal_samples(
    game: Game, request: Request, states: Iterable[StateData] | None = None
) -> Iterator[tuple[StateData, Scenario]]:
    """A game guesses its samples from a card's words, so an odd card may get one that is no state at all."""
    for state in game.samples(request) if states is None else states:
        try:
            scenario = game.scenario(given := from_state(request, state))
            legal_start(game, given, scenario)
        except InputError:
            continue
        yield state, scenario


def meets_premise(game: Game, premise: Term, store: Store) -> bool:
    return all(evaluate(part, State(store)) for part in stated_parts(game, premise))


@lru_cache(maxsize=8)
def stated_parts(game: Game, premise: Term) -> list[Term]:
    """All but what it says of things by their numbers, which a state file does not fix."""

    def is_numbered(term: Term) -> bool:
        named = isinstance(term, Const) and term.type.kind == "ref" and bool(term.value)
        return named and not game.schema.sorts[term.type.of].members

    return [part for part in conjuncts(premise) if not any(map(is_numbered, subterms(part)))]


@mutable
class Survey:
    """What the runs from one state say of a goal."""

    example: End | None = None
    doubtful: list[End] = field(default_factory=list)
    """Runs that stop at unread text or never end, where that leaves the goal open."""
    refused: list[End] = field(default_factory=list)
    legal: bool = False
    assumed: bool = False
    """Whether any run may meet the assumption."""
    met: set[str] = field(default_factory=set)
    """Those of the variables `noting` that the example has set, or else that any run has."""


def survey(
    game: Game,
    program: Program,
    store: Store,
    goal: Term,
    given: Term,
    budget: Budget | None = None,
    noting: Names = frozenset(),
) -> Survey:
    """Stops at the first run that meets the goal. Raises `BudgetError`."""
    machine = Machine(program, game.schema, tracing=True, watched=goal.reads | given.reads | noting)
    found = Survey()
    foresight = Foresight([goal, given])

    def evidently_no_example(decision: Decision) -> bool:
        foreseen = foresight.values(decision.run, decision.statement)
        if foreseen is None or foreseen[0]:
            return False
        found.legal, found.assumed = True, found.assumed or foreseen[1]
        found.met |= noting.intersection(decision.run.state.variables)
        return True

    for end in all_ends(machine, store, budget, evidently_no_example):
        met = noting.intersection(outermost(end.run).state.variables) if noting else noting
        found.met |= met
        if end.status == "refused":
            found.refused.append(end)
            continue
        verdict = decide(goal, end)
        found.legal = True
        found.assumed = found.assumed or decide(given, end) is not False
        # A run that was given up may yet be refused, so it is no example.
        if verdict and end.status != "endless":
            found.example, found.met = end, set(met)
            break
        if verdict is not False:
            found.doubtful.append(end)
    return found


def witness(
    game: Game, start: StateData, end: End, minimised: bool = True, moves: tuple[str, ...] = ()
) -> Witness:
    state = end.run.state
    steps = Narrator(game.schema, game.describe).tell(end)
    last = game.write_state(state.past.get(END, state.store))
    return Witness(start, steps, last, moves, minimised, complete=end.status == "done")
