"""Keeps track of what is asked of a pool of cards, so that a result can be cached under just that."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, MutableMapping
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, Literal, TypeAlias

Lookup: TypeAlias = tuple[Literal["all", "named", "find"], str]
"""A way of asking a pool, and the name asked for."""


class LookupLog:
    def __init__(self) -> None:
        self.clock = 0
        self._latest: dict[Lookup, int] = {}
        """When each was last made, the oldest first."""

    def add(self, lookups: Iterable[Lookup]) -> None:
        for lookup in lookups:
            self.clock += 1
            self._latest.pop(lookup, None)
            self._latest[lookup] = self.clock

    def since(self, clock: int) -> tuple[Lookup, ...]:
        return tuple(takewhile(lambda lookup: self._latest[lookup] > clock, reversed(self._latest)))

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For work whose outcome is in the cache's key itself. What it leaves in a memo rests on no look-up."""
        latest, self._latest = self._latest, _Forgetful()
        try:
            yield
        finally:
            self._latest = latest


class _Forgetful(dict[Lookup, int]):
    def __setitem__(self, lookup: Lookup, clock: int) -> None:
        pass


class Memo(MutableMapping[Hashable, Any]):
    """Using a kept value counts as making again the look-ups that went into it.

    Those are the ones made between finding its key missing and storing it. So a value must not go on to
    keep what it looks up later.
    """

    def __init__(self, log: LookupLog) -> None:
        self._log = log
        self._kept: dict[Hashable, tuple[Any, tuple[Lookup, ...]]] = {}
        self._missed: dict[Hashable, int] = {}
        self._dropped: set[Hashable] = set()

    @contextmanager
    def in_passing(self) -> Iterator[None]:
        """What is worked out inside is then dropped, unless that was done once before."""
        earlier = set(self._kept)
        yield
        for key in self._kept.keys() - earlier - self._dropped:
            del self._kept[key]
            self._dropped.add(key)

    def __getitem__(self, key: Hashable) -> Any:
        if key not in self._kept:
            self._missed.setdefault(key, self._log.clock)
        value, lookups = self._kept[key]
        self._log.add(lookups)
        return value

    def __setitem__(self, key: Hashable, value: Any) -> None:
        self._kept[key] = value, self._log.since(self._missed.pop(key, 0))

    def setdefault(self, key: Hashable, default: Any = None) -> Any:
        """The value was worked out before the key was missed, so any earlier look-up may have gone into it."""
        if key not in self._kept:
            self._kept[key] = default, self._log.since(0)
        return self[key]

    def __delitem__(self, key: Hashable) -> None:
        del self._kept[key]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._kept)

    def __len__(self) -> int:
        return len(self._kept)

    def clear(self) -> None:
        self._kept.clear()
        self._dropped.clear()
