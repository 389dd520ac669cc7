"""One probability, or a table of them."""

from __future__ import annotations

from ...results import OddsResult
from ..grid import Grid, grid, remarks
from ..phrases import chance, percentage
from .page import Page


def write(page: Page, result: OddsResult) -> None:
    first = result.odds[0]
    if first.vary:
        page.say(("The chance that  ", "strong"), (result.expression, "code"), hang=2)
        page.gap()
        _write_grid(page, grid(result))
        listing = ([*map(str, odds.vary.values()), percentage(odds), chance(odds)] for odds in result.odds)
        page.table([*first.vary, "chance", "exactly"], listing)
    elif first.min is None:
        page.say((remarks(result)[0], "doubt"))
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
    for reason in remarks(result) if first.vary or first.min else ():
        page.say(reason, hang=2)
    page.basics(result.basics)


def _write_grid(page: Page, table: Grid) -> None:
    """Percentages at a glance, where they fit. The exact fractions follow in any case."""
    rows = [[name, *(percentage(odds) or chance(odds) for odds in row)] for name, row in table.rows.items()]
    header = ["", *table.columns]
    if (
        len(header) > 2
        and sum(max(map(len, cells)) + 3 for cells in zip(header, *rows, strict=True)) <= page.room
    ):
        page.table(header, rows)
        page.gap()
