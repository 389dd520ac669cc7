"""Holds cards to their expectations, and rulings to today's wordings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..analysis.decisions.rulings import Standing, cards_of_ruling, standing
from ..batch import Options, Setup, run
from ..batch.checking import Expect, ExpectWhatFits
from ..errors import InputError
from ..files.formats import NotLegalError
from ..files.records import Card, Ruling
from ..results import Expectation
from ..values import by_value
from .places import placed

if TYPE_CHECKING:
    from .earlier import Earlier

_ADRIFT = "It needs review, as its numbers may now stand for other words."


@by_value
class Case:
    setup: Setup
    entry: Card | Ruling
    standing: Standing | None = None
    """None for a card."""


def case_of(setup: Setup, entry: Card | Ruling, earlier: Earlier | None = None) -> Case:
    if isinstance(entry, Card):
        return Case(setup, entry)
    ruling = earlier.completed(setup, entry) if earlier else entry
    return Case(setup, ruling, standing(setup.game, ruling, setup.context))


def hear(cases: Sequence[Case], options: Options, lenient: bool = False) -> list[list[Expectation]]:
    """A question that does not fit its card is bad input, unless the card has changed under it, or `lenient`."""
    found: dict[int, list[Expectation]] = {}
    excused = [lenient or bool(case.standing and case.standing.changes) for case in cases]
    for task, wanted in ((Expect(), False), (ExpectWhatFits(), True)):
        chosen = [case for case, one in zip(cases, excused, strict=True) if one == wanted]
        items = [(case.setup, case.standing.ruling if case.standing else case.entry) for case in chosen]
        for case, results in zip(chosen, run(task, items, options), strict=True):
            if case.standing and case.standing.adrift:
                results = tuple(map(_in_doubt, results))
            found[id(case)] = list(map(placed, results, Expect.places(case.entry)))
    return [found[id(case)] for case in cases]


def _in_doubt(expectation: Expectation) -> Expectation:
    if expectation.status != "held":
        return expectation
    return replace(expectation, status="unknown", basis=None, bounds={}, witness=None, detail=_ADRIFT)


def why_left_out(setup: Setup, entry: Card | Ruling) -> str:
    """Empty unless it is a ruling on cards that the format does not allow."""
    try:
        if setup.context.pool.format and isinstance(entry, Ruling):
            cards_of_ruling(setup.game, entry, setup.context)
    except InputError as error:
        if isinstance(error, NotLegalError):
            return f'The ruling "{entry.name}" is left out: {error.cause}'
    return ""
