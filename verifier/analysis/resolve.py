"""Concrete resolutions, step by step."""

from __future__ import annotations

import json
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, TypeAlias

from ..errors import InputError
from ..game.base import Game, Request
from ..lang.linking import link
from ..lang.schema import Store, things
from ..lang.terms import age
from ..results import Resolution, ResolveResult
from ..run.explore import Budget, BudgetError, all_ends, at_random, ends_from
from ..run.machine import Decision, End, Machine
from ..run.trace import Narrator
from .refusals import refusal
from .runs import basics, from_state, legal_start

Prompt: TypeAlias = Callable[[str, str, Sequence[str]], int]
"""Given who decides, what about, and the options, it returns the index of one."""

MOST_ENDS = 5_000
MOST_OPTIONS = 2_000
_MOST_LISTED, _MOST_THINGS_TRIED = 12, 300_000


def resolve(
    game: Game,
    request: Request,
    *,
    choose: Sequence[str] = (),
    seed: int | None = None,
    every: bool = False,
    prompt: Prompt | None = None,
) -> ResolveResult:
    """Decisions come from `choose`, then the seed if there is one, then the prompt, else seed 0.

    A value of `choose` is an option's number, from 1, or its words. A decision with one option takes none.
    """
    if request.card is None and not request.moves:
        raise InputError("there is nothing to resolve", None, "Name a card, or give --text or --move.")
    request = request if request.state is not None else from_state(request, {})
    scenario = game.scenario(request)
    start = legal_start(game, request, scenario)
    machine = Machine(
        link(scenario.body, scenario.library), game.schema, tracing=True, watched=frozenset(start)
    )
    player = _Player(game, request, machine, start)
    try:
        runs = player.every_end() if every else [player.one_run(list(choose), seed, prompt)]
    except BudgetError:
        remedy = "Fix some choices or dice, use a smaller state, or put a question with `verifier ask`."
        raise InputError("there are too many runs to list", "--all", remedy) from None
    card = request.card.name if request.card else None
    return ResolveResult(card, game.write_state(start), tuple(runs), basics(game, request, scenario.notes))


class _Player:
    def __init__(self, game: Game, request: Request, machine: Machine, start: Store) -> None:
        self.game, self.request, self.machine, self.start = game, request, machine, start
        self.narrator = Narrator(game.schema, game.describe)
        # Tells things apart by their place in a list, as a user would, wherever that is affordable.
        self.exact = replace(machine, watched=machine.watched.union(map(age, game.schema.sorts)))

    def every_end(self) -> list[Resolution]:
        # Each run costs in proportion to the things in the state.
        size = sum(len(things(self.start, sort)) for sort in self.game.schema.sorts)
        affordable = Budget(min(MOST_ENDS, _MOST_THINGS_TRIED // max(size, 1)))
        try:
            machine, ends = self.exact, list(all_ends(self.exact, self.start, affordable))
        except BudgetError:
            machine, ends = self.machine, list(all_ends(self.machine, self.start))
        distinct: dict[str, End] = {}
        for end in ends:
            if end.status != "refused":
                state = self.game.write_state(end.run.state.store)
                distinct.setdefault(json.dumps([end.status, state], sort_keys=True), end)
        if not distinct:
            raise refusal(self.game, self.request, ends)
        if len(distinct) > MOST_ENDS:
            raise BudgetError
        return [self._resolution(end, self._repeat(machine, end)) for end in distinct.values()]

    def one_run(self, choose: list[str], seed: int | None, prompt: Prompt | None) -> Resolution:
        # Most runs are legal as they are drawn, and looking ahead at each choice costs more than all the rest.
        is_drawn = not choose and not (prompt and seed is None)
        end, made = self._run(choose, seed, prompt, careful=not is_drawn)
        if end.status == "refused" and is_drawn:
            end, made = self._run(choose, seed, prompt, careful=True)
        if end.status == "refused":
            raise refusal(self.game, self.request, [end])
        if choose:
            raise InputError(
                f'"{choose[0]}" is left over', "--choose", f"The run has only {len(made)} choices."
            )
        return self._resolution(end, tuple(made))

    def _run(
        self, choose: list[str], seed: int | None, prompt: Prompt | None, careful: bool
    ) -> tuple[End, list[str]]:
        chooser = at_random(random.Random(seed or 0))
        made: list[str] = []
        point = self.exact.start(self.start)
        while isinstance(point, Decision):
            options = self._options(point)
            if len(options) > 1 and (choose or (prompt and seed is None)):
                index = self._asked(point, options, choose, len(made) + 1, prompt)
            else:
                index = options.index(chooser(point))
                index = self._legal_index(point, options, index) if careful else index
            made += [str(index + 1)] * (len(options) > 1)
            point = self.exact.take(point, options[index])
        return point, made

    def _options(self, decision: Decision) -> list[Any]:
        return [choice for choice, _ in islice(decision.options(), MOST_OPTIONS)]

    def _legal_index(self, decision: Decision, options: list[Any], first: int) -> int:
        """The option drawn, or the next after which the moves can still be legal: other runs do not count."""
        if len(self.request.moves) < 2 or len(options) == 1:
            return first
        for index in chain(range(first, len(options)), range(first)):
            try:
                if any(end.status != "refused" for end in self._ends_after(decision, options[index])):
                    return index
            except BudgetError:
                return index
        raise refusal(
            self.game, self.request, list(all_ends(replace(self.machine, watched=frozenset()), self.start))
        )

    def _ends_after(self, decision: Decision, choice: Any) -> Iterator[End]:
        quiet = Machine(self.machine.program, self.game.schema)
        return ends_from(quiet, quiet.take(decision, choice), Budget(3_000))

    def _asked(
        self, decision: Decision, options: list[Any], choose: list[str], number: int, prompt: Prompt | None
    ) -> int:
        statement, state = decision.statement, decision.run.state
        labels = [self.narrator.label(statement, state, choice) for choice in options]
        who, about = self.narrator.who(statement, state), self.narrator.prompt(statement)
        if not choose:
            assert prompt is not None
            return prompt(who, about, labels)
        wanted = choose.pop(0).strip()
        if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(options):
            return int(wanted) - 1
        folded = [label.casefold() for label in labels]
        matching = [label for label in dict.fromkeys(folded) if wanted.casefold() in label]
        if wanted.casefold() in folded or len(matching) == 1:
            return folded.index(wanted.casefold() if wanted.casefold() in folded else matching[0])
        listed = "; ".join(f"{n}: {label}" for n, label in enumerate(labels[:_MOST_LISTED], 1))
        cause = f'"{wanted}" is not one option of choice {number} ({who}: {about})'
        raise InputError(
            cause, "--choose", f"The options are {listed}{'; ...' * (len(labels) > _MOST_LISTED)}"
        )

    def _repeat(self, machine: Machine, end: End) -> tuple[str, ...]:
        """The values of `choose` that lead to this end, where a single run would be offered the same options."""
        if machine is not self.exact:
            return ()
        taken, event = [], end.run.history
        while event is not None:
            taken += [event.choice] if event.decided else []
            event = event.earlier
        made, point = [], machine.start(self.start)
        while isinstance(point, Decision):
            options, choice = self._options(point), taken.pop()
            if choice not in options:
                return ()
            made += [str(options.index(choice) + 1)] * (len(options) > 1)
            point = machine.take(point, choice)
        return tuple(made)

    def _resolution(self, end: End, choices: tuple[str, ...]) -> Resolution:
        assert end.status != "refused"
        return Resolution(
            self.narrator.tell(end), self.game.write_state(end.run.state.store), end.status, choices
        )
