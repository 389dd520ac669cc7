"""A spreadsheet as rows of text, with the line of each; and the reading of those that are saved as text."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..values import by_value
from .documents import LARGEST_FILE, read_text

EVERY_CELL = -1
MOST_COLUMNS = 1_000


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: tuple[str, ...]
    faults: tuple[tuple[int, str], ...] = ()
    """The cells that cannot be trusted, each with the cause. It matters only in a column that is read."""
    struck: bool = False
    """Whether it had words that are struck through."""
    hidden: bool = False


@by_value
class Grid:
    rows: Iterator[Row]
    """Empty ones are left out."""
    sheet: str = ""
    """Its title, in a workbook that has several."""
    hidden: bool = False


def cell_name(line: int, index: int) -> str:
    """As a spreadsheet calls it, such as D2."""
    letters, rest = "", index + 1
    while rest:
        rest, last = divmod(rest - 1, 26)
        letters = chr(ord("A") + last) + letters
    return f"{letters}{line}"


@contextmanager
def delimited(path: Path) -> Iterator[list[Grid]]:
    """The file as each separator would split it. The caller keeps the one in which it finds a header."""
    text = read_text(path)
    usual_limit = csv.field_size_limit(LARGEST_FILE)
    try:
        yield [Grid(_split(text, separator)) for separator in "\t;,|"]
    finally:
        csv.field_size_limit(usual_limit)


def _split(text: str, separator: str) -> Iterator[Row]:
    """Bad quoting is noted rather than raised, as the separator may be the wrong one."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        # Empty lines go with the line before them, which spares a pass of the reader for each.
        for found in re.finditer(r"[^\n]+\n*|\n+", text):
            taken.append(found[0])
            yield found[0]

    line = 1
    for written in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
        cells, faults = tuple(map(str.strip, written)), _open_quotation(taken, separator)
        if any(cells) or faults:
            yield Row(line, cells, faults)
        line += sum(piece.count("\n") for piece in taken)
        taken.clear()


def _open_quotation(lines: list[str], separator: str) -> tuple[tuple[int, str], ...]:
    """A stray quotation mark would swallow the rows after it."""
    if len(lines) > 1 or lines[0].count('"') % 2:
        try:
            list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            return ((EVERY_CELL, "has a quotation mark that is never closed"),)
    return ()
