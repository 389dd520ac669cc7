"""An example as its reader sees it: the table, then each run with its steps and what came of them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..results import TraceLine, Witness
from ..values import by_value
from .book import Book
from .examples import Example, numbered, witness_examples
from .shifts import Shift, shifts
from .tables import Seat, Tables

_FIELD = re.compile(r"(?<![\w.])(you|opponent|this)\.(\w+)")


@by_value
class Result:
    """Where runs end differently, their results are only those differences."""

    shift: Shift
    """In this run or another."""
    after: str
    differs: bool

    def said(self, arrow: str) -> str:
        if self.after == self.shift.before:
            return f"still {self.after}"
        return self.after if isinstance(self.shift.old, bool) else f"{self.shift.before} {arrow} {self.after}"


@by_value
class Outcome:
    title: str
    steps: tuple[TraceLine, ...]
    results: list[Result] | None
    """None for a run that has no end."""


@by_value
class Case:
    example: Example
    seats: list[Seat]
    outcomes: list[Outcome]

    @property
    def rest(self) -> str:
        return "Otherwise the table is bare." if self.seats else "The table is bare."

    @property
    def rules(self) -> list[str]:
        return [line.rule for outcome in self.outcomes for line in outcome.steps if line.rule]


def case(tables: Tables, example: Example, formulas: Iterable[str | None] = ()) -> Case:
    """The picture also has what the `formulas` speak of, so that an empty hand is seen where it is the point."""
    moved = [{one.spot: one for one in shifts(tables, example.start, run.end)} for run in example.runs]
    every = {spot: one for own in moved for spot, one in own.items()}
    ends = {
        spot: [own[spot].after if spot in own else one.before for own in moved] for spot, one in every.items()
    }
    differing = [spot for spot in every if len(set(ends[spot])) > 1]
    outcomes = [
        Outcome(
            run.title,
            run.steps,
            [Result(every[spot], ends[spot][index], bool(differing)) for spot in differing or every],
        )
        for index, run in enumerate(example.runs)
    ]
    noted = [found for formula in formulas for found in _FIELD.findall(formula or "")]
    # A plain thing that every table has is worth showing once something happens to it.
    noted += [found for owner, _ in every for found in _FIELD.findall(owner)]
    return Case(example, tables.picture(example.start, noted), outcomes)


def of_witness(
    witness: Witness | None, book: Book, card: str | None, formula: str | None = None
) -> list[Case]:
    tables = Tables(book, card or "")
    return [case(tables, example, [formula]) for example in witness_examples(witness, book.defaults)]


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def step_words(line: TraceLine, book: Book) -> str:
    """A line of a run, without its rule."""
    if line.kind == "move":
        return book.view.move(line.text.removesuffix("?"))
    return numbered(line)
