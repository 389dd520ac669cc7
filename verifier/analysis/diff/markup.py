"""The words and the links of the graphs that only one wording has."""

from __future__ import annotations

import difflib
import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from ...results import Graph, GraphEdge

_LONG = 400
"""Matching more tokens than this can take time in their cube, so a common start and end are taken off first."""


def edges_only_in(graphs: Sequence[Graph], others: Sequence[Graph]) -> tuple[GraphEdge, ...]:
    twins = [*(set(graph.edges) for graph in others), *(set() for _ in graphs)]
    return tuple(
        edge for graph, twin in zip(graphs, twins, strict=False) for edge in graph.edges if edge not in twin
    )


def word_diff(old: str, new: str) -> tuple[tuple[Literal["same", "old", "new"], str], ...]:
    before, after = (re.findall(r"\w+(?:'\w+)?|\s+|\S", text) for text in (old, new))
    head = tail = 0
    if len(before) > _LONG:
        head = _alike(before, after)
        tail = _alike(before[head:][::-1], after[head:][::-1])
    opening, closing = "".join(before[:head]), "".join(before[len(before) - tail :])
    before, after = (tokens[head : len(tokens) - tail] for tokens in (before, after))
    pieces = [(opening, opening)] if opening else []
    for _, start, end, new_start, new_end in difflib.SequenceMatcher(
        None, before, after, autojunk=len(before) > _LONG
    ).get_opcodes():
        gone, come = "".join(before[start:end]), "".join(after[new_start:new_end])
        # A lone space between two changes would chop one change into crumbs.
        if gone != come and len(pieces) > 1 and pieces[-1] == (" ", " "):
            pieces.pop()
            earlier = pieces.pop()
            gone, come = f"{earlier[0]} {gone}", f"{earlier[1]} {come}"
        pieces.append((gone, come))
    parts: list[tuple[Literal["same", "old", "new"], str]] = []
    for gone, come in [*pieces, (closing, closing)]:
        parts += [("same", gone)] if gone == come else [("old", gone), ("new", come)]
    return tuple(part for part in parts if part[1])


def _alike(one: Sequence[str], other: Sequence[str]) -> int:
    """How many tokens they begin with in common."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))
