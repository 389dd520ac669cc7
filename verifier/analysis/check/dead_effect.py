"""An effect, or a branch of one, that can never happen.

From no legal state does any run get to these words, or else they can neither resolve nor change anything
when it does. Usually an earlier effect of the same card takes away what they need. It is an error where that
is proved, and a warning where it holds only within bounds.

    Lose all of your resources. Spend 1 resource to draw a card.

Put the effects in another order, or drop the one that cannot happen.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...lang.linking import Library
from ...lang.program import EVERYTHING, Block, Procedure, Run, Span, Statement, Step, Unread
from ...lang.terms import Const
from ...question.names import effect_flag
from ...results import Level
from .base import Flaw
from .marks import acted, entered, worded_steps

if TYPE_CHECKING:
    from .inspection import Inspection
    from .probe import Probe

LEVEL: Level = "error"


def find(card: Inspection) -> Iterator[Flaw]:
    for probe in card.probes:
        dead: list[Span] = []
        for step in _steps_before_unknowns(probe.ability.body, probe.scenario.library):
            assert step.span is not None
            if not any(start <= step.span[0] and step.span[1] <= end for start, end in dead):
                flaw = _dead(card, probe, step, step.span)
                if flaw:
                    dead.append(step.span)
                    yield flaw


def _dead(card: Inspection, probe: Probe, step: Step, span: Span) -> Flaw | None:
    if step.kind == "clause":
        verdict, fault = probe.can(entered(step)), "can never happen"
    else:
        fires, resolves = (effect_flag(name, int(step.id)) for name in ("fires", "resolves"))
        happens = fires & (resolves | acted(step))
        # To resolve is the usual way, and far the cheaper to search for.
        if probe.sampled(happens) or probe.can(fires & resolves).basis == "witness":
            return None
        verdict = probe.can(happens)
        if verdict.basis == "witness":
            return None
        fault = "can never do anything" if probe.can(fires).basis == "witness" else "can never happen"
    card.undecided |= verdict.basis is None and not verdict.unread
    if verdict.basis not in ("proof", "bounded"):
        return None
    return Flaw(f'"{card.words(span)}" {fault}.', span, verdict.basis, verdict.bounds)


def _steps_before_unknowns(body: Block, library: Library) -> Iterator[Step]:
    """Unread words may bring about anything, and so may another card that this one plays."""
    worded = set(worded_steps(body))
    for statement in body.walk():
        if isinstance(statement, Unread) or _plays_a_card(statement, library, set()):
            return
        if isinstance(statement, Step) and statement in worded and EVERYTHING not in statement.writes:
            yield statement


def _plays_a_card(statement: Statement, library: Library, seen: set[Procedure]) -> bool:
    """Whether it may run text that is not in force here, since a card's text is run by a key from the state."""
    if not isinstance(statement, Run):
        return False
    key = statement.key
    procedure = library.tables.get(statement.table, {}).get(key.value) if isinstance(key, Const) else None
    if procedure is None or procedure in seen:
        return procedure is None
    seen.add(procedure)
    return any(_plays_a_card(inner, library, seen) for inner in procedure.body.walk())
