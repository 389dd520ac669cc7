"""Where a report came from, as far as its readers should know: no folder of its author's."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from ..values import by_value
from .phrases import count, listed

_MOST_NAMED = 3
_Result = TypeVar("_Result")

_MAY_NAME_FILES = frozenset(
    {"file", "undecided", "skipped", "notes", "command", "message", "remedy", "detail"}
)
_HOLD_RECORDS = frozenset(
    {
        "cards",
        "findings",
        "expectations",
        "broken_rulings",
        "rulings",
        "answers",
        "review",
        "reviews",
        "basics",
    }
)


@by_value
class Origin:
    command: tuple[str, ...] = ()
    """The words that repeat it."""
    inputs: tuple[str, ...] = ()
    """The files and folders that it is about."""
    paths: tuple[str, ...] = ()
    """Every path among the command's words."""
    two_versions: bool = False
    """Whether the inputs are an old and a new version of one thing."""

    @property
    def named(self) -> str:
        return listed(self.inputs) if len(self.inputs) <= _MOST_NAMED else count(len(self.inputs), "file")

    @property
    def typed(self) -> str:
        return shlex.join(self.command)


def passed_on(result: _Result, origin: Origin) -> tuple[_Result, Origin]:
    """Paths count from the working folder, and one outside it from the folder that holds it."""
    files = list(dict.fromkeys(_files(result)))
    folders = [Path.cwd()] if Path.cwd() != Path.cwd().parent else []
    for path in map(Path, (*origin.paths, *files)):
        if path.is_absolute() and path.parent != path.parent.parent:
            folders += [] if any(map(path.parent.is_relative_to, folders)) else [path.parent]
    prefixes = sorted((f"{folder}{os.sep}" for folder in folders), key=len, reverse=True)

    def short(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(short, value))
        if is_dataclass(value) and not isinstance(value, type):
            names = (one.name for one in fields(value) if one.name in _MAY_NAME_FILES | _HOLD_RECORDS)
            return replace(value, **{name: short(getattr(value, name)) for name in names})
        for prefix in prefixes if isinstance(value, str) else ():
            value = value.replace(prefix, "")
        return value

    def whole(words: tuple[str, ...]) -> Any:
        return short(tuple("." if word == str(Path.cwd()) else word for word in words))

    return short(result), replace(
        origin, command=whole(origin.command), inputs=whole(origin.inputs or tuple(files))
    )


def _files(value: object) -> Iterator[str]:
    if isinstance(value, tuple):
        yield from (file for one in value for file in _files(one))
    elif is_dataclass(value):
        yield from filter(None, [getattr(value, "file", None)])
        yield from _files(
            tuple(getattr(value, one.name) for one in fields(value) if one.name in _HOLD_RECORDS)
        )
