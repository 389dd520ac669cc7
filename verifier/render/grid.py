"""Odds as a table: a column for each value of the last thing varied, and a row for each of the others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..results import Odds, OddsResult
from .phrases import chance, percentage, sentence


@dataclass(frozen=True)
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


def remarks(result: OddsResult) -> list[str]:
    """Whole sentences on the cells that have no odds, count only some runs, or skip a move. Each is said once."""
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
    if odds.condition:
        own = Odds({}, odds.condition_min, odds.condition_max)
        likelihood = f"The chance of that is {chance(own)} ({percentage(own)})."
        yield f"It counts only the runs in which {odds.condition}. {likelihood}"
    yield from odds.notes


def _named(cells: Sequence[Odds]) -> str:
    return "; ".join(", ".join(f"{name} = {value}" for name, value in odds.vary.items()) for odds in cells)
