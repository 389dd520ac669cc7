"""Slicing: keeps only the statements that some names depend on.

The graph ignores the order of statements, so it can keep too much but never too little. Whatever decides
whether a run is legal, reaches unread text or goes on without end is always kept.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import networkx as nx

from ..lang import program as forms
from ..lang.program import Block, Names, Procedure, Program, Statement
from ..lang.schema import Lemma
from ..lang.terms import fields_in

_ROOT = "<wanted>"


def slice_program(program: Program, wanted: Names) -> tuple[Program, Names]:
    """The part of the program that `wanted` depends on, and every name that this part needs."""
    graph: nx.DiGraph[object] = nx.DiGraph()
    graph.add_node(_ROOT)
    graph.add_edges_from((_ROOT, name) for name in _plain(wanted))
    _add_block(graph, program.body, _ROOT)
    for name, table in program.tables.items():
        for procedure in table.values():
            _add_block(graph, procedure.body, f"run:{name}")
            graph.add_edges_from((f"run:{name}", read) for read in _plain(procedure.result.reads))
    needed = nx.descendants(graph, _ROOT)

    def keep(block: Block) -> Block:
        return Block(tuple(_narrow(s, needed).map_blocks(keep) for s in block.statements if s in needed))

    tables = {
        name: {
            key: Procedure(entry.parameters, keep(entry.body), entry.result) for key, entry in table.items()
        }
        for name, table in program.tables.items()
        if f"run:{name}" in needed
    }
    return Program(keep(program.body), tables), frozenset(name for name in needed if isinstance(name, str))


def related(lemmas: Iterable[Lemma], names: Names, directly: bool = False) -> list[Lemma]:
    """The lemmas that share a field with `names`, directly or else also through one another."""
    candidates = list(lemmas)
    graph: nx.Graph[object] = nx.Graph()
    graph.add_node(_ROOT)
    graph.add_edges_from((_ROOT, name) for name in fields_in(names))
    for number, lemma in enumerate(candidates):
        fields = fields_in(lemma.claim.reads)
        # Nearly every lemma asks which things exist, so that alone relates nothing.
        telling = [name for name in fields if not name.endswith(".exists")]
        graph.add_edges_from((number, name) for name in telling or fields)
    reached = nx.single_source_shortest_path_length(graph, _ROOT, cutoff=2 if directly else None)
    return [lemma for number, lemma in enumerate(candidates) if number in reached]


def _add_block(graph: nx.DiGraph[object], block: Block, parent: object) -> None:
    """An edge says that its source needs its target."""
    for statement in block.statements:
        graph.add_edge(statement, parent)
        if isinstance(statement, forms.Update | forms.New):
            _add_columns(graph, statement)
        elif isinstance(statement, forms.Run):
            graph.add_edges_from((name, statement) for name in statement.own_writes)
            graph.add_edges_from((statement, name) for name in _plain(statement.own_reads))
            graph.add_edge(_ROOT, statement)
        else:
            graph.add_edges_from((name, statement) for name in statement.own_writes)
            graph.add_edges_from((statement, name) for name in _plain(statement.own_reads))
        if isinstance(statement, forms.Require | forms.Unread | forms.Repeat):
            graph.add_edge(_ROOT, statement)
        for inner in statement.blocks:
            _add_block(graph, inner, statement)


def _add_columns(graph: nx.DiGraph[object], statement: forms.Update | forms.New) -> None:
    """Each field needs only its own value, so one statement does not tie all of its fields together."""
    graph.add_edges_from((name, statement) for name in statement.own_writes)
    bare = replace(statement, values=())
    if isinstance(bare, forms.New):
        bare = replace(bare, fields=bare.fields[:1])
    graph.add_edges_from((statement, name) for name in _plain(bare.own_reads))
    for column, value in statement.values:
        graph.add_edges_from((column.name, name) for name in _plain(value.reads))


def _narrow(statement: Statement, needed: set[object]) -> Statement:
    if isinstance(statement, forms.Update | forms.New):
        kept = [
            pair for pair in statement.values if pair[0].name in needed or pair[0].name.endswith(".exists")
        ]
        return replace(statement, values=tuple(kept))
    return statement


def _plain(names: Names) -> list[str]:
    """A field of a snapshot needs both the field and the snapshot."""
    split = [name.partition("@") for name in names]
    return [part for label, sign, name in split for part in (label + sign, name) if part]
