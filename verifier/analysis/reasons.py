"""A proof's reason in the card's words: the effects and the facts that it cannot do without."""

from __future__ import annotations

from dataclasses import replace

from ..lang import program as forms
from ..lang.program import Program
from ..lang.terms import Term, all_of, conjuncts, is_about_the_start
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
        tried = spare | {effect.id}
        if (
            refute(problem, contracts.promise, frozenset(s for s in effects if s.id in tried))
            is Outcome.UNSAT
        ):
            spare = tried
    # Only an assumption about the start can be read off a part of the program.
    known = all_of(*(part for part in conjuncts(given) if is_about_the_start(part)))
    told = (
        certain_notes(replace(problem, program=_up_to(whole, effects), goal=known), lambda _: None)
        if known.reads
        else []
    )
    lines = []
    for effect in effects:
        if effect.id not in spare:
            certain = [(text, rule) for step, text, rule in told if step == effect.id]
            links = [_NEEDS[kind].format(other) for kind, other in effect.links if kind in _NEEDS]
            detail, rule = certain[0] if certain else ("; ".join(links), effect.rule)
            lines.append(Reason(effect.text, detail, rule, int(effect.id) if effect.id.isdecimal() else None))
    facts = lemmas_needed(problem, contracts.promise) if problem.lemmas else []
    return (*lines, *(Reason(f"In every legal state, {fact.text}.", rule=fact.rule) for fact in facts))


def _up_to(whole: Program, effects: list[forms.Step]) -> Program:
    """The unsliced program, which still has its notes, as far as the last of these effects."""
    wanted = {effect.id for effect in effects}
    statements = whole.body.statements
    holding = [
        index
        for index, statement in enumerate(statements)
        if any(
            isinstance(part, forms.Step) and part.id in wanted for part in forms.Block((statement,)).walk()
        )
    ]
    return Program(forms.Block(statements[: max(holding, default=0) + 1]), whole.tables)
