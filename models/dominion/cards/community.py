"""Reads the `card_db_src` folder of dominiontabs: figures in one file, English text in another."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from verifier.game import Card, InputError, Place, Source, Table, name_key, read_document, unmodelled_fields

from .figures import cost_figure, read_types

FIGURES, TEXTS = "cards_db.json", Path("en_us", "cards_en_us.json")
_OLDER_WORDING = re.compile(r"(<n>|<br>)\[[^\[\]]*\]$")
_ACCOUNTED_FOR = ("card_tag", "cardset_tags", "types", "cost", "potcost", "debtcost", "image", "group_top")
_NO_TEXT = "(The data has no English text for this card.)"


def read_folder(path: Path) -> list[Card] | None:
    """`path` is the folder, or either of its two files."""
    folder = path.parent if path.name == FIGURES else path.parent.parent if path.name == TEXTS.name else path
    if not (folder / FIGURES).is_file():
        return None
    if not (folder / TEXTS).is_file():
        raise InputError(
            "the cards' text is missing", Place(str(folder / TEXTS)), f"Keep it beside {FIGURES}."
        )
    rows, rows_source = read_document(folder / FIGURES)
    texts = Table(*read_document(folder / TEXTS))
    if not isinstance(rows, list):
        raise InputError("the file must hold a list of cards", rows_source.place())
    spellings = {name_key(key): key for key in texts.data}
    return [_card(Table(row, rows_source, path=(index,)), texts, spellings) for index, row in enumerate(rows)]


def _card(row: Table, texts: Table, spellings: Mapping[str, str]) -> Card:
    key = row.text("card_tag")
    if not key:
        row.fail("card_tag", "is missing")
    key = key if key in texts else spellings.get(name_key(key), key)
    words = texts.table(key)
    name, sets = words.text("name", key), row.words("cardset_tags")
    source: Source = (
        texts.source.within((key, "description")) if key in texts else row.source.within(row.path)
    )
    return Card(
        "dominion",
        name,
        _OLDER_WORDING.sub("", words.text("description", _NO_TEXT)),
        code=None if key == name else key,
        figures={"types": read_types(row), **_cost(row)},
        set=sets[0] if sets else "",
        unmodelled=unmodelled_fields(row, (key for key in row.data if key not in _ACCOUNTED_FOR)),
        source=source,
    )


def _cost(row: Table) -> dict[str, Any]:
    """A card with no cost in the data has an unknown one, not a cost of 0."""
    written = str(row.data.get("cost") or "")
    match = re.fullmatch(r"(\d{0,9})([+*]?)", written)
    if not match:
        row.fail("cost", f'cannot be "{written[:40]}"', 'Write it like "5", "3+" or "8*".')
    potions, debt = (row.number(key) if row.data.get(key) else 0 for key in ("potcost", "debtcost"))
    if not (match[1] or potions or debt):
        return {}
    return {"cost": cost_figure(int(match[1] or 0), potions, debt, match[2] == "+")}
