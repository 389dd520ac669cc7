"""Recovers the condition under which a flag is set, in terms of the state."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ...lang.program import Block, If, Let
from ...lang.terms import FALSE, TRUE, Const, Term, Var, any_of


def guard_of(block: Block, flag: Var) -> Term | None:
    """None where the block never sets it. A variable that the block picks, rather than computes, stays."""
    ways = list(_ways(block, flag, TRUE, {}))
    return any_of(*ways) if ways else None


def _ways(block: Block, flag: Var, guard: Term, known: dict[str, Term]) -> Iterator[Term]:
    for statement in block.statements:
        match statement:
            case Let(target=target, value=value) if target.name == flag.name and value is not FALSE:
                yield guard & _expanded(value, known)
            case Let(target=target, value=value) if not isinstance(value, Const):
                known[target.name] = _expanded(value, known)
            case If(condition=condition, then=then, otherwise=otherwise):
                test = _expanded(condition, known)
                yield from _ways(then, flag, guard & test, known)
                yield from _ways(otherwise, flag, guard & ~test, known)
            case _:
                for inner in statement.blocks:
                    yield from _ways(inner, flag, guard, known)


def _expanded(term: Term, known: Mapping[str, Term]) -> Term:
    if term.reads.isdisjoint(known):
        return term
    if isinstance(term, Var):
        return known[term.name]
    parts: dict[str, Term | tuple[Term, ...]] = {}
    for name, part in vars(term).items():
        if isinstance(part, Term):
            parts[name] = _expanded(part, known)
        elif name == "args":
            parts[name] = tuple(_expanded(argument, known) for argument in part)
    return replace(term, **parts)  # type: ignore[arg-type]
