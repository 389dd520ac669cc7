"""Makes a graph small enough to look at. Dealing damage alone touches half a dozen fields of the state."""

from __future__ import annotations

import textwrap
from collections import Counter
from dataclasses import replace

from ..results import GraphNode
from ..values import by_value
from .drawings import BOTH_WAYS, Arrow, Drawing, Mark, label_lines
from .phrases import one_line

_MOST_STATE_ARROWS = 4
_NOTE_LENGTH = 40


@by_value
class Box:
    kind: str
    lines: list[str]
    notes: list[tuple[str, Mark | None]]
    """Lines of small print under the label."""


def condensed(drawing: Drawing) -> tuple[list[Box], list[Arrow]]:
    """State has boxes of its own while its arrows can be followed. Beyond that, each step lists what it uses."""
    drawing = without_lone_clauses(drawing)
    joined = _with_state_joined(drawing)
    if sum(arrow.role == "data" for arrow in joined.arrows) <= _MOST_STATE_ARROWS:
        return [Box(node.kind, label_lines(node), []) for node in joined.nodes], list(joined.arrows)
    steps = {index: node for index, node in enumerate(drawing.nodes) if node.kind != "state"}
    boxes = [Box(node.kind, label_lines(node), _state_used(drawing, index)) for index, node in steps.items()]
    position = {index: kept for kept, index in enumerate(steps)}
    return boxes, [_moved(arrow, position) for arrow in drawing.arrows if arrow.role != "data"]


def without_lone_clauses(drawing: Drawing) -> Drawing:
    """A step's only clause repeats its words, so the step takes over its arrows."""
    parts = [arrow for arrow in drawing.arrows if arrow.role == "part"]
    sizes = Counter(arrow.source for arrow in parts)
    lone = {a.target: a for a in parts if sizes[a.source] == 1 and drawing.nodes[a.target].kind == "clause"}
    nodes: list[GraphNode] = []
    position: dict[int, int] = {}
    for index, node in enumerate(drawing.nodes):  # A step comes before its parts.
        position[index] = position[lone[index].source] if index in lone else len(nodes)
        nodes += [] if index in lone else [node]
    moved = (_moved(arrow, position) for arrow in drawing.arrows if arrow not in lone.values())
    return replace(drawing, nodes=tuple(nodes), arrows=tuple(dict.fromkeys(moved)))


def _with_state_joined(drawing: Drawing) -> Drawing:
    """One node for all the state that the same steps use alike, and one arrow for reading and writing it."""
    groups: dict[object, list[int]] = {}
    for index, node in enumerate(drawing.nodes):
        uses = frozenset((other, arrow.kind, arrow.mark) for arrow, other in _touching(drawing, index))
        groups.setdefault(uses if node.kind == "state" else index, []).append(index)
    nodes = tuple(
        replace(drawing.nodes[group[0]], label=", ".join(drawing.nodes[index].label for index in group))
        for group in groups.values()
    )
    position = {index: joined for joined, group in enumerate(groups.values()) for index in group}
    moved = dict.fromkeys(_moved(arrow, position) for arrow in drawing.arrows)
    arrows = []
    for arrow in moved:
        if arrow.kind == "writes" and Arrow(arrow.target, arrow.source, "reads", arrow.mark) in moved:
            arrows.append(replace(arrow, kind=BOTH_WAYS))
        elif arrow.kind != "reads" or Arrow(arrow.target, arrow.source, "writes", arrow.mark) not in moved:
            arrows.append(arrow)
    return Drawing(drawing.title, nodes, tuple(arrows))


def _state_used(drawing: Drawing, step: int) -> list[tuple[str, Mark | None]]:
    used: dict[tuple[str, Mark | None], list[str]] = {}
    for arrow, other in sorted(_touching(drawing, step), key=lambda pair: pair[0].kind):
        if arrow.role == "data":
            used.setdefault((arrow.label, arrow.mark), []).append(drawing.nodes[other].label)
    return [
        (line, mark)
        for (label, mark), names in used.items()
        for line in textwrap.wrap(one_line(f"{label}: {', '.join(names)}"), _NOTE_LENGTH)
    ]


def _touching(drawing: Drawing, node: int) -> list[tuple[Arrow, int]]:
    """Each arrow at a node, with its other end."""
    outgoing = [(arrow, arrow.target) for arrow in drawing.arrows if arrow.source == node]
    return outgoing + [(arrow, arrow.source) for arrow in drawing.arrows if arrow.target == node]


def _moved(arrow: Arrow, position: dict[int, int]) -> Arrow:
    return replace(arrow, source=position[arrow.source], target=position[arrow.target])
