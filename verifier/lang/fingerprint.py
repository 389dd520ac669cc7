"""Fingerprints: equal for code that differs only in its variables' names and in what traces would say."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import fields

from .program import Block, Note, Option, Procedure, Statement, Step
from .terms import Because, Const, Field, Op, Term, Var

_WORDING = {"type", "prompt", "label", "reason", "rule", "scoped", "card"}


def fingerprint(code: object, names: dict[str, Var] | None = None) -> Hashable:
    """`names` collects the variables in order of appearance, so that two equal fingerprints can be paired."""
    seen = {} if names is None else names
    numbers = {name: number for number, name in enumerate(seen)}

    def visit(part: object) -> Hashable:
        match part:
            case Var(name=name):
                seen.setdefault(name, part)
                return part.type.kind, part.type.of, numbers.setdefault(name, len(numbers))
            case Const(value=value):
                return part.type.kind, tuple(sorted(value)) if isinstance(value, frozenset) else value
            case Op(name=name, args=args):
                return name, *map(visit, args)
            case Because(term=term):
                return visit(term)
            case Field(name=name):
                return name
            case Block():
                return tuple(map(visit, _meaningful(part)))
            case tuple():
                return tuple(map(visit, part))
            case Term() | Statement() | Option() | Procedure():
                # The label of a snapshot is a name, not wording.
                skipped = _WORDING - {"label"} if type(part).__name__ in ("At", "Snapshot") else _WORDING
                kept = (getattr(part, item.name) for item in fields(part) if item.name not in skipped)
                return type(part).__name__, *map(visit, kept)
        assert isinstance(part, Hashable)
        return part

    return visit(code)


def _meaningful(block: Block) -> list[Statement]:
    flat: list[Statement] = []
    for statement in block.statements:
        if isinstance(statement, Step):
            flat += _meaningful(statement.body)
        elif not isinstance(statement, Note):
            flat.append(statement)
    return flat
