"""Odds as a table: a column for each value of the last thing varied, and a row for each of the others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..results import Odds, OddsResult
from ..values import by_value
from .phrases import chance, percentage, resting_on, sentence


@by_value
class Grid:
    columns: list[str]
    rows: dict[str, list[Odds]]
    """A lone row has an empty name, and so has a lone column."""


def grid(result: OddsResult) -> Grid:
    """With one thing varied it runs downwards, which suits a narrow page."""
    columns: dict[str, None] = {}
    rows: dict[str, list[Odds]] = {}
    for odds in result.odds:
        names = [f"{name} = {value}" for name, value in odds.vary.items()]
        columns[names.pop() if len(names) > 1 else ""] = None
        rows.setdefault(", ".join(names), []).append(odds)
    return Grid(list(columns), rows)


def title(result: OddsResult) -> str:
    """Words to stand before the expression."""
    what = "The distribution of" if any(odds.distribution for odds in result.odds) else "The chance that"
    return f"On unverified facts, {what.lower()}" if any(odds.unverified for odds in result.odds) else what


def distributions(result: OddsResult) -> dict[str, Odds]:
    """The cells that have one, by name. A lone cell has an empty name."""
    return {_named([odds]): odds for odds in result.odds if odds.distribution}


def remarks(result: OddsResult) -> list[str]:
    """Whole sentences on the cells that have a range or no odds, or count only some runs. Each is said once."""
    cells: dict[str, list[Odds]] = {}
    for odds in result.odds:
        for remark in _remarks(odds):
            cells.setdefault(remark, []).append(odds)
    return [
        remark if len(some) == len(result.odds) else f"At {_named(some)}: {remark}"
        for remark, some in cells.items()
    ]


def _remarks(odds: Odds) -> Iterator[str]:
    if odds.why_unknown:
        yield f"Unknown: {odds.why_unknown}."
    if odds.refused:
        yield sentence(f"Refused: {odds.refused}")
    yield from resting_on(odds.unverified)
    if any(one.min != one.max for one in odds.distribution) or odds.min != odds.max:
        causes = ["the players' choices"] * odds.by_choice
        if odds.table_facts:
            causes.append(f"what the state does not say of the table: {'; '.join(odds.table_facts)}")
        yield f"A range runs from the least to the greatest chance over {', and over '.join(causes)}."
    if odds.condition:
        own = Odds({}, odds.condition_min, odds.condition_max)
        likelihood = f"The chance of that is {chance(own)} ({percentage(own)})."
        yield f"It counts only the runs in which {odds.condition}. {likelihood}"
    yield from odds.notes


def _named(cells: Sequence[Odds]) -> str:
    return "; ".join(", ".join(f"{name} = {value}" for name, value in odds.vary.items()) for odds in cells)
