"""verifier.toml: a project's settings, and the keys of cards whose files cannot hold them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from pathlib import Path
from typing import Any, cast

from ..errors import InputError, Place
from ..results import Level
from ..values import by_value
from .documents import read_document, usable_path
from .entries import APPROVED, OWNER_KEYS, edition, owner_notes
from .names import code_key
from .outputs import keep_from_outputs
from .records import Card, Source
from .tables import Table
from .values import LONGEST_TEXT, label, texts

SETTINGS_FILE = "verifier.toml"

_KEYS = (
    *("game", "paths", "card_paths", "exclude", "rules", "readings"),
    *("keywords", "subtypes", "titles", "columns", "cards"),
    *("select", "ignore", "switches", "fail_on", "min_coverage", "baseline", "allowed_loops"),
)
_SPELLINGS = (*_KEYS, *(key.replace("_", "-") for key in _KEYS if "_" in key))


@by_value
class CardNotes:
    """One `[cards.NAME]`."""

    name: str
    fields: Mapping[str, Any]


@by_value
class AllowedLoop:
    """One `[[allowed_loops]]`."""

    cards: tuple[str, ...]
    reason: str
    place: Place = field(compare=False)


@by_value
class Settings:
    folder: Path = Path()
    game: str | None = None
    paths: tuple[Path, ...] = ()
    """The project's own cards: what `check` and `coverage` judge where no path is named."""
    card_paths: tuple[Path, ...] = ()
    """The default of `--cards`."""
    exclude: tuple[str, ...] = ()
    """Patterns of files and folders, inside a folder of cards, that are no part of the set."""
    rules: str | None = None
    readings: Mapping[str, str] = field(default_factory=dict)
    keywords: Mapping[str, str] = field(default_factory=dict)
    vocabulary: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)
    cards: Mapping[str, Sequence[CardNotes]] = field(default_factory=dict)
    """By the `code_key` of a code or name."""
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    switches: tuple[str, ...] = ()
    """Further readings for `check` to try."""
    fail_on: Level | None = None
    min_coverage: float | None = None
    """A percentage."""
    baseline: Path | None = None
    allowed_loops: tuple[AllowedLoop, ...] = ()
    source: Source = field(default=Source(SETTINGS_FILE), compare=False)

    def notes_on(self, card: Card) -> list[CardNotes]:
        names = dict.fromkeys(code_key(name) for name in (card.code, card.name) if name) if self.cards else ()
        return [notes for name in names for notes in self.cards.get(name, ())]

    def annotate(self, card: Card) -> Card:
        """Expectations and allowances add to the card's own. The other keys replace them."""
        given: dict[str, CardNotes] = {}
        for notes in self.notes_on(card):
            for key in notes.fields.keys() - {"expect", "allow"}:
                if (first := given.setdefault(key, notes)).fields[key] != notes.fields[key]:
                    cause = f"{card.label} has one {key} here, and another under [cards.{first.name}]"
                    raise InputError(cause, self.place_of(notes), "Keep one of them.")
            expect = tuple(dict.fromkeys((*card.expect, *notes.fields.get("expect", ()))))
            allow = {**card.allow, **notes.fields.get("allow", {})}
            card = replace(card, **{**notes.fields, "expect": expect, "allow": allow})
        return card

    def place_of(self, notes: CardNotes) -> Place:
        return self.source.place(("cards", notes.name))

    def excludes(self, path: Path, *, by_folder: bool) -> bool:
        """Whether `exclude` names the file or, with `by_folder`, a folder that it is in."""
        if not self.exclude:
            return False
        inside = Path(os.path.relpath(path.parent.resolve() / path.name, self.folder.resolve()))
        return any(
            part.match(pattern)
            for pattern in self.exclude
            for part in (inside, *(inside.parents[:-1] if by_folder else ()))
        )


def refuse_settings_name(path: Path, option: str) -> None:
    """An output of that name would be taken for the settings of every later run."""
    if path.name.casefold() == SETTINGS_FILE:
        raise InputError(
            f"{option} would write to the settings", Place(str(path)), f"Give {option} another path."
        )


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
    keep_from_outputs(path, may_grow=False)
    table = Table(*read_document(path), _SPELLINGS)

    def spelt(key: str) -> str:
        if key in table and key.replace("_", "-") in table:
            table.fail(key, f"is given twice, once as {key.replace('_', '-')}", "Keep one of them.")
        return key if key in table else key.replace("_", "-")

    def paths(key: str) -> tuple[Path, ...]:
        return tuple(usable_path(path.parent / name.replace("\\", "/")) for name in table.words(key))

    # As on the command line, `cards` may name files. That spelling leaves no room for [cards.CODE].
    names_files = not isinstance(table.data.get("cards", {}), Mapping)
    fail_on = spelt("fail_on")
    return Settings(
        folder=path.parent,
        game=label(table, "game"),
        paths=paths("paths"),
        card_paths=paths(spelt("card_paths")) + (paths("cards") if names_files else ()),
        exclude=_patterns(table),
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
        allowed_loops=tuple(map(_allowed_loop, table.members(spelt("allowed_loops"), ("cards", "reason")))),
        source=table.source,
    )


def _allowed_loop(entry: Table) -> AllowedLoop:
    if not entry.words("cards"):
        entry.fail("cards", "is missing", 'Name the cards of the loop, as in cards = ["One", "Another"].')
    if not entry.text("reason").strip():
        entry.fail("reason", "is missing", "Say why the loop may stay.")
    return AllowedLoop(entry.words("cards"), entry.text("reason"), entry.source.place((*entry.path, "cards")))


def _cards(table: Table) -> dict[str, list[CardNotes]]:
    found: dict[str, list[CardNotes]] = {}
    for name in table.data:
        found.setdefault(code_key(name), []).append(
            CardNotes(name, owner_notes(table.table(name, (*OWNER_KEYS, APPROVED))))
        )
    return found


def _patterns(table: Table) -> tuple[str, ...]:
    patterns = tuple(pattern.replace("\\", "/") for pattern in table.words("exclude"))
    if not all(Path(pattern).name for pattern in patterns):
        table.fail("exclude", "has an entry that names no file or folder")
    return patterns


def _keywords(table: Table) -> dict[str, str]:
    keywords = texts(table)
    for keyword, meaning in keywords.items():
        if not keyword.strip() or not meaning:
            table.fail(keyword, "is empty", 'Write it as "Keyword {n}" = "The text that it stands for."')
        if len(keyword) + len(meaning) > LONGEST_TEXT:
            table.fail(keyword, f"is longer than {LONGEST_TEXT} characters")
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
