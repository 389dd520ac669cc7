"""Cards from a spreadsheet: a header somewhere near the top, then a card a row."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from ..errors import InputError, Place
from .entries import CARD_KEYS, Document, read_cards
from .games import CardReader, GameLookup
from .grids import EVERY_CELL, Grid, Row, delimited, worksheets
from .problems import Problems, warn
from .records import Path as KeyPath
from .records import Source

_WORKBOOKS = (".xlsx", ".xlsm")
SHEET_SUFFIXES = (".csv", ".tsv", *_WORKBOOKS)

_REQUIRED = ("name", "type", "text")
_ROWS_SEARCHED = 50
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:\d+")
_NEXT_QUESTION = r"(?i)\n|,\s*(?=(?:can|always|never)\b)"
_NEXT_ALLOWANCE = r"\n|,\s*(?=\w+(?:-\w+)+\s*(?:[:=,]|$))"
_MAP_IT = 'Rename the header, or map it in verifier.toml: [columns] "Your header" = "{}".'


@dataclass(frozen=True)
class _Sheet:
    name: str
    header: Row
    rows: Sequence[Row]


def read_sheet(
    path: Path, games: GameLookup, game: str | None, columns: Mapping[str, str], *, required: bool
) -> Document | None:
    """None for a file that has nothing like a header of cards, unless it is `required`."""
    sheets = _sheets(path, columns, required)
    if not sheets:
        cause = "no row near the top has the headers name, type and text"
        if required:
            raise InputError(cause, Place(str(path)), _MAP_IT.format("name"))
        warn(f"{path} is not read: {cause}")
        return None

    def read(reader: CardReader) -> Document:
        problems, entries = Problems(), []
        for sheet in sheets:
            keys = _keys(sheet, columns, reader)
            for row in sheet.rows:
                with problems.gathering():
                    entries.append(_entry(sheet, row, keys, reader))
        with problems.gathering():
            cards = read_cards(entries, reader)
        problems.raise_any()
        return Document(path, reader.name, cards)

    place = Place(str(path))
    named = _game_column(sheets, place) or game
    document = read(games.find(named, place)) if named else games.only_fit(read, place)
    if not document.cards:
        warn(f"{path} has a header and no cards")
    return document


def _sheets(path: Path, columns: Mapping[str, str], required: bool) -> list[_Sheet]:
    """Two of the three headers show that cards were meant. One will do beside a likely text column, or if required."""
    is_workbook = path.suffix.lower() in _WORKBOOKS
    headers = [(grid, *_header(grid, columns)) for grid in (worksheets if is_workbook else delimited)(path)]
    best = sorted(headers, key=lambda found: -found[1])[:1]
    kept = [found for found in (headers if is_workbook else best) if found[1] >= 2]
    kept = kept or [found for found in best if found[1] and (required or _hints_at_text(found[2]))]
    for grid, likeness, header in headers if is_workbook and kept else ():
        if any(header.cells) and likeness < min(kept[0][1], 2):
            warn(f'the sheet "{grid.name}" of {path} is not read: it lacks the headers name, type and text')
    return [
        _sheet(f"{path}[{grid.name}]" if len(kept) > 1 else str(path), header, grid.rows)
        for grid, _, header in kept
    ]


def _hints_at_text(header: Row) -> bool:
    return any(re.search(r"(?i)\b(text|ability|effect|rules|wording)\b", cell) for cell in header.cells)


def _sheet(name: str, header: Row, rows: Iterable[Row]) -> _Sheet:
    """An empty row holds no card, and nor does the header where it is repeated."""
    return _Sheet(
        name, header, [row for row in rows if (any(row.cells) or row.faults) and row.cells != header.cells]
    )


def _header(grid: Grid, columns: Mapping[str, str]) -> tuple[int, Row]:
    """The row most like a header, and how many of the required columns it has. A full one ends the search."""
    best = (0, Row(0, ()))
    for row in islice(grid.rows, _ROWS_SEARCHED):
        keys = {_key(cell, columns, (*_REQUIRED, "types")).partition(".")[0] for cell in row.cells}
        likeness = len({key.removesuffix("s") for key in keys} & set(_REQUIRED))
        if likeness > best[0] or not any(best[1].cells):
            best = (likeness, row)
        if likeness == len(_REQUIRED):
            break
    return best


def _plain(header: str) -> str:
    return re.sub(r"[\s_-]+", "_", header.strip().casefold())


def _key(header: str, columns: Mapping[str, str], known: Sequence[str]) -> str:
    """The key that a header stands for, or "". A line of [columns] may be written either way round."""
    pairs = [*columns.items(), *((right, left) for left, right in columns.items())]
    for spelling in (*(key for other, key in pairs if _plain(other) == _plain(header)), header):
        head, dot, rest = spelling.partition(".")
        if _plain(head) in known:
            return _plain(head) + dot + rest.strip().casefold()
    return ""


def _keys(sheet: _Sheet, columns: Mapping[str, str], game: CardReader) -> list[str]:
    known = (*CARD_KEYS, *game.figure_keys, "type")
    keys = [_key(cell, columns, known) for cell in sheet.header.cells]
    if "types" in game.figure_keys:
        keys = ["types" if key == "type" else key for key in keys]
    place = Place(sheet.name, sheet.header.line)
    present = {key.partition(".")[0].removesuffix("s") for key in keys}
    if missing := [key for key in _REQUIRED if key not in present]:
        names = " or ".join(f'"{key}"' for key in missing)
        cause = f"there is no column {names} among: {', '.join(filter(None, sheet.header.cells))}"
        raise InputError(cause, place, _MAP_IT.format(missing[0]))
    for index, key in enumerate(keys):
        if key and key in keys[:index]:
            cause = f'columns {keys.index(key) + 1} and {index + 1} are both "{key}"'
            raise InputError(cause, place, "Rename or remove one of them.")
    return keys


def _game_column(sheets: Sequence[_Sheet], place: Place) -> str | None:
    named = {
        cell.casefold()
        for sheet in sheets
        for row in sheet.rows
        for header, cell in zip(sheet.header.cells, row.cells, strict=False)
        if cell and _plain(header) == "game"
    }
    if len(named) > 1:
        raise InputError(
            f"the game column names {' and '.join(sorted(named))}", place, "Keep a file to one game."
        )
    return next(iter(named), None)


def _entry(sheet: _Sheet, row: Row, keys: Sequence[str], game: CardReader) -> tuple[dict[str, Any], Source]:
    place = Place(sheet.name, row.line)
    for index, cause in row.faults:
        if index == EVERY_CELL or any(keys[index : index + 1]):
            raise InputError(f"{'the row' if index == EVERY_CELL else keys[index]} {cause}", place)
    last = max(index for index, header in enumerate(sheet.header.cells) if header)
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
                raise InputError(f"{key} holds the error {cell}", place, remedy)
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
    return data, Source(sheet.name, positions)


def _value(key: str, cell: str, game: CardReader) -> Any:
    if key in game.list_keys:
        return _pieces(cell, r"[,\n]")
    if key == "expect":  # A question may hold commas of its own, as in min(a, b).
        return _pieces(cell, _NEXT_QUESTION)
    if key == "allow":
        pairs = (re.split(r"\s*[:=]\s*|$", piece, maxsplit=1) for piece in _pieces(cell, _NEXT_ALLOWANCE))
        return {check: reason.strip('"') for check, reason in pairs}
    if key in ("code", "reprint_of"):
        return _code(cell, game)
    return _whole(cell)


def _whole(cell: str) -> str:
    """A number column may be formatted with decimals. "2.000" could be thousands, and stays as it is."""
    return re.sub(r"^(\d+)[.,]00?$", r"\1", cell)


def _pieces(cell: str, separator: str) -> list[str]:
    return [piece.strip() for piece in re.split(separator, cell) if piece.strip()]


def _code(cell: str, game: CardReader) -> str:
    """Undoes what a spreadsheet does to a code that looks like a number."""
    code = _whole(cell.removeprefix("=").strip("'\""))
    lost_a_zero = code.isdecimal() and len(code) == game.code_digits - 1
    return f"0{code}" if lost_a_zero else code
