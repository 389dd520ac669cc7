"""SWDestinyDB's `set/*.json`, as it is."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from verifier.game import Card, Source, Table, read_document, unmodelled_fields

from .figures import read_figures

_KEYS = {
    "type": "type_code",
    "color": "faction_code",
    "affiliation": "affiliation_code",
    "unique": "is_unique",
    **{key: key for key in ("cost", "health", "points", "subtypes", "sides", "subtitle")},
}
_IDENTITY = ("name", "code", "text", "set_code", "reprint_of", "subtype_code")
_COSMETIC = ("flavor", "has_errata", "illustrator", "position", "rarity_code", "ttscardid")
_ACCOUNTED_FOR = frozenset([*_KEYS.values(), *_IDENTITY, *_COSMETIC])


def community_cards(path: Path) -> list[Card] | None:
    if path.suffix.casefold() != ".json" or not path.is_file():
        return None
    data, source = read_document(path)
    if not isinstance(data, list) or not any(isinstance(row, Mapping) and "type_code" in row for row in data):
        return None
    return [_card(row, source.within((index,))) for index, row in enumerate(data)]


def _card(row: object, source: Source) -> Card:
    entry = Table(row, source)
    for key in ("name", "type_code"):
        if not entry.text(key).strip():
            entry.fail(key, "is missing")
    figures = {
        ours: entry.data[theirs] for ours, theirs in _KEYS.items() if entry.data.get(theirs) not in (None, "")
    }
    if "subtype_code" in entry:
        figures.setdefault("subtypes", entry.words("subtype_code"))
    return Card(
        "destiny",
        entry.text("name"),
        entry.text("text"),
        entry.text("code") or None,
        read_figures(Table(figures, source)),
        set=entry.text("set_code"),
        reprint_of=entry.text("reprint_of") or None,
        unmodelled=unmodelled_fields(entry, (key for key in entry.data if key not in _ACCOUNTED_FOR)),
        flavour=flavour if isinstance(flavour := entry.data.get("flavor"), str) else "",
        source=source,
    )
