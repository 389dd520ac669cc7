"""Adds flags to a program, so that a question can ask what became of each of its steps."""

from __future__ import annotations

from collections.abc import Iterator

from ...lang import program as forms
from ...lang.program import Block, Let, Statement, Step
from ...lang.terms import BOOL, INT, TRUE, Const, Field, Fold, Term, Var, any_of


def entered(step: Step) -> Var:
    """That a clause began. Steps made from the same words share their flags."""
    return Var(BOOL, f"entered {step.kind} {step.span}")


def acted(step: Step) -> Var:
    """That the step changed something, or ran something that could."""
    return Var(BOOL, f"acted {step.kind} {step.span}")


def worded_steps(block: Block) -> Iterator[Step]:
    """The effects and clauses that stand for words of the card."""
    return (statement for statement in block.walk() if isinstance(statement, Step) and is_worded(statement))


def marked(block: Block, wanted: frozenset[str], watching: tuple[Var, ...] = ()) -> Block:
    """The block, setting those of the flags whose names are wanted."""
    statements: list[Statement] = []
    for statement in block.statements:
        inner = watching
        if isinstance(statement, Step) and is_worded(statement):
            if entered(statement).name in wanted:
                statements.append(Let(entered(statement), TRUE))
            if acted(statement).name in wanted:
                inner += (acted(statement),)
        if watching and (change := _changes(statement)) is not None:
            statements += [Let(flag, flag | change) for flag in watching]
        if isinstance(statement, Step) and statement.kind == "verb" and not inner:
            statements.append(statement)
        else:
            statements.append(statement.map_blocks(lambda part, inner=inner: marked(part, wanted, inner)))  # type: ignore[misc]
    return block.holding(statements)


def until_settled(block: Block, names: frozenset[str]) -> Block:
    """The block up to the last statement that writes one of these variables. The rest only costs time."""
    writers = [index for index, one in enumerate(block.statements) if not names.isdisjoint(one.writes)]
    if not writers:
        return Block()
    *earlier, last = block.statements[: writers[-1] + 1]
    if not isinstance(last, forms.ForEach | forms.Repeat):
        last = last.map_blocks(lambda part: until_settled(part, names))
    return Block((*earlier, last))


def is_worded(step: Step) -> bool:
    return step.kind in ("effect", "clause") and step.span is not None


def _changes(statement: Statement) -> Term | None:
    """Whether the statement is about to change the state."""
    match statement:
        case forms.Assign(field=column, thing=thing, value=value):
            return (TRUE if thing is None else thing.present) & _differs(column, thing, value)
        case forms.Update(member=member, where=where, values=values):
            differs = any_of(*(_differs(column, member, value) for column, value in values))
            return Fold(BOOL, "any", member, where & differs, Const(INT, 0))
        case forms.New() | forms.Run() | forms.Unread():
            return TRUE
    return None


def _differs(column: Field, thing: Term | None, value: Term) -> Term:
    return TRUE if column.type.kind in ("tags", "set") else column(thing).ne(value)
