"""A concrete state from a file, from `--set PATH=VALUE`, or from both."""

from __future__ import annotations

import copy
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import field
from pathlib import Path as FilePath
from typing import Any

from ..errors import InputError, Place
from ..values import by_value
from .documents import DEEPEST_NESTING, parse_document, read_document
from .outputs import keep_from_outputs
from .records import Path, Source, StateFile
from .tables import MOST_MEMBERS, Table

_STEP = re.compile(r"""\[(\d{1,9})\]|\[["']?([^\]]+?)["']?\]|(?:^|\.)(?:"([^"]+)"|([^.\[\]"]+))""")
_EXAMPLE = "Write it as --set you.hand=0 or --set 'you.characters[0].shields=2'."


def read_state(path: FilePath | str) -> StateFile:
    keep_from_outputs(FilePath(path), may_grow=False)
    data, source = read_document(FilePath(path))
    return StateFile(Table(data, source).data, source)


@by_value
class _Amended(Source):
    """Blames a value that `--set` gave on that option."""

    options: Mapping[Path, str] = field(default_factory=dict)

    def place(self, path: Path = ()) -> Place:
        for target, option in self.options.items():
            inside, leads_there = path[: len(target)] == target, target[: len(path)] == path
            if inside or (leads_there and path and path not in self.positions):
                return Place(option)
        return super().place(path)


def amend(state: StateFile | None, assignments: Sequence[str]) -> StateFile | None:
    """The state with each "PATH=VALUE" applied. Members that an index needs are added, plain."""
    if not assignments:
        return state
    data = copy.deepcopy(dict(state.data)) if state else {}
    options = {}
    for assignment in assignments:
        option = f"--set {assignment}"
        target, equals, value = assignment.partition("=")
        if not equals or not value.strip():
            raise InputError("it gives no value", option, _EXAMPLE)
        path = _path(target.strip(), option)
        data = _assigned(data, path, _value(value.strip(), option), option)
        options[path] = option
    source = state.source if state else Source("--set")
    return StateFile(data, _Amended(source.name, source.positions, options=options))


def _path(text: str, option: str) -> Path:
    steps = list(_STEP.finditer(text))
    if not 0 < len(steps) <= DEEPEST_NESTING or "".join(step[0] for step in steps) != text:
        raise InputError(f'"{text}" is not a path in a state', option, _EXAMPLE)
    keys = [next(filter(None, step.groups())).strip() for step in steps]
    return tuple(int(key) if key.isdecimal() and len(key) < 10 else key for key in keys)


def _value(text: str, option: str) -> Any:
    """As in TOML or JSON. Shells eat quotation marks, so words and lists of words need none."""
    for document, is_json in ((f"value = {text}", False), (f'{{"value": {text}}}', True)):
        with suppress(InputError):
            return parse_document(document, option, is_json=is_json)[0]["value"]
    if re.fullmatch(r"\[[^\[\]{}]*\]", text):
        return [_value(item.strip(), option) for item in text[1:-1].split(",") if item.strip()]
    if text[0] in "[{":
        raise InputError("the value does not parse", option, 'Write it as in TOML: [{ symbol = "melee" }].')
    return text


def _assigned(outer: Any, path: Path, value: Any, option: str) -> Any:
    if not path:
        return value
    key, rest = path[0], path[1:]
    if isinstance(key, str):
        if outer is not None and not isinstance(outer, dict):
            raise InputError(f"{key} is set on something that has no fields", option, _EXAMPLE)
        return {**(outer or {}), key: _assigned((outer or {}).get(key), rest, value, option)}
    if outer is not None and not isinstance(outer, list | int):
        raise InputError(f"[{key}] is taken of something that is no collection", option, _EXAMPLE)
    members, size = (outer, 0) if isinstance(outer, list) else ([], outer or 0)
    if (size := max(size, key + 1)) > MOST_MEMBERS:
        raise InputError(f"a collection has at most {MOST_MEMBERS} members", option)
    members = [*members, *({} for _ in range(size - len(members)))]
    members[key] = _assigned(members[key], rest, value, option)
    return members
