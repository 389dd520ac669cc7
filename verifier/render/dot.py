"""Dependency graphs in Graphviz's language."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..results import DiffResult, GraphResult
from .drawings import MARK_COLOURS, Drawing, Role, drawings, label_lines

RESULTS = (GraphResult, DiffResult)

_NODES = {
    "effect": 'style="rounded,filled", fillcolor="#e7eefb"',
    "move": 'style="rounded,filled", fillcolor="#e7eefb"',
    "clause": "style=rounded",
    "unread": 'style="rounded,filled,dashed", fillcolor="#fdf3d7"',
    "state": "shape=ellipse, color=gray50, fontsize=10",
}
_ARROWS: dict[Role, str] = {
    "link": "style=bold",
    "part": "arrowhead=none",
    "refers": "style=dashed",
    "data": "style=dotted",
}
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "<": "&lt;", ">": "&gt;"})


def render(result: GraphResult | DiffResult) -> str:
    lines = [
        "digraph dependencies {",
        '  graph [fontname="Helvetica"];',
        '  node [fontname="Helvetica", fontsize=12, shape=box];',
        '  edge [fontname="Helvetica", fontsize=10];',
        *(
            line
            for number, drawing in enumerate(drawings(result))
            for line in _cluster(f"g{number}", drawing)
        ),
        "}",
    ]
    return "\n".join(lines) + "\n"


def _cluster(name: str, drawing: Drawing) -> Iterator[str]:
    yield f"  subgraph cluster_{name} {{"
    yield f"    label={_quoted([drawing.title])};"
    for index, node in enumerate(drawing.nodes):
        yield f"    {name}n{index} [label={_quoted(label_lines(node))}, {_NODES[node.kind]}];"
    for arrow in drawing.arrows:
        attributes = [f"label={_quoted([arrow.label])}", _ARROWS[arrow.role]]
        if arrow.mark:
            colour = MARK_COLOURS[arrow.mark]
            attributes.append(f'color="{colour}", fontcolor="{colour}", penwidth=2.5')
        yield f"    {name}n{arrow.source} -> {name}n{arrow.target} [{', '.join(attributes)}];"
    yield "  }"


def _quoted(lines: Iterable[str]) -> str:
    return '"' + "\\n".join(line.translate(_ESCAPES) for line in lines) + '"'
