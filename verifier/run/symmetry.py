"""Choices among things, with one option for each that can be told from the others."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from math import comb

from ..lang.schema import Schema, Store
from ..lang.terms import Value


def kinds(
    schema: Schema, sort: str, candidates: list[int], stores: Iterable[Store], held: Iterable[Value]
) -> list[list[int]]:
    """Groups the candidates that nothing tells apart: no field, no ref to them, no variable in `held`."""
    if len(candidates) < 2 or schema.sorts[sort].members:
        return [[thing] for thing in candidates]
    refs = [column.name for column in schema.fields.values() if column.type == schema.sorts[sort].ref]
    named: set[Value] = set()
    columns: list[tuple[Value, ...]] = []
    for store in stores:
        named.update(*(store[name] for name in refs))
        columns += [store[column.name] for column in schema.sorts[sort].fields]
    sets = []
    for value in held:
        if isinstance(value, frozenset):
            sets.append(value)
        else:
            named.add(value)
    groups: dict[Hashable, list[int]] = {}
    for thing in candidates:
        row = [cells[thing : thing + 1] for cells in columns]
        key = thing if thing in named else (*row, *(thing in members for members in sets))
        groups.setdefault(key, []).append(thing)
    return list(groups.values())


def selections(groups: list[list[int]], size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each way to take `size` things from the groups, with the number of subsets that it stands for."""
    if size == 0:
        yield (), 1
        return
    later = sum(map(len, groups))
    for index, group in enumerate(groups):
        later -= len(group)
        for taken in range(min(size, len(group)), max(size - later, 1) - 1, -1):
            for rest, weight in selections(groups[index + 1 :], size - taken):
                yield (*group[:taken], *rest), comb(len(group), taken) * weight
