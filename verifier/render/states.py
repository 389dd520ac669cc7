"""A state of any game as short lines, and what changed between two states."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from ..results import StateData
from ..values import by_value

_PLAIN = "plain"
_NAMING_KEYS = ("name", "title", "spell")


@by_value
class Change:
    path: str
    """As a question would name it, such as `you.characters[0].damage`."""
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.path} {self.before} -> {self.after}"


def state_rows(state: StateData) -> list[tuple[str, str]]:
    """Each field that is not at its default: its path, and its value in words."""
    return list(_rows("", state))


def state_lines(state: StateData) -> list[str]:
    return [f"{path}: {value}" for path, value in state_rows(state)] or ["everything at its default"]


def changes(start: StateData, end: StateData, defaults: Mapping[str, Any]) -> list[Change]:
    """`defaults` has the value, by key, of each field that is not zero, false or empty when left out.

    A key such as "piles.*" stands for every key of that table.
    """
    return list(_changes("", start, end, defaults))


def _rows(path: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _rows(_below(path, key), inner)
    else:
        yield path, _words(value)


def _below(path: str, key: str) -> str:
    return key if not path else f"{path}.{key}" if key.isidentifier() else f'{path}["{key}"]'


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return _thing(value)
    if _is_list(value):
        runs = [(words, len(list(equal))) for words, equal in groupby(map(_words, value))]
        return ", ".join(_so_many(n, words) for words, n in runs) or "none"
    return "none" if value in (None, "") else str(value)


def _so_many(number: int, words: str) -> str:
    return f"{number} {words}" if words == _PLAIN else words if number == 1 else f"{number} x {words}"


def _thing(fields: Mapping[str, Any]) -> str:
    naming = next((key for key in _NAMING_KEYS if key in fields), None)
    details = ", ".join(_detail(key, value) for key, value in fields.items() if key != naming)
    parts = [str(fields[naming]) if naming else "", f"({details})" if details else ""]
    return " ".join(filter(None, parts)) or _PLAIN


def _detail(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return key if value else f"not {key}"
    return f"{key} [{_words(value)}]" if _is_list(value) else f"{key} {_words(value)}"


def _changes(path: str, before: Any, after: Any, defaults: Mapping[str, Any]) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        for key in dict.fromkeys([*before, *after]):
            zero = type(before.get(key, after.get(key)))()
            left_out = defaults.get(f"{path}.*", defaults.get(key, zero))
            yield from _changes(
                _below(path, key), before.get(key, left_out), after.get(key, left_out), defaults
            )
    elif _same_things(old := _members(before, after), new := _members(after, before)):
        for index, (one, other) in enumerate(zip(old, new, strict=True)):
            yield from _changes(f"{path}[{index}]", one, other, defaults)
    elif _words(before) != _words(after):
        yield Change(path, _words(before), _words(after))


def _members(value: Any, other: Any) -> Sequence[Any]:
    """Beside a list, a number stands for so many plain members."""
    if _is_list(other) and value == len(other):
        return [{}] * len(other)
    return value if _is_list(value) else ()


def _same_things(old: Sequence[Any], new: Sequence[Any]) -> bool:
    """Whether two collections are best told member by member, as the same things in the same places."""
    return len(old) == len(new) > 0 and all(
        isinstance(one, Mapping)
        and isinstance(other, Mapping)
        and all(one.get(key) == other.get(key) for key in _NAMING_KEYS)
        for one, other in zip(old, new, strict=True)
    )
