"""The moves of a script that end in "?" and are skipped on every run."""

from __future__ import annotations

from contextlib import suppress

from ..game.base import Game, Request, Scenario
from ..game.scripts import is_optional, why_skipped
from ..graphs.slicing import slice_program
from ..lang.linking import link
from ..run.evaluate import evaluate
from ..run.explore import BudgetError, all_ends
from ..run.machine import Machine
from ..values import by_value


@by_value
class SkippedMove:
    number: int
    text: str
    reasons: tuple[str, ...]

    def __str__(self) -> str:
        return f'No run makes move {self.number}, "{self.text}": {", or ".join(self.reasons)}.'


def never_made(game: Game, request: Request, scenario: Scenario) -> list[SkippedMove]:
    """Only those of which that is certain."""
    reasons: dict[int, set[str]] = {n: set() for n, text in enumerate(request.moves, 1) if is_optional(text)}
    if not reasons or scenario.start is None:
        return []
    watched = frozenset(why_skipped(number).name for number in reasons)
    program, _ = slice_program(link(scenario.body, scenario.library), watched)
    with suppress(BudgetError):
        for end in all_ends(Machine(program, game.schema, watched=watched), scenario.start):
            if end.status not in ("done", "refused"):
                return []
            for number in list(reasons) if end.status == "done" else ():
                if reason := evaluate(why_skipped(number), end.run.state):
                    reasons[number].add(reason)
                else:
                    del reasons[number]
            if not reasons:
                break
        return [
            SkippedMove(n, request.moves[n - 1].strip(), tuple(sorted(why)))
            for n, why in reasons.items()
            if why
        ]
    return []
