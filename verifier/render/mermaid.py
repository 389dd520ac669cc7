"""Dependency graphs as a Mermaid flowchart, which GitHub draws inside Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ..results import DiffResult, GraphResult
from .drawings import MARK_COLOURS, Drawing, Role, drawings, label_lines

RESULTS = (GraphResult, DiffResult)

_SHAPES = {"effect": "[{}]", "move": "[{}]", "clause": "({})", "unread": "{{{{{}}}}}", "state": "([{}])"}
_ARROWS: dict[Role, str] = {"link": "==>", "part": "---", "refers": "-->", "data": "-.->"}
# Quotes do not stop Mermaid from reading HTML, Markdown, icons, mathematics and directives in a label.
_SPECIAL = re.compile(r"[^\w ,.'?/-]|_|^-|(?<=\w)\.(?=\w)|(?<=\d)\.")


def render(result: GraphResult | DiffResult) -> str:
    drawn = drawings(result)
    lines = ["flowchart TD"]
    for number, drawing in enumerate(drawn):
        lines += _subgraph(f"g{number}", drawing)
    for index, arrow in enumerate(arrow for drawing in drawn for arrow in drawing.arrows):
        if arrow.mark:
            lines.append(f"  linkStyle {index} stroke:{MARK_COLOURS[arrow.mark]},stroke-width:4px")
    return "\n".join(lines) + "\n"


def _subgraph(name: str, drawing: Drawing) -> Iterator[str]:
    yield f"  subgraph {name} [{_quoted([drawing.title])}]"
    yield "    direction TB"
    for index, node in enumerate(drawing.nodes):
        yield f"    {name}n{index}{_SHAPES[node.kind].format(_quoted(label_lines(node)))}"
    for arrow in drawing.arrows:
        link = f"{_ARROWS[arrow.role]}|{_quoted([arrow.label])}|"
        yield f"    {name}n{arrow.source} {link} {name}n{arrow.target}"
    yield "  end"


def _quoted(lines: Iterable[str]) -> str:
    escaped = (_SPECIAL.sub(lambda found: f"#{ord(found[0])};", line) for line in lines)
    return f'"{"<br>".join(escaped) or " "}"'
