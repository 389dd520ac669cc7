"""Shrinks a state file for as long as it keeps some property."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...results import StateData

_MOST_TRIES = 250


def shrink(state: StateData, keeps: Callable[[StateData], bool]) -> StateData:
    tries = skipped = 0
    while tries < _MOST_TRIES:
        for position, smaller in enumerate(_smaller(state)):
            if position >= skipped:
                tries += 1
                if keeps(smaller):
                    state, skipped = smaller, position
                    break
        else:
            break
    return state


def _smaller(value: Any) -> Iterator[Any]:
    match value:
        case Mapping():
            for key, inner in value.items():
                yield {other: kept for other, kept in value.items() if other != key}
                yield from ({**value, key: less} for less in _smaller(inner))
        case list():
            for index, inner in enumerate(value):
                yield value[:index] + value[index + 1 :]
                yield from ([*value[:index], less, *value[index + 1 :]] for less in _smaller(inner))
        case int() if value > 1:
            yield from dict.fromkeys((value // 2, value - 1))
