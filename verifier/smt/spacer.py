"""Asks Spacer for an invariant over the players' and the game's own fields.

What it returns is only a guess at a lemma: the caller proves it by induction like any other.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import z3

from ..lang.program import Program
from ..lang.schema import Lemma, Schema
from ..lang.terms import Const, Term, all_of, any_of, fields_in, ite, lift
from .assumptions import assumed
from .budget import limits
from .encoder import Encoder, Promise
from .formulas import Formula
from .premises import MID_TURN
from .solver import Solver, own_options
from .translate import SymbolicState
from .unbounded import UnboundedWorld

_MOST_CELLS = 60

_OPERATORS: dict[str, Callable[..., Term]] = {
    "and": all_of,
    "or": any_of,
    "not": Term.__invert__,
    "=>": Term.implies,
    "=": Term.eq,
    "<=": Term.__le__,
    ">=": Term.__ge__,
    "<": Term.__lt__,
    ">": Term.__gt__,
    "if": ite,
    "+": lambda *terms: reduce(Term.__add__, terms),
    "*": lambda *terms: reduce(Term.__mul__, terms),
    "-": lambda first, *rest: reduce(Term.__sub__, rest, first) if rest else -first,
}


@own_options()
def guess_invariant(
    schema: Schema, any_move: Program, goal: Term, lemmas: Sequence[Lemma], promise: Promise
) -> Term | None:
    """A claim that holds in every position, that any move keeps, and from which no move meets the goal."""
    cells = _cells(schema, any_move.deep_reads(any_move.body.reads) | goal.reads)
    if not 0 < len(cells) <= _MOST_CELLS:
        return None
    context = z3.Context()
    sorts = [z3.BoolSort(context) if cell.type.kind == "bool" else z3.IntSort(context) for cell in cells]
    invariant = z3.Function("invariant", *sorts, z3.BoolSort(context))
    horn = z3.SolverFor("HORN", ctx=context)
    horn.set("rlimit", limits().work // 2)
    # Without global guidance it goes on learning one value at a time of a counter.
    horn.set("spacer.global", True)

    def clause(
        world: UnboundedWorld, body: list[Formula], before: list[Formula], after: list[Formula] | None
    ) -> None:
        terms = [world.f.and_(*body, *world.facts), *before, *(after or ())]
        text = Solver(world.f).without_functions(terms)
        condition, *values = (pair.arg(0) for pair in z3.parse_smt2_string(text, ctx=context))
        held = z3.And(condition, invariant(*values[: len(before)])) if before else condition
        rule = z3.Implies(
            held, z3.BoolVal(False, context) if after is None else invariant(*values[len(before) :])
        )
        unknowns = _constants(rule)
        horn.add(z3.ForAll(unknowns, rule) if unknowns else rule)

    given = UnboundedWorld(schema)
    clause(given, assumed(given, all_of(), lemmas), [], [SymbolicState(given).value(cell) for cell in cells])
    world = UnboundedWorld(schema, MID_TURN)
    encoder = Encoder(world, any_move, promise=promise)
    start = [encoder.state.value(cell) for cell in cells]
    encoder.run()
    step = [*assumed(world, all_of(), lemmas), *encoder.allowed]
    clause(world, step, start, [encoder.state.value(cell) for cell in cells])
    clause(world, [*step, encoder.goal(goal, unread=True)], start, None)
    if horn.check() != z3.sat:
        return None
    named = [z3.Const(f"cell{number}", sort) for number, sort in enumerate(sorts)]
    try:
        return _term(
            horn.model().eval(invariant(*named)), {str(n): c for n, c in zip(named, cells, strict=True)}
        )
    except (KeyError, z3.Z3Exception):
        return None


def _cells(schema: Schema, names: frozenset[str]) -> list[Term]:
    """A number or flag for each such field, and a flag for each value of a symbol."""
    cells: list[Term] = []
    for name, field in schema.fields.items():
        sort = schema.sorts.get(field.sort)
        if name in fields_in(names) and field.scope != "step" and not name.endswith(".exists"):
            for cell in [field(Const(sort.ref, n + 1)) for n in range(sort.fewest)] if sort else [field()]:
                cells += [cell] if field.type.kind in ("int", "bool") else map(cell.eq, field.type.values)
    return cells


def _constants(expression: Any) -> list[Any]:
    found, seen, waiting = [], set(), [expression]
    while waiting:
        if (part := waiting.pop()).get_id() not in seen:
            seen.add(part.get_id())
            waiting += part.children()
            if z3.is_const(part) and part.decl().kind() == z3.Z3_OP_UNINTERPRETED:
                found.append(part)
    return found


def _term(expression: Any, cells: dict[str, Term]) -> Term:
    if z3.is_int_value(expression):
        return lift(expression.as_long())
    if z3.is_true(expression) or z3.is_false(expression):
        return lift(z3.is_true(expression))
    name = expression.decl().name()
    return (
        cells[name]
        if name in cells
        else _OPERATORS[name](*(_term(part, cells) for part in expression.children()))
    )
