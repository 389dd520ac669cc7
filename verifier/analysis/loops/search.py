"""Looks for a loop from one setting: inside each move as it runs, and from one move to a later one."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ...game.base import Context, Game, Request
from ...game.loops import LoopRules, Setting
from ...lang.linking import link
from ...lang.program import Block, Program, Step
from ...run.evaluate import State, evaluate
from ...run.explore import Budget, BudgetError
from ...run.machine import Decision, End, Event
from ...values import immutable
from ..legality import refuse_illegal_company
from ..runs import from_state, legal_start
from .induction import Cycle, repeats_for_ever
from .moments import Moment, Tidier
from .passes import Arrival, Pausing, choices_in, events_of, variables_of

_DEPTHS = (1, 2, 6)
"""The rounds of the search before the last, so that short loops are found first."""
_STEPS_A_MOVE, _ENDS_A_MOVE, _OPTIONS, _PROOFS = 150, 6, 8, 24


@immutable
class Found:
    setting: Setting
    program: Program
    tidier: Tidier
    lead: tuple[str, ...]
    moves: tuple[str, ...]
    cycle: Cycle


class _Made(NamedTuple):
    move: Step
    events: Sequence[Event]
    moment: Moment
    """After it."""


class _Seen(NamedTuple):
    """An arrival in the run so far."""

    point: Decision
    moments: list[Moment]
    """Its moment, once that has been needed."""


class _FoundError(Exception):
    def __init__(self, found: Found) -> None:
        self.found = found


def find_loop(
    game: Game, context: Context, rules: LoopRules, setting: Setting, steps: int, depth: int
) -> Found | None:
    """Raises `InputError` where the setting is no legal one."""
    search = _Search(game, context, rules, setting, Budget(steps))
    try:
        search.run(depth)
    except _FoundError as stop:
        return stop.found
    except BudgetError:
        pass
    return None


class _Search:
    def __init__(
        self, game: Game, context: Context, rules: LoopRules, setting: Setting, budget: Budget
    ) -> None:
        request = from_state(Request(context, moves=setting.moves), setting.state)
        refuse_illegal_company(game, request)
        scenario = game.scenario(request)
        self._start = legal_start(game, request, scenario)
        self._setting, self._budget, self._proofs = setting, budget, Budget(_PROOFS)
        # A script of all the moves gives each as it would be replayed.
        self._program = link(scenario.body, scenario.library)
        self._tidier = tidier = Tidier(game.schema, rules, self._program)
        statements = self._program.body.statements
        self._moves = [one for one in statements if isinstance(one, Step) and one.kind == "move"]
        self._set_up = Block(statements[: statements.index(self._moves[0])])
        self._machine = Pausing(self._program, game.schema, tracing=True)
        self._next: dict[tuple[Moment, Step], list[_Made]] = {}
        self._flags = [one for one in game.schema.globals if one.scope == "state"]
        self._ending: set[Hashable] = set()
        self._refuted: set[Hashable] = set()
        kept = (one for one in tidier.fields.values() if one.scope == "state" or one.type.kind != "int")
        self._telling = [one.name for one in kept if one.scope != "step"]

    def run(self, most: int) -> None:
        point = self._machine.resume(None, State(dict(self._start)), self._set_up)
        while isinstance(point, Decision):
            point = self._machine.take(point, next(iter(point.options()))[0])
        if point.status == "done":
            start = self._tidier.moment(point.run.state)
            for depth in (*(one for one in _DEPTHS if one < most), most):
                self._deepen(start, [], depth, {})

    def _deepen(self, start: Moment, path: list[_Made], depth: int, seen: dict[Hashable, int]) -> None:
        here = path[-1].moment if path else start
        key = tuple(map(here.columns.get, self._telling))
        # A state that comes round once more may by then be the same in its totals and flags too.
        again = sum(tuple(map(one.moment.columns.get, self._telling)) == key for one in path) == 2
        if not depth or (seen.get(key, 0) >= depth and not again):
            return
        seen[key] = max(depth, seen.get(key, 0))
        for move in self._moves:
            if (here, move) not in self._next:
                self._next[here, move] = list(islice(self._results(here, move, path), _ENDS_A_MOVE))
                for made in self._next[here, move]:
                    self._across_moves(start, [*path, made])
            for made in self._next[here, move]:
                self._deepen(start, [*path, made], depth - 1, seen)

    def _results(self, here: Moment, move: Step, path: Sequence[_Made]) -> Iterator[_Made]:
        """The different states that the move can end in, within the turn."""
        machine, ends = self._machine, set[Hashable]()
        # A move that names nothing, and has ended the turn once, would only do so again.
        occasion = move, *(here.columns[one.name] for one in self._flags)
        if occasion in self._ending:
            return
        first = machine.resume(None, here.state(), Block((move,)))
        waiting: list[tuple[Iterator[Decision | End], tuple[_Seen, ...]]] = [(iter([first]), ())]
        for _ in range(_STEPS_A_MOVE):
            while waiting and (point := next(waiting[-1][0], None)) is None:
                waiting.pop()
            if not waiting or point is None:
                return
            self._budget.spend()
            arrivals = waiting[-1][1]
            if isinstance(point, Decision):
                if isinstance(point.statement, Arrival):
                    arrivals += (_Seen(point, []),)
                    self._inside_move(arrivals, [*(one.move for one in path), move])
                waiting.append((self._onwards(point), arrivals))
            elif point.status == "done" and not evaluate(self._tidier.rules.goes_on, point.run.state):
                if " " not in move.text:
                    self._ending.add(occasion)
                    return
            elif point.status == "done":
                moment = self._tidier.moment(point.run.state)
                if (key := tuple(map(moment.columns.get, self._telling))) not in ends:
                    ends.add(key)
                    yield _Made(move, list(events_of(point.run))[::-1], moment)

    def _onwards(self, point: Decision) -> Iterator[Decision | End]:
        """A loop holds for every outcome of chance, so one is enough to find it."""
        options = islice(point.options(), _OPTIONS if point.who else 1)
        return (self._machine.take(point, option) for option, _ in options)

    def _inside_move(self, arrivals: Sequence[_Seen], lead: Sequence[Step]) -> None:
        *earlier, last = arrivals
        arrival = last.point.statement
        assert isinstance(arrival, Arrival)

        def moment(seen: _Seen) -> Moment:
            if not seen.moments:
                seen.moments.append(self._tidier.moment(seen.point.run.state, variables_of(arrival.anchor)))
            return seen.moments[0]

        depth = len(last.point.run.todo)
        same = [one for one in earlier if one.point.statement is arrival]
        for count, seen in enumerate(reversed(same), 1):
            if len(seen.point.run.todo) <= depth and moment(seen).outline == moment(last).outline:
                events = list(events_of(last.point.run, seen.point.run.history))[::-1]
                choices = choices_in(events, self._tidier)
                self._try(Cycle(moment(seen), moment(last), choices, None, arrival.anchor, count), lead, ())

    def _across_moves(self, start: Moment, path: Sequence[_Made]) -> None:
        moments, end = [start, *(one.moment for one in path)], path[-1].moment
        for first in reversed(range(len(path))):
            if moments[first].outline == end.outline:
                moves = [one.move for one in path[first:]]
                choices = choices_in([event for one in path[first:] for event in one.events], self._tidier)
                cycle = Cycle(moments[first], end, choices, Block(tuple(moves)))
                self._try(cycle, [one.move for one in path[:first]], moves)

    def _try(self, cycle: Cycle, lead: Sequence[Step], moves: Sequence[Step]) -> None:
        changes, fields, counters = cycle.changes, self._tidier.fields, self._tidier.rules.counters
        if any(
            change < 0 and (name not in fields or fields[name] in counters)
            for (name, _), change in changes.items()
        ):
            return
        guess = cycle.anchor, tuple(moves), cycle.start.outline, tuple(changes.items())
        if guess in self._refuted:
            return
        if repeats_for_ever(self._program, self._tidier, cycle):
            begun, again = (tuple(one.text for one in some) for some in (lead, moves))
            raise _FoundError(Found(self._setting, self._program, self._tidier, begun, again, cycle))
        self._proofs.spend()
        self._refuted.add(guess)
