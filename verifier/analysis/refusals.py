"""Why no run allows a move: the requirement that fails, the move that made it fail, and what would allow it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from ..errors import IllegalMoveError, InputError
from ..game.base import Game, Request, Scenario
from ..game.registry import under_edition
from ..game.scripts import MOVE_NUMBER
from ..graphs.slicing import slice_program
from ..lang import program as forms
from ..lang.linking import link
from ..run.evaluate import State, evaluate
from ..run.explore import Budget, BudgetError, all_ends, outermost
from ..run.machine import End, Machine, Rest
from ..run.trace import Narrator

_CHOICES_A_READING = 3_000


def bare_refusal(request: Request, refused: Iterable[End]) -> IllegalMoveError:
    """Names the first move that no run allows: the one at which the longest run stops."""
    end = max(refused, key=_progress)
    assert isinstance(end.statement, forms.Require)
    number = _move_number(end)
    text = request.moves[number - 1] if number else request.card.label if request.card else ""
    return IllegalMoveError(number, text, end.statement.reason, end.statement.rule)


def refusal(game: Game, request: Request, refused: Iterable[End]) -> IllegalMoveError:
    """The same, with the run so far and the readings that would allow the move."""
    end = max(refused, key=_progress)
    error = bare_refusal(request, [end])
    traced = end if end.run.history else _traced(game, game.scenario(request), error)
    if traced is not None:
        error.steps = Narrator(game.schema, game.describe).tell(traced)
        error.since = _since(traced)
    error.allowed_by = tuple(_readings_that_allow(game, replace(request, moves=request.moves[: error.move])))
    return error


def _traced(game: Game, scenario: Scenario, error: IllegalMoveError) -> End | None:
    """A run of the whole program that is refused in the same way."""
    assert scenario.start is not None
    machine = Machine(link(scenario.body, scenario.library), game.schema, tracing=True)
    with suppress(BudgetError):
        for end in all_ends(machine, scenario.start):
            stop = end.statement
            if isinstance(stop, forms.Require) and (_move_number(end), stop.reason) == (
                error.move,
                error.reason,
            ):
                return end
    return None


def _since(end: End) -> int:
    """The last move before which the failed requirement was still met; 0 where there is none."""
    assert isinstance(end.statement, forms.Require)
    last, event = end.run.state, end.run.history
    while event is not None:
        if isinstance(event.statement, forms.Step) and event.statement.kind == "move":
            number = int(evaluate(MOVE_NUMBER, event.state))
            # What was made later is there as a missing thing.
            store = {
                name: cells + cells[:1] * (len(last.store[name]) - len(cells))
                for name, cells in event.state.store.items()
            }
            then = State(store, dict(last.variables), last.past)
            if number < _move_number(end) and evaluate(end.statement.condition, then):
                return number
        event = event.earlier
    return 0


def _readings_that_allow(game: Game, request: Request) -> Iterator[str]:
    context = request.context
    for name, switch in game.switches.items():
        for value in switch.values:
            if value != context.readings[name]:
                other = under_edition(game, context, context.edition, {name: value})
                if _has_a_legal_run(game, replace(request, context=other)):
                    yield f"{name}={value}"


def _has_a_legal_run(game: Game, request: Request) -> bool:
    with suppress(BudgetError, InputError):
        scenario = game.scenario(request)
        assert scenario.start is not None
        program, _ = slice_program(link(scenario.body, scenario.library), frozenset())
        ends = all_ends(Machine(program, game.schema), scenario.start, Budget(_CHOICES_A_READING))
        return any(end.status == "done" for end in ends)
    return False


def _progress(end: End) -> tuple[int, ...]:
    """A run that meets more of a move's requirements says more of why the move is illegal."""
    return _move_number(end), *(frame.position for frame in end.run.todo if isinstance(frame, Rest))


def _move_number(end: End) -> int:
    return int(evaluate(MOVE_NUMBER, outermost(end.run).state))
