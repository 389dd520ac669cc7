"""What the graph formats draw: each graph of a result, with the edges that a new wording changed marked."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from dataclasses import field
from difflib import SequenceMatcher
from typing import Literal, TypeAlias

from ..results import CardDiff, DiffResult, Graph, GraphEdge, GraphNode, GraphResult
from ..values import by_value
from .phrases import card_label, one_line

Mark: TypeAlias = Literal["removed", "added"]
Role: TypeAlias = Literal["link", "part", "refers", "data"]

MARK_COLOURS: dict[Mark, str] = {"removed": "#c0262d", "added": "#13773a"}
_SIGNS: dict[Mark, str] = {"removed": "-", "added": "+"}
BOTH_WAYS = "reads, writes"
_ROLES: dict[str, Role] = {
    "has": "part",
    "refers": "refers",
    "reads": "data",
    "writes": "data",
    BOTH_WAYS: "data",
}
_LINE_LENGTH = 30


@by_value
class Arrow:
    """Its ends are positions among the drawing's nodes, so that no user's text becomes an identifier."""

    source: int
    target: int
    kind: str
    mark: Mark | None

    @property
    def role(self) -> Role:
        return _ROLES.get(self.kind, "link")

    @property
    def label(self) -> str:
        """A sign carries the mark where colour cannot."""
        return f"{_SIGNS[self.mark]} {self.kind}" if self.mark else self.kind


@by_value
class Drawing:
    title: str
    nodes: tuple[GraphNode, ...]
    arrows: tuple[Arrow, ...]
    marked: Mapping[str, Mark] = field(default_factory=dict)
    """By id, the steps whose words only this wording has."""


def drawings(result: GraphResult | DiffResult) -> list[Drawing]:
    if isinstance(result, GraphResult):
        numbered = len(result.graphs) > 1
        return [
            _drawing(_numbered(result.card or graph.title, number, numbered), graph)
            for number, graph in enumerate(result.graphs, 1)
        ]
    return [
        drawing
        for card in result.cards
        for drawing in card_drawings(card, f"{card_label(card.name, card.code)}: ")
    ]


def card_drawings(card: CardDiff, prefix: str = "") -> list[Drawing]:
    """Each ability whose graph changed: the old one with what it lost, and the new with what it gained."""
    return [drawing for pair in drawn_pairs(card, prefix) for drawing in pair]


def drawn_pairs(card: CardDiff, prefix: str = "") -> list[list[Drawing]]:
    """An ability stands with the one that it became, wherever on the card that is."""
    several = max(len(card.old_graphs), len(card.new_graphs)) > 1
    pairs = []
    for ability in card.abilities:
        old = (
            card.old_graphs[ability.old_graph] if card.old_graphs and ability.old_graph is not None else None
        )
        new = (
            card.new_graphs[ability.new_graph] if card.new_graphs and ability.new_graph is not None else None
        )
        sides: list[tuple[str, int | None, Graph | None, Graph | None, Mark]] = [
            ("Old wording" if new else "Removed", ability.old_graph, old, new, "removed"),
            ("New wording" if old else "Added", ability.new_graph, new, old, "added"),
        ]
        drawn = [
            _drawing(_numbered(prefix + title, (index or 0) + 1, several), graph, mark, other)
            for title, index, graph, other, mark in sides
            if graph
        ]
        if any(one.marked or any(arrow.mark for arrow in one.arrows) for one in drawn):
            pairs.append(drawn)
    return pairs


def untitled(graph: Graph | None) -> list[Drawing]:
    """For a page that already says whose graph it is. A lone box would tell nothing."""
    return [_drawing("", graph)] if graph and graph.edges else []


def label_lines(node: GraphNode) -> list[str]:
    number = f"{node.id}. " if node.kind in ("effect", "unread") and node.parent is None else ""
    lines = textwrap.wrap(one_line(number + node.label), _LINE_LENGTH) or [""]
    return [*lines, "(not understood)"] if node.kind == "unread" else lines


def _numbered(title: str, number: int, several: bool) -> str:
    return f"{title}, ability {number}" if several else title


def _twins(graph: Graph, other: Graph) -> dict[str, str]:
    """For each node, the one of the other graph that it became. A step that is put in renumbers those after it."""
    ours, theirs = (
        [n for n in one.nodes if n.kind != "state" and n.parent is None] for one in (graph, other)
    )
    matcher = SequenceMatcher(None, [node.label for node in ours], [node.label for node in theirs])
    tops = {
        one.id: twin.id
        for _, start, end, twin_start, twin_end in matcher.get_opcodes()
        for one, twin in zip(ours[start:end], theirs[twin_start:twin_end], strict=False)
    }
    twins = {node.id: node.id for node in graph.nodes if node.kind == "state"}
    for node in graph.nodes:
        top, dot, part = node.id.partition(".")
        if node.kind != "state" and top in tops:
            twins[node.id] = tops[top] + dot + part
    return twins


def _drawing(title: str, graph: Graph, mark: Mark | None = None, other: Graph | None = None) -> Drawing:
    """With a mark, on whatever the other graph lacks."""
    other = other or Graph("", (), ())
    twins, labels, edges = _twins(graph, other), {n.id: n.label for n in other.nodes}, set(other.edges)
    position = {node.id: index for index, node in enumerate(graph.nodes)}

    def arrow(edge: GraphEdge) -> Arrow:
        kept = GraphEdge(twins.get(edge.source, ""), twins.get(edge.target, ""), edge.kind) in edges
        return Arrow(position[edge.source], position[edge.target], edge.kind, None if kept else mark)

    steps = (node for node in graph.nodes if node.kind != "state")
    marked = {node.id: mark for node in steps if mark and labels.get(twins.get(node.id, "")) != node.label}
    return Drawing(one_line(title), graph.nodes, tuple(map(arrow, graph.edges)), marked)
