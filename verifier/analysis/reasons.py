"""A proof's reason in the card's words: the effects and the facts that it cannot do without."""

from __future__ import annotations

from dataclasses import replace

from ..lang import program as forms
from ..lang.program import Program
from ..lang.terms import Term
from ..results import Reason
from ..smt.contracts import Contracts
from ..smt.problem import Problem, certain_notes, lemmas_needed, refute
from ..smt.solver import Outcome

_MOST_EFFECTS_TRIED = 8
_NEEDS = {"then": "needs effect {} fully resolved", "otherwise": "runs only where effect {} did not"}


def reasons_for(problem: Problem, contracts: Contracts, whole: Program, given: Term) -> tuple[Reason, ...]:
    """An effect stays only if the proof fails once that effect may do anything to what it writes."""
    effects = [s for s in problem.program.body.walk() if isinstance(s, forms.Step) and s.kind == "effect"]
    spare: frozenset[str] = frozenset()
    for effect in effects if 1 < len(effects) <= _MOST_EFFECTS_TRIED else ():
        if refute(problem, contracts.promise, spare | {effect.id}) is Outcome.UNSAT:
            spare |= {effect.id}
    told = certain_notes(replace(problem, program=whole, goal=given), lambda _: None) if given.reads else []
    lines = []
    for effect in effects:
        if effect.id not in spare:
            certain = [(text, rule) for step, text, rule in told if step == effect.id]
            links = [_NEEDS[kind].format(other) for kind, other in effect.links if kind in _NEEDS]
            detail, rule = certain[0] if certain else ("; ".join(links), effect.rule)
            lines.append(Reason(effect.text, detail, rule, int(effect.id) if effect.id.isdecimal() else None))
    facts = lemmas_needed(problem, contracts.promise)
    return (*lines, *(Reason(f"In every legal state, {fact.text}.", rule=fact.rule) for fact in facts))
