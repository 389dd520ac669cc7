"""Scripts of moves."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..errors import cited
from ..lang import builder
from ..lang.program import Block, If, Let, Note, Require, Statement
from ..lang.schema import Schema
from ..lang.terms import INT, START, TEXT, Const, Var, lift
from ..question.names import MOVE
from .base import Move, Request

MOVE_KIND = Var(TEXT, MOVE)
MOVE_NUMBER = Var(INT, "move number")


def is_optional(move: str) -> bool:
    return move.strip().endswith("?")


def why_skipped(number: int) -> Var:
    """It stays empty where that move is made."""
    return Var(TEXT, f"why move {number} is skipped")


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
                builder.include(_skippable(move.body.statements, number) if is_optional(text) else move.body)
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


def _skippable(statements: Sequence[Statement], number: int) -> Block:
    for index, statement in enumerate(statements):
        if isinstance(statement, Require):
            skipped = Note("skipped: {}", (lift(statement.reason),), statement.rule, "reason")
            why = Let(why_skipped(number), lift(cited(statement.reason, statement.rule)))
            guarded = If(
                statement.condition, _skippable(statements[index + 1 :], number), Block((skipped, why))
            )
            return Block((*statements[:index], guarded))
    return Block(tuple(statements))
