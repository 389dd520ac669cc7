"""The baseline file: for each card or ruling, the checks whose findings were there before and are let pass."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from ..errors import InputError, Place, suggest
from .documents import read_document
from .tables import Table
from .writing import write_whole

Entry: TypeAlias = tuple[str, str]
"""A card's code, else its name or a ruling's; and a check."""


def read_baseline(path: Path, checks: Iterable[str]) -> dict[Entry, Place]:
    if not path.exists():
        raise InputError("there is no such baseline", Place(str(path)), "Make it with --write-baseline.")
    cards, known = Table(*read_document(path), ["schema", "cards"]).table("cards"), list(checks)
    entries = {}
    for subject in cards.data:
        for index, check in enumerate(cards.words(subject)):
            if check not in known:
                cards.fail(subject, f'names no check: "{check}"', suggest(check, known))
            entries[subject, check] = cards.source.place(("cards", subject, index))
    return entries


def write_baseline(path: Path, entries: Iterable[Entry]) -> None:
    """Sorted, with a line for each card, so that it merges well. It is JSON, or TOML if it is named so."""
    checks: dict[str, list[str]] = {}
    for subject, check in sorted(set(entries)):
        checks.setdefault(subject, []).append(check)
    rows = [(json.dumps(subject, ensure_ascii=False), json.dumps(names)) for subject, names in checks.items()]
    if path.suffix.lower() == ".json":
        lines = ",".join(f"\n  {subject}: {names}" for subject, names in rows)
        write_whole(path, f'{{"schema": 1, "cards": {{{lines}\n}}}}\n')
    else:
        write_whole(path, "schema = 1\n\n[cards]\n" + "".join(f"{key} = {names}\n" for key, names in rows))
