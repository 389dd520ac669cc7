"""Compiles a question: its mode, its claim and its assumption."""

from __future__ import annotations

import re
from typing import Any, Literal

from ..errors import InputError, Place
from ..lang import builder
from ..lang.program import Block
from ..lang.terms import (
    END,
    TRUE,
    Term,
    lift,
)
from ..values import by_value
from .deeds import Watch
from .expressions import Expression
from .names import Subject
from .piles import Piles

Mode = Literal["can", "always", "never"]


@by_value
class Question:
    mode: Mode
    claim: Term
    given: Term
    epilogue: Block
    """To run after the step: it takes the END snapshot, and looks at shuffled cards that the question names."""
    watches: tuple[Watch, ...] = ()
    """To be added to the step, for `done`."""
    looks: tuple[tuple[str, Block], ...] = ()
    """To run at snapshots within the step, for the shuffled cards that it names there."""
    value: Term = TRUE
    """What the claim's words come to. Where that is a number, the claim is that it is not 0."""

    @property
    def goal(self) -> Term:
        """What a run that settles the question meets: an example for "can", else a counterexample."""
        return self.given & (~self.claim if self.mode == "always" else self.claim)


def compile_question(text: str, subject: Subject, place: Place | str = "the question") -> Question:
    text = plain_quotes(text).strip().removesuffix("?")
    head = re.match(r"(can|always|never)\b", text, re.IGNORECASE)
    if not head:
        raise InputError(f'"{text[:80]}" is not a question', place, "Begin it with can, always or never.")
    claim, given = split_given(text[head.end() :])
    mode: Any = head[1].lower()
    watches, piles = list[Watch](), Piles()
    with builder.record() as epilogue:
        builder.snapshot(END)
        said = Expression(claim, subject, place, watches, piles)
        value, assumed = said.term(said.tree), lift(True)
        claimed = said.condition(said.tree, value)
        if given is not None:
            said = Expression(given, subject, place, watches, piles)
            assumed = said.condition(said.tree)
    return Question(mode, claimed, assumed, epilogue.block, tuple(watches), tuple(piles.looks.items()), value)


def compile_value(text: str, subject: Subject) -> Term:
    """A number or a flag about the start state, such as `you.hand`."""
    compiler = Expression(text, subject, "the expression", [], Piles())
    return compiler.term(compiler.tree)


def split_given(text: str) -> tuple[str, str | None]:
    for match in re.finditer(r""""[^"]*"|'[^']*'|\b(given)\b""", text):
        if match[1]:
            return text[: match.start()], text[match.end() :]
    return text, None


def plain_quotes(text: str) -> str:
    """Undoes what word processors do to a question, but for an apostrophe inside a name."""
    text = re.sub('(?<=\\w)\u2019(?=[\\w ].*["\u201d])', "'", text)
    return text.translate(str.maketrans("\u201c\u201d\u2018\u2019\u2013\u2212\u00a0\n\r\t", "\"\"''--    "))
