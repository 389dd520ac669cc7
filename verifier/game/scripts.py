"""Scripts of moves."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..lang import builder
from ..lang.program import Block, If, Note, Require, Statement
from ..lang.schema import Schema
from ..lang.terms import INT, START, TEXT, Const, Var, lift
from ..question.names import MOVE
from .base import Move, Request

MOVE_KIND = Var(TEXT, MOVE)
MOVE_NUMBER = Var(INT, "move number")


def script(schema: Schema, request: Request, parse: Callable[[str], Move]) -> Block:
    """The request's moves as one step. `parse` gets each without its "?", and raises `InputError`."""
    with builder.record() as recording:
        for number, text in enumerate(request.moves, 1):
            if number == (len(request.moves) if request.last_move_only else 1):
                begin_step(schema, first=number == 1)
            move = parse(text.strip().removesuffix("?").strip())
            builder.become(MOVE_NUMBER, number)
            builder.become(MOVE_KIND, move.kind)
            with builder.step("move", text.strip(), name=f"move {number}"):
                builder.include(_skippable(move.body.statements) if text.strip().endswith("?") else move.body)
    return recording.block


def begin_step(schema: Schema, first: bool) -> None:
    """Takes the START snapshot, having forgotten what any earlier moves did."""
    for column in () if first else schema.fields.values():
        default = Const(column.type, column.default)
        if column.scope == "step" and not column.sort:
            builder.assign(column, None, default)
        elif column.scope == "step":
            builder.update(schema.sorts[column.sort].all, lambda _, c=column, d=default: {c: d})  # type: ignore[misc]
    builder.snapshot(START)


def _skippable(statements: Sequence[Statement]) -> Block:
    for index, statement in enumerate(statements):
        if isinstance(statement, Require):
            skipped = Note("skipped: {}", (lift(statement.reason),), statement.rule, "reason")
            guarded = If(statement.condition, _skippable(statements[index + 1 :]), Block((skipped,)))
            return Block((*statements[:index], guarded))
    return Block(tuple(statements))
