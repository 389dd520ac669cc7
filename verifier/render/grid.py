"""Odds as a table: a column for each value of the last thing varied, and a row for each of the others."""

from __future__ import annotations

from dataclasses import dataclass

from ..results import Odds, OddsResult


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


def reasons_unknown(result: OddsResult) -> list[str]:
    return list(dict.fromkeys(f"Unknown: {odds.why_unknown}." for odds in result.odds if odds.why_unknown))
