"""What several results hold."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from typing import Any, Literal, TypeAlias

from ..values import frozen

StateData: TypeAlias = Mapping[str, Any]
"""A state as a state file would hold it."""

Basis: TypeAlias = Literal["witness", "proof", "bounded"]
Level: TypeAlias = Literal["error", "warning", "note"]
Span: TypeAlias = tuple[int, int]


@frozen
class Basics:
    """What an answer rests on."""

    game: str
    rules: str
    readings: Mapping[str, str]
    notes: tuple[str, ...] = ()
    """Whole sentences: other text in force, restatements, unverified figures, cards left out."""
    defaults: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """By key of a state file, each default that is not 0, false or empty. States leave them out."""


@frozen
class TraceLine:
    kind: Literal["effect", "move", "event", "reason", "choice", "chance", "unread", "refused", "endless"]
    text: str
    rule: str = ""
    effect: int | None = None
    who: str = ""


@frozen
class Witness:
    start: StateData
    steps: tuple[TraceLine, ...]
    end: StateData
    moves: tuple[str, ...] = ()
    """The script that `resolve` replays from `start`, for a question about the whole game."""
    minimised: bool = True
    complete: bool = True
    """False where the run stops at unread text, after the answer is settled: `end` is the state there."""


@frozen
class GraphNode:
    id: str
    kind: Literal["effect", "clause", "move", "unread", "state"]
    label: str
    rule: str = ""
    parent: str | None = None
    span: Span | None = None


@frozen
class GraphEdge:
    source: str
    target: str
    kind: str
    """order, then, to, if, otherwise, unless, or, refers, reads or writes; or has, from a step to its part."""


@frozen
class Graph:
    title: str
    nodes: tuple[GraphNode, ...]
    edges: tuple[GraphEdge, ...]
