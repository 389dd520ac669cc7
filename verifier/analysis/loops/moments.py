"""A point of a run in a form that can be compared: without the things that are over, and renumbered."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import TypeAlias

from ...game.loops import LoopRules
from ...lang.program import Collect, ForEach, Option, Pick, Program, Subset
from ...lang.schema import Schema, Store
from ...lang.terms import Fold, Term, Type, Value, Var, fields_in
from ...run.evaluate import State, members
from ...values import immutable
from .amounts import Open, parts

Cell: TypeAlias = tuple[str, int]
"""A field and a thing, or a variable and 0."""


@immutable
class Moment:
    columns: Store
    """A variable is a column of one cell."""
    types: Mapping[str, Type]

    @cached_property
    def outline(self) -> Hashable:
        """All but its numbers."""
        return tuple(
            len(cells) if self.types[name].kind == "int" else cells for name, cells in self.columns.items()
        )

    @cached_property
    def numbers(self) -> dict[Cell, Value]:
        counted = (name for name in self.columns if self.types[name].kind == "int")
        return {(name, row): value for name in counted for row, value in enumerate(self.columns[name])}

    def with_numbers(self, numbers: Mapping[Cell, Value]) -> Moment:
        columns = dict(self.columns)
        for (name, row), value in numbers.items():
            columns[name] = (*columns[name][:row], value, *columns[name][row + 1 :])
        return Moment(columns, self.types)

    def state(self) -> State:
        variables = {name: cells[0] for name, cells in self.columns.items() if name.startswith(_VARIABLE)}
        store = {name: cells for name, cells in self.columns.items() if name not in variables}
        return State(store, {name.removeprefix(_VARIABLE): value for name, value in variables.items()})


_VARIABLE = "$"


class Tidier:
    """The order of things is kept, so a run goes on from the tidy state just as from the other."""

    def __init__(self, schema: Schema, rules: LoopRules, program: Program) -> None:
        self._program = program
        self.schema, self.rules, self.fields = schema, rules, schema.fields
        self._types = {name: column.type for name, column in self.fields.items()}
        self._refs = [column for column in self.fields.values() if column.type.kind in ("ref", "set")]
        self._records = schema.sorts.keys() - {column.type.of for column in self._refs} - rules.spent.keys()
        """The sorts that nothing points at."""

    def present(self, store: Store, sort: str) -> list[int]:
        """The things that are not over."""
        over = members(*self.rules.spent[sort], State(store)) if sort in self.rules.spent else ()
        rows = [row for row, exists in enumerate(store[f"{sort}.exists"]) if exists and row not in over]
        if len(rows) > 1 and sort in self._records:
            firsts: dict[Hashable, int] = {}
            for row in rows:
                cells = (store[column.name][row] for column in self.schema.sorts[sort].fields)
                firsts.setdefault(
                    tuple(repr(parts(one)) if isinstance(one, Open) else one for one in cells), row
                )
            if len(firsts) < len(rows) and sort not in self._told_apart:
                return list(firsts.values())
        return rows

    @cached_property
    def _told_apart(self) -> set[str]:
        """The sorts that are counted or picked from. Of any other, two equal things are as good as one."""
        found: set[str] = set()
        results = (one.result for table in self._program.tables.values() for one in table.values())
        waiting: list[object] = [*self._program.walk(), *results]
        for part in waiting:  # It grows as it is walked.
            if isinstance(part, Collect | ForEach | Pick | Subset) or (
                isinstance(part, Fold) and part.kind != "any"
            ):
                found.add(part.member.type.of)
            inner = part if isinstance(part, tuple) else vars(part).values()
            for one in inner:
                if isinstance(one, tuple | Option) or (
                    isinstance(one, Term) and not self._records_unread(one)
                ):
                    waiting.append(one)
        return found

    def _records_unread(self, term: Term) -> bool:
        return all(f"{sort}.exists" not in fields_in(term.reads) for sort in self._records)

    def moment(self, state: State, variables: Iterable[Var] = ()) -> Moment:
        types = self._types | {_VARIABLE + one.name: one.type for one in variables}
        held = {_VARIABLE + one.name: (state.variables.get(one.name, one.type.zero),) for one in variables}
        columns: Store = {name: state.store[name] for name in self.fields} | held
        for column, most in self.rules.ages.items():
            columns[column.name] = tuple(min(age, most) for age in columns[column.name])
        kept = {sort: {0, *self.present(columns, sort)} for sort in self.schema.sorts}
        if all(len(rows) == len(columns[f"{sort}.exists"]) for sort, rows in kept.items()):
            return Moment(columns, types)
        pointers = [(column.name, column.sort) for column in self._refs]
        pointers += [(name, "") for name in held if types[name].kind in ("ref", "set")]
        size = -1
        while size != (size := sum(map(len, kept.values()))):  # What is still pointed at stays.
            for name, sort in pointers:
                values = [columns[name][row] for row in (kept[sort] if sort else (0,))]
                kept[types[name].of].update(*(values if types[name].kind == "set" else [values]))
        order = {sort: sorted(rows) for sort, rows in kept.items()}
        for sort, rows in order.items():
            if len(rows) < len(columns[f"{sort}.exists"]):
                for column in self.schema.sorts[sort].fields:
                    columns[column.name] = tuple(map(columns[column.name].__getitem__, rows))
        for name, _ in pointers:
            number = order[types[name].of].index
            is_set = types[name].kind == "set"
            columns[name] = tuple(
                frozenset(map(number, one)) if is_set else number(one) for one in columns[name]
            )
        return Moment(columns, types)
