"""What `diff` returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from ..values import frozen
from .checks import Expectation, Finding
from .common import Basics, Basis, Graph, GraphEdge, Span, StateData, TraceLine


@frozen
class DiffWitness:
    start: StateData
    old: tuple[StateData, ...]
    new: tuple[StateData, ...]
    old_steps: tuple[TraceLine, ...] = ()
    new_steps: tuple[TraceLine, ...] = ()
    """One run under each wording; where an end is reached by only one of them, a run to that end."""
    old_end: StateData | None = None
    new_end: StateData | None = None
    moves: tuple[str, ...] = ()


@frozen
class IntentVerdict:
    intent: str
    status: Literal["kept", "leaks", "unknown"]
    basis: Basis | None = None
    bounds: Mapping[str, int] = field(default_factory=dict)
    leak: DiffWitness | None = None
    """A state outside the intent where the wordings differ."""
    unchanged_state: StateData | None = None
    """A state inside the intent where they do not: the intent promises a change that does not happen."""
    intent_text: str | None = None
    """The intent as it was read, in the game's words."""


@frozen
class AbilityDiff:
    """An ability of the old wording with the one of the new that it became, wherever that stands."""

    kind: str
    verdict: Literal["unchanged", "equivalent", "differs", "unknown", "added", "removed"]
    old_span: Span | None = None
    new_span: Span | None = None
    """In the card's `old_text` and `new_text`."""
    old_graph: int | None = None
    new_graph: int | None = None
    """Its index in `old_graphs` and `new_graphs`, where it resolves."""


@frozen
class CardDiff:
    name: str
    code: str | None
    verdict: Literal["unchanged", "equivalent", "differs", "unknown", "added", "removed"]
    basis: Basis | None = None
    bounds: Mapping[str, int] = field(default_factory=dict)
    when: str | None = None
    when_basis: Basis | None = None
    sufficient: str | None = None
    """Where no exact `when` was found: a condition under which they certainly differ."""
    witness: DiffWitness | None = None
    old_text: str = ""
    new_text: str = ""
    words: tuple[tuple[Literal["same", "old", "new"], str], ...] = ()
    """The two texts interleaved, as a word diff."""
    printed: tuple[tuple[Literal["same", "old", "new"], str], ...] = ()
    """The same of the printed texts, where a restatement stands in for either."""
    changes: tuple[str, ...] = ()
    """What differs, in whole sentences: outcomes, who chooses, timing, figures."""
    outcomes: Literal["more", "fewer", "other", "same"] | None = None
    """The ends that the new wording allows from the witness, against the old."""
    edges_removed: tuple[GraphEdge, ...] = ()
    edges_added: tuple[GraphEdge, ...] = ()
    old_graphs: tuple[Graph, ...] = ()
    new_graphs: tuple[Graph, ...] = ()
    why_unknown: str = ""
    intent: IntentVerdict | None = None
    accepted: str | None = None
    notes: tuple[str, ...] = ()
    file: str | None = None
    line: int | None = None
    sheet: str | None = None
    provisional: Literal["equivalent", "differs"] | None = None
    """Where unread words leave it unknown: the verdict if they did nothing."""
    assumed: tuple[str, ...] = ()
    """Unread words of both wordings that the verdict takes to do nothing."""
    when_text: str | None = None
    """`when`, or else `sufficient`, in the game's words."""
    old_read_back: str | None = None
    new_read_back: str | None = None
    """What each wording was taken to mean. None where it has unread words."""
    unread: tuple[str, ...] = ()
    """The words of either wording that are not understood."""
    abilities: tuple[AbilityDiff, ...] = ()
    """In the order of the new wording, and then those that it has lost."""


@frozen
class DiffResult:
    cards: tuple[CardDiff, ...]
    old: Basics
    new: Basics
    broken_rulings: tuple[Expectation, ...] = ()
    """Expectations that held before and do not now."""
    undecided: tuple[str, ...] = ()
    """Files that were not compared, each as "file: why"."""
    skipped: tuple[str, ...] = ()
    """The files, sheets and columns that are taken for no part of the set."""
    findings: tuple[Finding, ...] = ()
    """The decisions that need review, and the rulings that were deleted."""
