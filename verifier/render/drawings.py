"""What the graph formats draw: each graph of a result, with the edges that a new wording changed marked."""

from __future__ import annotations

import textwrap
from collections.abc import Collection
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, TypeAlias

from ..results import CardDiff, DiffResult, Graph, GraphEdge, GraphNode, GraphResult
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


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Drawing:
    title: str
    nodes: tuple[GraphNode, ...]
    arrows: tuple[Arrow, ...]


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
    """Each ability whose graph changed: the old one with its lost edges, and the new with its gained."""
    pairs = list(zip_longest(card.old_graphs, card.new_graphs))
    drawn = []
    for number, (old, new) in enumerate(pairs, 1):
        lost, gained = _only_in(old, new, card.edges_removed), _only_in(new, old, card.edges_added)
        if old and new and old.title == new.title and not (lost or gained):
            continue
        if old and (lost or gained or not new):
            title = _numbered(f"{prefix}Old wording", number, len(pairs) > 1)
            drawn.append(_drawing(title, old, lost, "removed"))
        if new:
            title = _numbered(f"{prefix}New wording", number, len(pairs) > 1)
            drawn.append(_drawing(title, new, gained, "added"))
    return drawn


def untitled(graph: Graph | None) -> list[Drawing]:
    """For a page that already says whose graph it is. A lone box would tell nothing."""
    return [_drawing("", graph)] if graph and graph.edges else []


def label_lines(node: GraphNode) -> list[str]:
    number = f"{node.id}. " if node.kind in ("effect", "unread") and node.parent is None else ""
    lines = textwrap.wrap(one_line(number + node.label), _LINE_LENGTH) or [""]
    return [*lines, "(not understood)"] if node.kind == "unread" else lines


def _numbered(title: str, number: int, several: bool) -> str:
    return f"{title}, ability {number}" if several else title


def _only_in(graph: Graph | None, other: Graph | None, changed: Collection[GraphEdge]) -> set[GraphEdge]:
    """Every ability numbers its effects from 1, so a changed edge has namesakes that did not change."""
    return set(graph.edges if graph else ()).intersection(changed).difference(other.edges if other else ())


def _drawing(
    title: str, graph: Graph, changed: Collection[GraphEdge] = (), mark: Mark | None = None
) -> Drawing:
    position = {node.id: index for index, node in enumerate(graph.nodes)}
    arrows = tuple(
        Arrow(position[edge.source], position[edge.target], edge.kind, mark if edge in changed else None)
        for edge in graph.edges
    )
    return Drawing(one_line(title), graph.nodes, arrows)
