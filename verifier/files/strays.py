"""Tells a card file that nobody can read from the states, saved results and manifests that lie beside it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..errors import InputError, Place, suggest
from .documents import read_document, read_text

FORMATS = "Cards are read from .toml, .json, .csv, .tsv and .xlsx files; see docs/formats.md."

_ENTRY_KEYS = ("card", "ruling")
_OPENING = 4_000
_KEY = re.compile(r"""(?im)(?:^|[\t,;{])[ "'-]*(name|text)["' ]*(?=[:=\t,;]|$)""")


def is_saved_result(data: Any) -> bool:
    """A result or a baseline of ours, which mentions cards without being a card file."""
    if not isinstance(data, Mapping) or "schema" not in data or "game" in data:
        return False
    if any(isinstance(data.get(key), list | Mapping) for key in _ENTRY_KEYS):
        return False
    return not _misnamed_entries(data, ("text", "expect", "refused"))


def was_meant_for_cards(data: Any) -> bool:
    named_entries = isinstance(data, Mapping) and _misnamed_entries(data, ("name",))
    return not is_saved_result(data) and (named_entries or _has_wording(data, depth=2))


def opens_like_cards(path: Path) -> bool:
    """For text in a format that is not read: it has a name and a text, as keys or as headers."""
    with suppress(InputError):
        return {key.casefold() for key in _KEY.findall(read_text(path)[:_OPENING])} == {"name", "text"}
    return False


def unrecognised(path: Path) -> InputError:
    data, source = read_document(path)
    for key in data if isinstance(data, Mapping) and not is_saved_result(data) else ():
        if near := _near_an_entry_key(key):
            return InputError(f"{key} is not a known field", source.place((key,)), near)
    return InputError("the file holds no cards or rulings in a known format", Place(str(path)), FORMATS)


def _near_an_entry_key(key: str) -> str:
    return near if (near := suggest(key, _ENTRY_KEYS)).startswith("Did") else ""


def _misnamed_entries(data: Mapping[str, Any], marks: tuple[str, ...]) -> bool:
    lists = (value for key, value in data.items() if isinstance(value, list) and _near_an_entry_key(key))
    return any(isinstance(entry, Mapping) and entry.keys() & marks for value in lists for entry in value)


def _has_wording(data: Any, depth: int) -> bool:
    if not isinstance(data, Mapping | list):
        return False
    if isinstance(data, Mapping) and {str(key).casefold() for key in data} & {"text", "expect", "refused"}:
        return True
    values = data.values() if isinstance(data, Mapping) else data
    return depth > 0 and any(_has_wording(value, depth - 1) for value in values)
