"""One row of a spreadsheet, as the entry of a card."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ..errors import InputError, Place
from .games import CardReader
from .grids import EVERY_CELL, Row, cell_name
from .records import Path as KeyPath
from .records import Source

_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:\d+")
_NEXT_QUESTION = r"(?i)\n|,\s*(?=(?:can|always|never)\b)"
_NEXT_ALLOWANCE = r"\n|,\s*(?=\w+(?:-\w+)+\s*(?:[:=,]|$))"


def holds_a_card(row: Row, keys: Sequence[str]) -> bool:
    """A row that is struck through does not, whatever remark stands beside it."""
    filled = any(cell for key, cell in zip(keys, row.cells, strict=False) if key)
    return filled or bool(_faults(row, keys)) or (any(row.cells) and not row.struck)


def read_row(
    row: Row, header: Row, keys: Sequence[str], game: CardReader, sheet: Place
) -> tuple[dict[str, Any], Source]:
    place = Place(sheet.file, row.line, sheet=sheet.sheet)

    def spoilt(index: int, cause: str, remedy: str = "") -> InputError:
        said = f"cell {cell_name(row.line, index)}: {keys[index]} {cause}"
        return InputError(said, replace(place, column=index + 1), remedy)

    for index, cause in _faults(row, keys):
        raise InputError(f"the row {cause}", place) if index == EVERY_CELL else spoilt(index, cause)
    last = max(index for index, title in enumerate(header.cells) if title)
    if any(row.cells[last + 1 :]) and keys[last]:
        remedy = "Put quotation marks around a cell that holds the separator, or give the column a header."
        raise InputError("the row has more cells than the header", place, remedy)
    if "text" in keys[len(row.cells) :]:
        raise InputError(
            "the row ends before its text", place, "Put a separator after each cell but the last."
        )
    data: dict[str, Any] = {}
    positions: dict[KeyPath, tuple[int, int]] = {(): (row.line, 1)}
    for column, (key, cell) in enumerate(zip(keys, row.cells, strict=False), 1):
        if key and cell:
            if _SPREADSHEET_ERROR.fullmatch(cell):
                remedy = "Text that starts with + or = needs an apostrophe before it."
                raise spoilt(column - 1, f"holds the error {cell}", remedy)
            head, _, part = key.partition(".")
            if head in data and not (part and isinstance(data[head], dict)):
                raise InputError(f"{head} is given both whole and in parts", place, "Empty one of the cells.")
            data[head] = {**data.get(head, {}), part: cell} if part else _value(key, cell, game)
            positions.setdefault((head,), (row.line, column))
    for key in ("name", "type"):
        if not data.keys() & {key, f"{key}s"}:
            raise InputError(
                f"the row has no {key}", place, "Fill it in, or remove the row if it is no card."
            )
    return data, Source(sheet.file, positions, sheet.sheet)


def _faults(row: Row, keys: Sequence[str]) -> list[tuple[int, str]]:
    return [
        (index, cause) for index, cause in row.faults if index == EVERY_CELL or any(keys[index : index + 1])
    ]


def _value(key: str, cell: str, game: CardReader) -> Any:
    if key in game.list_keys:
        return _pieces(cell, r"[,;\n]| [-\u2013\u2014/] ")
    if key == "expect":  # A question may hold commas of its own, as in min(a, b).
        return _pieces(cell, _NEXT_QUESTION)
    if key == "allow":
        pairs = (re.split(r"\s*[:=]\s*|$", piece, maxsplit=1) for piece in _pieces(cell, _NEXT_ALLOWANCE))
        return {check: reason.strip('"') for check, reason in pairs}
    if key in ("code", "reprint_of"):
        return _code(cell, game)
    return _whole(cell)


def _whole(cell: str) -> str:
    """A number column may be formatted with decimals or an exponent. "2.000" could be thousands, and stays as it is."""
    if re.fullmatch(r"\d([.,]\d+)?E\+0\d", cell) and (number := Decimal(cell.replace(",", "."))) == int(
        number
    ):
        return str(int(number))
    return re.sub(r"^(\d+)[.,]00?$", r"\1", cell)


def _pieces(cell: str, separator: str) -> list[str]:
    return [piece.strip() for piece in re.split(separator, cell) if piece.strip()]


def _code(cell: str, game: CardReader) -> str:
    """Undoes what a spreadsheet does to a code that looks like a number."""
    code = _whole(cell.removeprefix("=").strip("'\""))
    lost_a_zero = code.isdecimal() and len(code) == game.code_digits - 1
    return f"0{code}" if lost_a_zero else code
