"""Adds rulings to a file, keeping all that it holds, comments too."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit

from ..errors import InputError, Place
from .documents import parse_document, read_text, usable_path
from .entries import open_file
from .writing import write_whole


def add_rulings(path: Path, game: str, rulings: Sequence[Mapping[str, Any]]) -> None:
    """The file is made if it is missing. A ruling that it has already is not repeated."""
    if path.suffix.lower() not in (".toml", ".json"):
        raise InputError("rulings are kept in a .toml or .json file", Place(str(path)))
    is_json = path.suffix.lower() == ".json"
    blank = json.dumps({"game": game}) if is_json else f'game = "{game}"\n'
    text = (read_text(path) if usable_path(path).exists() else "").strip() or blank
    file = open_file(*parse_document(text, str(path), is_json=is_json))
    if file.text("game", game).strip().casefold() != game:
        file.fail("game", f"is not {game}", "Save the ruling to another file.")
    held = file.data.get("ruling", [])
    if not isinstance(held, list):
        file.fail("ruling", "must be a list of entries")
    fresh = [ruling for ruling in rulings if ruling not in held]
    if fresh and is_json:
        write_whole(path, json.dumps({**file.data, "ruling": [*held, *fresh]}, indent=2) + "\n")
    elif fresh:
        longer = "\n".join([text.rstrip() + "\n", *map(_as_toml, fresh)])
        parse_document(longer, str(path), is_json=False)  # An inline list of rulings cannot be added to.
        write_whole(path, longer)


def _as_toml(ruling: Mapping[str, Any]) -> str:
    lines = (f"{key} = {_inline(value).as_string()}\n" for key, value in ruling.items())
    return "[[ruling]]\n" + "".join(lines)


def _inline(value: Any) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items() if inner is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return tomlkit.item(value)
