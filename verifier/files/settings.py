"""verifier.toml: a project's settings, and the keys of cards whose files cannot hold them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, cast

from ..results import Level
from .documents import read_document, usable_path
from .entries import OWNER_KEYS, edition, label, owner_notes, texts
from .records import Card, Source
from .tables import Table

SETTINGS_FILE = "verifier.toml"

_KEYS = (
    *(
        "game",
        "paths",
        "card_paths",
        "rules",
        "readings",
        "keywords",
        "subtypes",
        "titles",
        "columns",
        "cards",
    ),
    *("select", "ignore", "switches", "fail_on", "min_coverage", "baseline"),
)
_SPELLINGS = (*_KEYS, *(key.replace("_", "-") for key in _KEYS if "_" in key))


@dataclass(frozen=True)
class Settings:
    game: str | None = None
    paths: tuple[Path, ...] = ()
    """The project's own cards: what `check` and `coverage` judge where no path is named."""
    card_paths: tuple[Path, ...] = ()
    """The default of `--cards`."""
    rules: str | None = None
    readings: Mapping[str, str] = field(default_factory=dict)
    keywords: Mapping[str, str] = field(default_factory=dict)
    vocabulary: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)
    cards: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By `card_key` of a code or name: fields to set on that card."""
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    switches: tuple[str, ...] = ()
    """Further readings for `check` to try."""
    fail_on: Level | None = None
    min_coverage: float | None = None
    """A percentage."""
    baseline: Path | None = None
    source: Source = field(default=Source(SETTINGS_FILE), compare=False)

    def annotate(self, card: Card) -> Card:
        """Expectations and allowances add to the card's own. The other keys replace them."""
        if not self.cards:
            return card
        notes = self.cards.get(card_key(card.code or "")) or self.cards.get(card_key(card.name))
        if not notes:
            return card
        expect = tuple(dict.fromkeys((*card.expect, *notes.get("expect", ()))))
        return replace(card, **{**notes, "expect": expect, "allow": {**card.allow, **notes.get("allow", {})}})


def card_key(code_or_name: str) -> str:
    """Spreadsheets drop the leading zeros of a code."""
    return code_or_name.strip().casefold().lstrip("0")


def find_settings(near: Iterable[Path]) -> Path | None:
    """The first verifier.toml beside or above one of the paths, within its repository."""
    here = Path.cwd()
    for path in near:
        start = path.resolve()
        for folder in (start, *start.parents):
            if (found := folder / SETTINGS_FILE).is_file():
                return found.relative_to(here) if found.is_relative_to(here) else found
            if (folder / ".git").exists():
                break
    return None


def read_settings(path: Path) -> Settings:
    """Paths in it count from its own folder."""
    table = Table(*read_document(path), _SPELLINGS)

    def spelt(key: str) -> str:
        return key if key in table else key.replace("_", "-")

    def paths(key: str) -> tuple[Path, ...]:
        return tuple(usable_path(path.parent / name.replace("\\", "/")) for name in table.words(key))

    # As on the command line, `cards` may name files. That spelling leaves no room for [cards.CODE].
    names_files = not isinstance(table.data.get("cards", {}), Mapping)
    fail_on = spelt("fail_on")
    return Settings(
        game=label(table, "game"),
        paths=paths("paths"),
        card_paths=paths(spelt("card_paths")) + (paths("cards") if names_files else ()),
        rules=edition(table),
        readings=texts(table.table("readings")),
        keywords=_keywords(table.table("keywords")),
        vocabulary={kind: table.words(kind) for kind in ("subtypes", "titles") if kind in table},
        columns=texts(table.table("columns")),
        cards={} if names_files else _cards(table.table("cards")),
        select=table.words("select"),
        ignore=table.words("ignore"),
        switches=table.words("switches"),
        fail_on=cast(Level, table.choice(fail_on, ("error", "warning", "note")))
        if fail_on in table
        else None,
        min_coverage=_percentage(table, spelt("min_coverage")),
        baseline=next(iter(paths("baseline")), None),
        source=table.source,
    )


def _cards(table: Table) -> dict[str, dict[str, Any]]:
    return {card_key(code): owner_notes(table.table(code, OWNER_KEYS)) for code in table.data}


def _keywords(table: Table) -> dict[str, str]:
    keywords = texts(table)
    for keyword, meaning in keywords.items():
        if not keyword.strip() or not meaning:
            table.fail(keyword, "is empty", 'Write it as "Keyword {n}" = "The text that it stands for."')
    return keywords


def _percentage(table: Table, key: str) -> float | None:
    if key not in table:
        return None
    value = table.data[key]
    if isinstance(value, str) and re.fullmatch(r"[0-9]+(\.[0-9]+)? ?%?", value):
        value = float(value.rstrip(" %"))
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 100:
        table.fail(key, "must be a percentage, from 0 to 100")
    return float(value)
