"""Slicing: keeps only the statements that some names depend on.

A name is a node for each statement, so what comes later is not kept for an earlier read. Inside a loop or a
procedure the graph ignores order, so it can keep too much but never too little. Whatever decides whether
a run is legal or reaches unread text is always kept.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from ..lang import program as forms
from ..lang.program import Block, Names, Procedure, Program, Statement
from ..lang.schema import Lemma
from ..lang.terms import fields_in
from ..values import changed

_ROOT = "<wanted>"
_STOPS = (forms.Require, forms.Unread, forms.Repeat, forms.Run)
_Edges: TypeAlias = dict[Hashable, list[Hashable]]


def slice_program(program: Program, wanted: Names, loops: bool = True) -> tuple[Program, Names]:
    """The part of the program that `wanted` depends on, and every name that this part needs.

    With `loops`, whatever might keep a run from ending is kept too, even after all that is wanted.
    """
    return _dependencies(program).slice(wanted, loops)


def slice_of_a_round(program: Program, wanted: Names) -> tuple[Program, Names]:
    """For a program that runs again and again, so that what one round reads is wanted of the round before."""
    while True:
        sliced, needed = slice_program(program, wanted)
        if fields_in(needed) <= wanted:
            return sliced, needed
        wanted |= fields_in(needed)


def related(lemmas: Iterable[Lemma], names: Names, directly: bool = False) -> list[Lemma]:
    """The lemmas that share a field with `names`, directly or else also through one another."""
    candidates = list(lemmas)
    edges: _Edges = defaultdict(list)
    for number, lemma in enumerate(candidates):
        fields = fields_in(lemma.claim.reads)
        # Nearly every lemma asks which things exist, so that alone relates nothing.
        telling = [name for name in fields if not name.endswith(".exists")]
        for name in telling or fields:
            edges[name].append(number)
            edges[number] += [] if directly else [name]
    reached = _reached(edges, fields_in(names))
    return [lemma for number, lemma in enumerate(candidates) if number in reached]


def _reached(edges: _Edges, seeds: Iterable[Hashable]) -> set[Hashable]:
    """A search in plain dictionaries, since a short question takes less time than importing networkx."""
    found = set(seeds)
    waiting = list(found)
    while waiting:
        for node in edges.get(waiting.pop(), ()):
            if node not in found:
                found.add(node)
                waiting.append(node)
    return found


@lru_cache(maxsize=16)
def _dependencies(program: Program) -> _Dependencies:
    return _Dependencies(program)


class _Place(NamedTuple):
    """Where a statement stands: it runs no earlier than `first` and no later than `last`."""

    statement: Statement
    parent: Hashable
    first: int
    last: int


class _Dependencies:
    """An edge says that its source needs its target. (name, n) is the name after the time n."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._edges: _Edges = defaultdict(list)
        self._times: dict[str, set[int]] = defaultdict(set)
        self._stops: dict[type, list[_Place]] = defaultdict(list)
        self._written_at: dict[Statement, int] = {}
        self._places: list[_Place] = []
        self._outermost: list[int] = []
        """The time at which each outermost statement begins."""
        for statement in program.body.statements:
            self._outermost.append(len(self._places))
            self._place((statement,), _ROOT, None)
        self._end = len(self._places)
        callers: dict[str, list[int]] = defaultdict(list)
        for place in self._places:
            if isinstance(place.statement, forms.Run):
                for name in program.deep_reads(place.statement.own_reads):
                    callers[name].append(place.first)
        results = []
        for name, table in program.tables.items():
            times = callers.get(f"run:{name}", [0])
            for procedure in table.values():
                self._place(procedure.body.statements, f"run:{name}", (times[0], times[-1]))
                results.append((f"run:{name}", procedure.result.reads, times[-1]))
        self._snapshots: dict[str, int] = {}
        for statement, _, _, last in self._places:
            if isinstance(statement, forms.Snapshot):
                self._snapshots[statement.label] = max(last, self._snapshots.get(statement.label, 0))
        for place in self._places:
            self._add(place)
        for result in results:
            self._needs(*result)
        for name, known in self._times.items():
            for earlier, later in pairwise(sorted(known)) if len(known) > 1 else ():
                self._edges[name, later].append((name, earlier))

    def slice(self, wanted: Names, loops: bool) -> tuple[Program, Names]:
        reads = [read for name in wanted for read in self._versions(name, self._end)]
        # Unread text cannot change what an earlier outermost statement settled, so long as no later run is refused.
        settled = [
            min(time, max(self._times.get(name, [0]))) if "." not in name else time for name, time in reads
        ]
        last = self._end if loops else max([0, *settled, *(one.last for one in self._stops[forms.Require])])
        after = next((start for start in self._outermost if start > last), self._end + 1)
        seeds: list[Hashable] = [one.statement for one in self._stops[forms.Require]]
        seeds += [one.statement for one in self._stops[forms.Unread] if one.first < after]
        seeds += [one.statement for kind in (forms.Repeat, forms.Run) if loops for one in self._stops[kind]]
        for name, time in reads:
            seeds += [(name, known) for known in self._times.get(name, ()) if known <= time]
        needed = _reached(self._edges, seeds)

        def keep(block: Block) -> Block:
            return block.holding(
                [self._narrow(s, needed).map_blocks(keep) for s in block.statements if s in needed]
            )

        tables = {
            name: {key: Procedure(p.parameters, keep(p.body), p.result) for key, p in table.items()}
            for name, table in self._program.tables.items()
            if f"run:{name}" in needed
        }
        names = frozenset(node[0] for node in (*needed, *reads) if isinstance(node, tuple))
        return Program(keep(self._program.body), tables), names

    def _place(
        self, statements: Iterable[Statement], parent: Hashable, times: tuple[int, int] | None
    ) -> None:
        """Each has a time of its own, unless `times` says between which it may run again and again."""
        for statement in statements:
            own = times or (len(self._places), len(self._places))
            self._places.append(_Place(statement, parent, *own))
            for inner in statement.blocks:
                loops = isinstance(statement, forms.ForEach | forms.Repeat)
                self._place(inner.statements, statement, own if loops else times)

    def _add(self, place: _Place) -> None:
        statement, parent, first, last = place
        self._edges[statement].append(parent)
        for name in statement.own_writes:
            self._edges[name if name.startswith("run:") else self._node(name, first)].append(statement)
        if isinstance(statement, forms.Update | forms.New):
            # One statement can stand in several places.
            self._written_at[statement] = min(first, self._written_at.get(statement, first))
            self._add_columns(statement, first, last)
        else:
            self._needs(statement, statement.own_reads, last)
        if type(statement) in _STOPS:
            self._stops[type(statement)].append(place)

    def _add_columns(self, statement: forms.Update | forms.New, first: int, last: int) -> None:
        """Each field needs only its own value, so one statement does not tie all of its fields together."""
        bare = changed(statement, values=())
        self._needs(
            statement,
            (changed(bare, fields=bare.fields[:1]) if isinstance(bare, forms.New) else bare).own_reads,
            last,
        )
        for column, value in statement.values:
            self._needs(self._node(column.name, first), value.reads, last)
        for column in (
            statement.fields if isinstance(statement, forms.New) and statement.like is not None else ()
        ):
            self._needs(self._node(column.name, first), frozenset([column.name]), last)

    def _needs(self, source: Hashable, names: Names, time: int) -> None:
        needs = self._edges[source]
        for name in names:
            if name.startswith("run:"):
                needs.append(name)
            elif "@" in name:
                needs += [self._node(*read) for read in self._versions(name, time)]
            else:
                needs.append(self._node(name, time))

    def _versions(self, name: str, time: int) -> list[tuple[str, int]]:
        """A field of a snapshot needs the snapshot, and the field as it was then."""
        label, sign, field = name.partition("@")
        taken = self._snapshots.get(label, time)
        return [(label + sign, taken), (field, taken)] if sign else [(name, time)]

    def _node(self, name: str, time: int) -> tuple[str, int]:
        self._times[name].add(time)
        return name, time

    def _narrow(self, statement: Statement, needed: set[Hashable]) -> Statement:
        if not isinstance(statement, forms.Update | forms.New):
            return statement
        time = self._written_at[statement]
        kept = [
            pair
            for pair in statement.values
            if (pair[0].name, time) in needed or pair[0].name.endswith(".exists")
        ]
        return statement if len(kept) == len(statement.values) else changed(statement, values=tuple(kept))
