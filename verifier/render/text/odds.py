"""One probability, or a table of them."""

from __future__ import annotations

from collections.abc import Sequence

from ...results import Odds, OddsResult
from ..phrases import chance, percentage, sentence
from .page import Page


def write(page: Page, result: OddsResult) -> None:
    first = result.odds[0]
    if first.vary:
        page.say(("The chance that  ", "strong"), (result.expression, "code"), hang=2)
        page.gap()
        _write_table(page, result.odds)
    elif first.min is None:
        page.say(("Unknown.", "doubt"))
    else:
        page.say(
            (f"{chance(first)} ({percentage(first)})", "strong"),
            " that  ",
            (result.expression, "code"),
            hang=2,
        )
    page.gap()
    if any(odds.min != odds.max for odds in result.odds):
        page.say("A range runs from the least to the greatest chance over the players' choices.")
    for reason in dict.fromkeys(odds.why_unknown for odds in result.odds if odds.why_unknown):
        page.say(sentence(reason))
    page.basics(result.basics)


def _write_table(page: Page, table: Sequence[Odds]) -> None:
    """Two variables make a grid of percentages where it fits. The exact fractions follow in any case."""
    names = list(table[0].vary)
    if len(names) == 2:
        rows, columns = (list(dict.fromkeys(odds.vary[name] for odds in table)) for name in names)
        cells = {tuple(odds.vary.values()): percentage(odds) or "unknown" for odds in table}
        corner = " \\ ".join(names)
        if len(corner) + len(columns) * (max(map(len, cells.values())) + 3) <= page.room:
            grid = ([str(row), *(cells[row, column] for column in columns)] for row in rows)
            page.table([corner, *map(str, columns)], grid)
            page.gap()
    listing = ([*map(str, odds.vary.values()), percentage(odds), chance(odds)] for odds in table)
    page.table([*names, "chance", "exactly"], listing)
