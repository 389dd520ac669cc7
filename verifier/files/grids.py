"""A spreadsheet file as rows of text, with the line of each."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from ..errors import InputError, Place
from .documents import LARGEST_FILE, read_bytes, read_text

EVERY_CELL = -1

_MOST_COLUMNS = 1_000
_MOST_ROWS = 2**20
"""As many as a worksheet can have."""
_MOST_UNPACKED = 4 * LARGEST_FILE


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    faults: tuple[tuple[int, str], ...] = ()
    """The cells that cannot be trusted, each with the cause. It matters only in a column that is read."""


@dataclass(frozen=True)
class Grid:
    name: str
    rows: Iterator[Row]


def delimited(path: Path) -> list[Grid]:
    """The file as each separator would split it. The caller keeps the one in which it finds a header."""
    text = read_text(path)
    return [Grid(str(path), _split(text, separator, str(path))) for separator in "\t;,|"]


def _split(text: str, separator: str, name: str) -> Iterator[Row]:
    """Bad quoting is noted rather than raised, as the separator may be the wrong one."""
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            faults = _open_quotation(lines[line - 1 : reader.line_num], separator)
            yield Row(line, tuple(cell.strip() for cell in cells), faults)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError("a cell never ends", Place(name, line), "Close its quotation mark.") from None


def _open_quotation(lines: list[str], separator: str) -> tuple[tuple[int, str], ...]:
    """A stray quotation mark would swallow the rows after it."""
    if len(lines) > 1 or lines[0].count('"') % 2:
        try:
            list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            return ((EVERY_CELL, "has a quotation mark that is never closed"),)
    return ()


def worksheets(path: Path) -> list[Grid]:
    from openpyxl import load_workbook

    data, place = read_bytes(path), Place(str(path))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _MOST_UNPACKED:
            raise InputError(f"the workbook unpacks to more than {_MOST_UNPACKED // 2**20} MiB", place)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
            values, formulas = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=only).worksheets
                for only in (True, False)
            )
            sheets = {
                sheet.title: list(_rows(sheet, twin)) for sheet, twin in zip(values, formulas, strict=True)
            }
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file.
        remedy = "Save it again as .xlsx, without a password, or as .csv."
        raise InputError("the file is not a readable xlsx workbook", place, remedy) from error
    return [Grid(title, iter(rows)) for title, rows in sheets.items()]


def _rows(values: Any, formulas: Any) -> Iterator[Row]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # Some programs record a wrong size, which would cut rows off.
    pairs = zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
    width = 0
    for line, (cells, written) in enumerate(islice(pairs, _MOST_ROWS), 1):
        cells = cells[:_MOST_COLUMNS]
        width = max(width, len(cells))  # A workbook leaves out the empty cells at the end of a row.
        faults = ((index, _fault(cell, written[index])) for index, cell in enumerate(cells))
        yield Row(
            line,
            (*map(_shown, cells), *[""] * (width - len(cells))),
            tuple(fault for fault in faults if fault[1]),
        )


def _fault(cell: Any, written: Any) -> str:
    if isinstance(cell.value, date | time | timedelta):
        return "was turned into a date by the spreadsheet; format the column as text and type it again"
    if cell.value is None and written and cell.data_type != "str":
        return "is a formula that was never calculated; open the file in a spreadsheet program and save it"
    return ""


def _shown(cell: Any) -> str:
    """As the spreadsheet shows it: 3.0 is "3", and a code keeps the zeros that its format gives it."""
    value = cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and re.fullmatch("0+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else re.sub(r"(?:_x000D_|\r)\n?", "\n", str(value)).strip()
