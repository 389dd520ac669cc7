"""The baseline file: for each card or ruling, the findings that were there before and are let pass."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import field
from pathlib import Path
from typing import Any

from ..errors import InputError, Place, suggest
from ..values import by_value
from .documents import read_document, read_text
from .records import Wording
from .tables import Table
from .wordings import as_data, read_wording

_KEYS = ("check", "about", "file", "wording")


@by_value
class Entry:
    subject: str
    """A card's code, else its name or a ruling's."""
    check: str
    about: str | None = None
    """The words or the question that the finding is about. With None, it is any finding of that check."""
    file: str | None = None
    """Where the subject is, from the baseline's folder."""
    wording: Wording | None = None
    place: Place | None = field(default=None, compare=False)


def read_baseline(path: Path, checks: Iterable[str]) -> list[Entry]:
    if not path.exists():
        raise InputError("there is no such baseline", Place(str(path)), "Make it with --write-baseline.")
    cards, known = Table(*read_document(path), ["schema", "cards"]).table("cards"), list(checks)
    entries = []
    for subject, listed in cards.data.items():
        for index, item in enumerate(listed if isinstance(listed, list) else cards.words(subject)):
            where = ("cards", subject, index)
            entry = Table({"check": item} if isinstance(item, str) else item, cards.source, _KEYS, where)
            if (check := entry.text("check")) not in known:
                cards.fail(subject, f'names no check: "{check}"', suggest(check, known))
            about, file = (entry.text(key) if key in entry else None for key in ("about", "file"))
            wording = read_wording(entry, "wording")
            entries.append(Entry(subject, check, about, file, wording, cards.source.place(where)))
    return entries


def write_baseline(path: Path, entries: Sequence[Entry]) -> None:
    """A line for each finding, so that it merges well. It is JSON, or TOML if it is named so."""
    from .editing import write_like

    before = read_document(path)[0].get("cards") or {} if path.exists() else {}
    listed: dict[str, list[Any]] = {name: [] for name in (*before, *sorted(one.subject for one in entries))}
    for entry in entries:
        listed[entry.subject].append(_as_data(entry))
    write_like(path, _as_json(listed) if path.suffix.lower() == ".json" else _as_toml(path, listed))


def _as_data(entry: Entry) -> str | dict[str, Any]:
    values = entry.check, entry.about, entry.file, entry.wording and as_data(entry.wording)
    data = {key: value for key, value in zip(_KEYS, values, strict=True) if value is not None}
    return data if len(data) > 1 else entry.check


def _identity(item: Any) -> object:
    return (item, None) if isinstance(item, str) else (item["check"], item.get("about"))


def _as_json(listed: dict[str, list[Any]]) -> str:
    def spelt(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    lists = {name: ",".join(f"\n    {spelt(item)}" for item in items) for name, items in listed.items()}
    lines = ",".join(f"\n  {spelt(name)}: [{items}\n  ]" for name, items in lists.items() if items)
    return f'{{"schema": 1, "cards": {{{lines}\n}}}}\n'


def _as_toml(path: Path, listed: dict[str, list[Any]]) -> str:
    import tomlkit

    from .editing import inline

    text = read_text(path) if path.exists() else ""
    document = tomlkit.parse(text if text.strip()[:1] not in ("", "{") else "schema = 1\n")
    cards = document.setdefault("cards", tomlkit.table())
    for name, items in listed.items():
        held = cards.get(name)
        if not items:
            cards.pop(name, None)
        elif not isinstance(held, tomlkit.items.Array):
            cards[name] = inline(items).multiline(True)
        else:
            # In place, as each may have a comment.
            staying = [*map(_identity, items)]
            for index in reversed(range(len(held))):
                if len(held) > len(items) and _identity(held[index]) not in staying:
                    del held[index]
            for index, item in enumerate(items[: len(held)]):
                if held[index] != item:
                    held[index] = inline(item)
            while len(held) > len(items):
                held.pop()
            held.extend(map(inline, items[len(held) :]))
    return tomlkit.dumps(document)
