"""The sheets of an xlsx workbook, as its editor sees them."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from ..errors import InputError, Place
from .documents import LARGEST_FILE, MOST_CARDS, read_bytes
from .grids import MOST_COLUMNS, Grid, Row, cell_name

_MOST_UNPACKED = 4 * LARGEST_FILE
_MOST_ROWS = MOST_CARDS + 100
"""With room for a title and a header."""
_REST_OF_A_FILLED_ROW = re.compile(rb"(?:</(?:\w+:)?v>(?<!v></v>)|</(?:\w+:)?is>).*?(?:row>|\Z)", re.DOTALL)
_TO_BE_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")
_NOT_CALCULATED = "is a formula that was never calculated; open the file in a spreadsheet program and save it"
_BECAME_A_DATE = "was turned into a date by the spreadsheet; format the column as text and type it again"


@dataclass(frozen=True, slots=True)
class _Cell:
    text: str = ""
    fault: str = ""
    struck: bool = False


_EMPTY = _Cell()


def worksheets(path: Path) -> list[Grid]:
    data = read_bytes(path)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        _hold_to_limits(archive, path)
        # openpyxl takes this flag for set wherever it is missing.
        parts = (name for name in archive.namelist() if name.endswith("workbook.xml"))
        provisional = any(_TO_BE_CALCULATED.search(archive.read(name)) for name in parts)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
            sheets = load_workbook(io.BytesIO(data), read_only=True, rich_text=True).worksheets
            return [_grid(sheet, path, provisional, named=len(sheets) > 1) for sheet in sheets]
    except (InputError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file.
        remedy = "Save it again as .xlsx, without a password, or as .csv."
        raise InputError("the file is not a readable xlsx workbook", Place(str(path)), remedy) from error


def _hold_to_limits(archive: zipfile.ZipFile, path: Path) -> None:
    """Rows are counted in the raw XML, which is many times quicker than parsing it."""
    place, remedy = Place(str(path)), "Split it into several files."
    if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
        raise InputError(f"the workbook unpacks to more than {_MOST_UNPACKED // 2**20} MiB", place, remedy)
    for name in archive.namelist():
        rows = _REST_OF_A_FILLED_ROW.finditer(archive.read(name)) if "worksheets/" in name else ()
        if any(number > _MOST_ROWS for number, _ in enumerate(rows, 1)):
            raise InputError(f"a sheet has more than {MOST_CARDS} rows", place, remedy)


class _Parser(WorkSheetParser):
    """openpyxl's streaming sheets give no merged cells, and a formula or its value but never both."""

    def parse_cell(self, element: Any) -> Any:
        return {**super().parse_cell(element), "formula": element.find(FORMULA_TAG) is not None}


def _grid(sheet: Any, path: Path, provisional: bool, named: bool) -> Grid:
    title, book = sheet.title if named else "", sheet.parent
    if sheet.sheet_state != "visible":
        return Grid(iter(()), sheet.title, hidden=True)
    rows: dict[int, dict[int, _Cell]] = {}
    with sheet._get_source() as source:
        formats = book.epoch, book._date_formats, book._timedelta_formats
        parser: Any = _Parser(source, sheet._shared_strings, True, *formats, rich_text=True)
        for line, found in parser.parse():
            filled = (one for one in found if one["value"] is not None or one["formula"])
            cells = {one["column"] - 1: _cell(sheet, one, provisional) for one in filled}
            if cells := {index: cell for index, cell in cells.items() if cell != _EMPTY}:
                rows[line] = cells
                if max(cells) >= MOST_COLUMNS:
                    cause = f"cell {cell_name(line, max(cells))} lies past the {MOST_COLUMNS} columns that are read"
                    raise InputError(cause, Place(str(path), line, sheet=title), "Empty it.")
    _spread(rows, parser.merged_cells.mergeCell if parser.merged_cells else ())
    hidden = {
        int(line) for line, about in parser.row_dimensions.items() if about.get("hidden") in ("1", "true")
    }
    return Grid(_rows(rows, hidden), title)


def _spread(rows: dict[int, dict[int, _Cell]], merged: Iterable[Any]) -> None:
    """A merged cell belongs to each of its rows. One that has nothing of its own is part of the row above."""
    lines = sorted(rows)
    for area in merged:
        first = area.min_col - 1
        shown = rows.get(area.min_row, {}).get(first)
        for line in lines[bisect_left(lines, area.min_row) : bisect_right(lines, area.max_row)]:
            own = {index: cell for index, cell in rows[line].items() if not first <= index < area.max_col}
            rows[line] = {**own, first: shown} if shown and (own or line == area.min_row) else own


def _rows(rows: dict[int, dict[int, _Cell]], hidden: set[int]) -> Iterator[Row]:
    width = 0
    for line, cells in sorted(rows.items()):
        width = max(width, max(cells, default=0) + 1)  # A workbook leaves out the empty cells that end a row.
        texts = tuple(cells.get(index, _EMPTY).text for index in range(width))
        faults = tuple((index, cell.fault) for index, cell in sorted(cells.items()) if cell.fault)
        if any(texts) or faults:
            yield Row(line, texts, faults, any(cell.struck for cell in cells.values()), line in hidden)


def _cell(sheet: Any, found: dict[str, Any], provisional: bool) -> _Cell:
    """In a `provisional` workbook, the program that wrote it put a 0 for each value that it did not work out."""
    is_formula = found.pop("formula")
    cell: Any = ReadOnlyCell(sheet, **found)
    value, struck = cell.value, bool(cell.font.strike)
    if isinstance(value, CellRichText):
        runs = [(str(run), bool(run.font.strike) if isinstance(run, TextBlock) else struck) for run in value]
        return _Cell(_unescaped(_without_struck(runs)), struck=any(gone for _, gone in runs))
    if struck:
        return _Cell(struck=True)
    if is_formula and ((value is None and cell.data_type != "str") or (provisional and not value)):
        return _Cell(fault=_NOT_CALCULATED)
    return _Cell(_shown(cell), _BECAME_A_DATE if isinstance(value, date | time | timedelta) else "")


def _without_struck(runs: Iterable[tuple[str, bool]]) -> str:
    """The spaces around struck words close up."""
    text, after_gap = "", False
    for words, gone in runs:
        if not gone:
            closes_up = after_gap and words.startswith((" ", "\n", ".", ",", ";", ":"))
            text = (text.rstrip(" ") if closes_up else text) + words
        after_gap = gone
    return text


def _shown(cell: Any) -> str:
    """As the spreadsheet shows it: 3.0 is "3", and a code keeps the zeros that its format gives it."""
    value = cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and re.fullmatch("0+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else _unescaped(str(value))


def _unescaped(text: str) -> str:
    return re.sub(r"\r\n?", "\n", unescape(text)).strip()
