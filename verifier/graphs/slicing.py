"""Slicing: keeps only the statements that some names depend on.

A name is a node for each outermost statement, so what comes later is not kept for an earlier read. Inside one
such statement the graph ignores order, so it can keep too much but never too little. Whatever decides whether
a run is legal or reaches unread text is always kept.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from ..lang import program as forms
from ..lang.program import Block, Names, Procedure, Program, Statement
from ..lang.schema import Lemma
from ..lang.terms import fields_in

_ROOT = "<wanted>"
_Edges: TypeAlias = dict[Hashable, list[Hashable]]


def slice_program(program: Program, wanted: Names, loops: bool = True) -> tuple[Program, Names]:
    """The part of the program that `wanted` depends on, and every name that this part needs.

    With `loops`, whatever might keep a run from ending is kept too, even after all that is wanted.
    """
    return _dependencies(program).slice(wanted, loops)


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


class _Dependencies:
    """An edge says that its source needs its target. (name, n) is the name after outermost statement n."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._edges: _Edges = defaultdict(list)
        self._times: dict[str, set[int]] = {}
        self._stops: dict[type, list[tuple[Statement, int]]] = defaultdict(list)
        self._written_at: dict[Statement, int] = {}
        outermost = program.body.statements
        self._snapshots = {
            inner.label: time
            for time, statement in enumerate(outermost)
            if any(name.endswith("@") for name in statement.writes)
            for inner in Block((statement,)).walk()
            if isinstance(inner, forms.Snapshot)
        }
        callers: dict[str, list[int]] = {}
        for time, statement in enumerate(outermost):
            self._add(Block((statement,)), _ROOT, time, time)
            for name in program.deep_reads(statement.reads):
                callers.setdefault(name, []).append(time)
        for name, table in program.tables.items():
            times = callers.get(f"run:{name}", [0])
            for procedure in table.values():
                self._add(procedure.body, f"run:{name}", times[0], times[-1])
                self._needs(f"run:{name}", procedure.result.reads, times[-1])
        for name, known in self._times.items():
            for earlier, later in pairwise(sorted(known)):
                self._edges[name, later].append((name, earlier))

    def slice(self, wanted: Names, loops: bool) -> tuple[Program, Names]:
        end = len(self._program.body.statements)
        reads = [read for name in wanted for read in self._versions(name, end)]
        # Unread text cannot change what was settled before it, so long as no later run is refused.
        settled = [
            min(time, max(self._times.get(name, [0]))) if "." not in name else time for name, time in reads
        ]
        last = end if loops else max([0, *settled, *(time for _, time in self._stops[forms.Require])])
        seeds: list[Hashable] = [statement for statement, _ in self._stops[forms.Require]]
        seeds += [
            statement for statement, _ in self._stops[forms.Unread] if self._written_at[statement] <= last
        ]
        seeds += [
            statement for kind in (forms.Repeat, forms.Run) if loops for statement, _ in self._stops[kind]
        ]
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

    def _add(self, block: Block, parent: Hashable, first: int, last: int) -> None:
        """Statements that run no earlier than `first` and no later than `last`."""
        for statement in block.statements:
            self._edges[statement].append(parent)
            # One statement can stand in several places.
            self._written_at[statement] = min(first, self._written_at.get(statement, first))
            for name in statement.own_writes:
                self._edges[name if name.startswith("run:") else self._node(name, first)].append(statement)
            if isinstance(statement, forms.Update | forms.New):
                self._add_columns(statement, first, last)
            else:
                self._needs(statement, statement.own_reads, last)
            if isinstance(statement, forms.Require | forms.Unread | forms.Repeat | forms.Run):
                self._stops[type(statement)].append((statement, last))
            for inner in statement.blocks:
                self._add(inner, statement, first, last)

    def _add_columns(self, statement: forms.Update | forms.New, first: int, last: int) -> None:
        """Each field needs only its own value, so one statement does not tie all of its fields together."""
        bare = replace(statement, values=())
        self._needs(
            statement,
            (replace(bare, fields=bare.fields[:1]) if isinstance(bare, forms.New) else bare).own_reads,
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
        self._times.setdefault(name, set()).add(time)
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
        return statement if len(kept) == len(statement.values) else replace(statement, values=tuple(kept))
