"""Choices among things, with one option for each that can be told from the others."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from itertools import accumulate, takewhile
from math import comb

from ..lang.schema import Schema, Store
from ..lang.terms import Value


def kinds(
    schema: Schema, sort: str, candidates: list[int], stores: Iterable[Store], held: Iterable[Value]
) -> list[list[int]]:
    """Groups the candidates that nothing tells apart: no field, no ref to them, no variable in `held`."""
    if len(candidates) < 2 or schema.sorts[sort].members:
        return [[thing] for thing in candidates]
    named: set[Value] = set()
    rows: list[list[tuple[Value, ...]]] = []
    for store in stores:
        named.update(*[store[name] for name in _refs_to(schema, sort)])
        rows.append(list(zip(*[store[column.name] for column in schema.sorts[sort].fields], strict=True)))
    sets = []
    for value in held:
        if isinstance(value, frozenset):
            sets.append(value)
        else:
            named.add(value)
    groups: dict[Hashable, list[int]] = {}
    for thing in candidates:
        # A thing made after a snapshot is missing from it.
        seen = [table[thing] if thing < len(table) else None for table in rows]
        key = thing if thing in named else (*seen, *[thing in members for members in sets])
        groups.setdefault(key, []).append(thing)
    return list(groups.values())


@cache
def _refs_to(schema: Schema, sort: str) -> list[str]:
    return [column.name for column in schema.fields.values() if column.type == schema.sorts[sort].ref]


def selections(groups: list[list[int]], size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each way to take `size` things from the groups, with the number of subsets that it stands for."""
    if size == 0:
        yield (), 1
        return
    onward = [*accumulate(map(len, reversed(groups)), initial=0)][::-1]

    def next_takes(start: int, needed: int) -> Iterator[tuple[int, int]]:
        for index in takewhile(lambda index: onward[index] >= needed, range(start, len(groups))):
            for count in range(min(needed, len(groups[index])), max(needed - onward[index + 1], 1) - 1, -1):
                yield index, count

    # A stack of its own, since a large hand has more groups than Python has frames.
    taken: list[int] = []
    waiting = [(next_takes(0, size), 0, 1)]
    while waiting:
        takes, kept, weight = waiting[-1]
        if (take := next(takes, None)) is None:
            waiting.pop()
            continue
        index, count = take
        taken[kept:] = groups[index][:count]
        weight *= comb(len(groups[index]), count)
        if len(taken) == size:
            yield tuple(taken), weight
        else:
            waiting.append((next_takes(index + 1, size - len(taken)), len(taken), weight))
