"""What is compared of a run's end: all that it may write, whatever numbers its new things get."""

import hashlib
from functools import cache, lru_cache
from operator import ne

from verifier.lang.program import Assign, Update
from verifier.lang.schema import things
from verifier.lang.terms import Const, fields_in


class Observer:
    def __init__(self, schema, program):
        self._sorts = schema.sorts
        written = program.deep_writes(program.body.writes)
        used = fields_in(program.deep_reads(program.body.reads)) | written
        self._used = [name for name in schema.fields if name in used]
        self._written = [c for name, c in schema.fields.items() if name in written and self._is_plain(c)]
        changed = {
            name for one in program.walk() if isinstance(one, Assign | Update) for name in one.own_writes
        }
        self.columns = [c for c in self._written if c.name in changed or c.name.endswith(".exists")]
        """Those that can change for a first thing. The others are only given to new things."""
        self.watched = list(map(self.reading, self._written))

    def _is_plain(self, column):
        target = self._sorts.get(column.type.of)
        return column.type.kind != "tags" and (target is None or bool(target.members))

    def reading(self, column):
        """Some term that reads it."""
        return _cell(column, self._sorts.get(column.sort), 0)

    def cells_of(self, column, store):
        sort = self._sorts.get(column.sort)
        return _cells(column, sort, tuple(things(store, sort.name)) if sort else (0,))

    def cells(self, store):
        return [term for column in self.columns for term in self.cells_of(column, store)]

    def tallies(self, runs, source):
        """For two values that things gain or lose in some runs, how many have them; of numbers, maybe the sum."""
        found = {}
        for store, ends in runs:
            for last in (end.run.state.store for end in ends[:3]):
                for column in self._written:
                    old, new = store[column.name], last[column.name]
                    if column.sort and old is not new:
                        values = [
                            value for pair in zip(old, new, strict=False) if ne(*pair) for value in pair
                        ]
                        values += [value for value in new[len(old) :] if value != column.default]
                        found |= dict.fromkeys((column, value) for value in values)
        return [self._tally(*one, source) for one in source.sample(list(found), min(len(found), 2))]

    def _tally(self, column, value, source):
        every = self._sorts[column.sort].all
        if column.type.kind == "int" and source.random() < 0.5:
            return every.sum(column)
        return every.where(lambda one: column(one).eq(Const(column.type, value))).size

    def digest(self, label, store):
        """The same for states that differ only in what the program neither reads nor writes."""
        columns = b"".join(_digest(name, store[name]) for name in self._used)
        return hashlib.blake2b(label.encode() + columns, digest_size=8).hexdigest()


@cache
def _cell(column, sort, row):
    return column(Const(sort.ref, row)) if sort else column()


@cache
def _size(sort):
    return sort.all.size


@lru_cache(maxsize=20_000)
def _cells(column, sort, rows):
    return [_cell(column, sort, row) for row in rows] + (
        [_size(sort)] if sort and column is sort.exists else []
    )


@lru_cache(maxsize=20_000)
def _digest(name, cells):
    plain = [sorted(cell) if isinstance(cell, frozenset) else cell for cell in cells]
    return hashlib.blake2b(repr((name, plain)).encode(), digest_size=8).digest()
