"""Scenarios made of any moves."""

from __future__ import annotations

from collections.abc import Sequence

from ...game.base import AnyMove, Game, Move, Scenario
from ...game.scripts import MOVE_KIND, begin_step
from ...lang import builder
from ...lang.terms import Const, Op, Term, all_of, any_of, lift


def steps(game: Game, part: AnyMove, last: Sequence[Move], length: int = 1) -> Scenario:
    """Any moves, and then one of `last` as the step."""
    with builder.record() as recording:
        for _ in range(length - 1):
            _one_of(game, part.moves)
        begin_step(game.schema, first=length == 1)
        _one_of(game, last)
    return Scenario(recording.block, part.names, premise=part.premise, library=part.library)


def for_kind(goal: Term, kind: str) -> Term:
    """The goal where the move is known, so that a move which cannot meet it costs nothing."""
    match goal:
        case Op(name="eq", args=(Const(value=value), other) | (other, Const(value=value))) if (
            other is MOVE_KIND
        ):
            return lift(value == kind)
        case Op(name="not", args=(inner,)):
            return ~for_kind(inner, kind)
        case Op(name="and" | "or" as name, args=args):
            return (all_of if name == "and" else any_of)(*(for_kind(arg, kind) for arg in args))
    return goal


def may_meet(goal: Term, kind: str) -> bool:
    known = for_kind(goal, kind)
    return not isinstance(known, Const) or bool(known.value)


def _one_of(game: Game, moves: Sequence[Move]) -> None:
    def make(move: Move) -> None:
        builder.become(MOVE_KIND, move.kind)
        builder.include(move.body)

    if len(moves) == 1:
        make(moves[0])
        return
    players = next(sort for sort in game.schema.sorts.values() if sort.members)
    with builder.branch(Const(players.ref, 1), "") as choice:
        for move in moves:
            with choice.option(move.kind):
                make(move)
