"""What each command returns: plain data. As JSON, a result's keys are the names of its fields."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

StateData: TypeAlias = Mapping[str, Any]
"""A state as a state file would hold it."""

Basis: TypeAlias = Literal["witness", "proof", "bounded"]
Level: TypeAlias = Literal["error", "warning", "note"]
Span: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class Basics:
    """What an answer rests on."""

    game: str
    rules: str
    readings: Mapping[str, str]
    notes: tuple[str, ...] = ()
    """Whole sentences: other text in force, restatements, unverified figures, cards left out."""
    defaults: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """By key of a state file, each default that is not 0, false or empty. States leave them out."""


@dataclass(frozen=True)
class TraceLine:
    kind: Literal["effect", "move", "event", "reason", "choice", "chance", "unread", "refused", "endless"]
    text: str
    rule: str = ""
    effect: int | None = None
    who: str = ""


@dataclass(frozen=True)
class Witness:
    start: StateData
    steps: tuple[TraceLine, ...]
    end: StateData
    moves: tuple[str, ...] = ()
    """The script that `resolve` replays from `start`, for a question about the whole game."""
    minimised: bool = True
    complete: bool = True
    """False where the run stops at unread text, after the answer is settled: `end` is the state there."""


@dataclass(frozen=True)
class Reason:
    """One line of a proof's reason: an effect or move that it needs, or a fact about legal states."""

    text: str
    detail: str = ""
    rule: str = ""
    effect: int | None = None


@dataclass(frozen=True)
class Answer:
    question: str
    """In the question language."""
    card: str | None
    answer: Literal["yes", "no", "unknown"]
    basis: Basis | None
    basics: Basics
    bounds: Mapping[str, int] = field(default_factory=dict)
    witness: Witness | None = None
    reasons: tuple[Reason, ...] = ()
    why_unknown: str = ""
    unread: tuple[str, ...] = ()
    """The words that leave it unknown."""
    code: str | None = None
    title: str = ""
    """The named question that this is a reading of."""
    reading: str = ""
    """That reading, in words."""
    from_one_state: bool = False
    graph: Graph | None = field(default=None, repr=False)
    """The ability that it is about."""
    provisional: Literal["yes", "no"] | None = None
    """Where unread words leave it unknown: the answer if they did nothing."""
    provisional_basis: Basis | None = None
    assumed: tuple[str, ...] = ()
    """Unread words that the answer takes to do nothing."""


@dataclass(frozen=True)
class AskResult:
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Resolution:
    steps: tuple[TraceLine, ...]
    end: StateData
    status: Literal["done", "unread", "endless"]
    choices: tuple[str, ...] = ()
    """The values of `--choose` that repeat it."""


@dataclass(frozen=True)
class ResolveResult:
    card: str | None
    start: StateData
    runs: tuple[Resolution, ...]
    basics: Basics


@dataclass(frozen=True)
class GraphNode:
    id: str
    kind: Literal["effect", "clause", "move", "unread", "state"]
    label: str
    rule: str = ""
    parent: str | None = None
    span: Span | None = None


@dataclass(frozen=True)
class GraphEdge:
    source: str
    target: str
    kind: str
    """order, then, to, if, otherwise, unless, or, refers, reads or writes; or has, from a step to its part."""


@dataclass(frozen=True)
class Graph:
    title: str
    nodes: tuple[GraphNode, ...]
    edges: tuple[GraphEdge, ...]


@dataclass(frozen=True)
class GraphResult:
    card: str | None
    graphs: tuple[Graph, ...]
    basics: Basics


@dataclass(frozen=True)
class Unexplained:
    """Words that were not read."""

    text: str
    span: Span
    cause: str
    nearest: tuple[str, ...] = ()
    """Phrases that the grammar does read."""


@dataclass(frozen=True)
class ShownEffect:
    number: int
    text: str
    depends_on: tuple[str, ...]
    reads: tuple[str, ...]
    writes: tuple[str, ...]
    read: bool
    read_back: str | None = None
    """What it was taken to mean. None where it is unread."""


@dataclass(frozen=True)
class ShownAbility:
    number: int | None
    """What `--ability` calls it; None where it is not resolvable."""
    kind: str
    text: str
    effects: tuple[ShownEffect, ...]
    unread: tuple[Unexplained, ...]
    read_back: str | None = None
    """What it was taken to mean apart from its effects: its trigger, or all of an ability that has no effects."""


@dataclass(frozen=True)
class ShowResult:
    name: str
    code: str | None
    text: str
    figures: Mapping[str, Any]
    abilities: tuple[ShownAbility, ...]
    slips: tuple[str, ...]
    basics: Basics
    read_back: str | None = None
    """The whole card, as a text that is read to the same tree. None where anything is unread."""


@dataclass(frozen=True)
class ShownCard:
    code: str | None
    name: str
    text: str
    read_back: str | None
    unread: tuple[Unexplained, ...]
    notes: tuple[str, ...]
    """Such as that `text` is a restatement."""


@dataclass(frozen=True)
class ShowAllResult:
    cards: tuple[ShownCard, ...]
    basics: Basics


@dataclass(frozen=True)
class QuestionReading:
    reading: str
    question: str


@dataclass(frozen=True)
class NamedQuestion:
    game: str
    title: str
    readings: tuple[QuestionReading, ...]
    about: Literal["card", "game"] = "game"


@dataclass(frozen=True)
class QuestionsResult:
    questions: tuple[NamedQuestion, ...]


@dataclass(frozen=True)
class ExplainResult:
    name: str
    title: str
    text: str


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class IntentVerdict:
    intent: str
    status: Literal["kept", "leaks", "unknown"]
    basis: Basis | None = None
    bounds: Mapping[str, int] = field(default_factory=dict)
    leak: DiffWitness | None = None
    """A state outside the intent where the wordings differ."""
    unchanged_state: StateData | None = None
    """A state inside the intent where they do not: the intent promises a change that does not happen."""


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Expectation:
    name: str
    question: str
    status: Literal["held", "failed", "unknown"]
    basis: Basis | None = None
    bounds: Mapping[str, int] = field(default_factory=dict)
    detail: str = ""
    witness: Witness | None = None
    card: str | None = None
    file: str | None = None
    line: int | None = None
    notes: tuple[str, ...] = ()
    sheet: str | None = None
    provisional: Literal["held", "failed"] | None = None
    """Where unread words leave it unknown: the status if they did nothing."""
    assumed: tuple[str, ...] = ()
    """Unread words that the status takes to do nothing."""


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Finding:
    check: str
    level: Level
    card: str | None
    message: str
    file: str | None
    line: int | None
    column: int | None = None
    code: str | None = None
    text: str = ""
    span: Span | None = None
    """The words of `text` to underline."""
    basis: Basis | None = None
    bounds: Mapping[str, int] = field(default_factory=dict)
    witness: Witness | None = None
    graph: Graph | None = field(default=None, repr=False)
    """The ability that it is about."""
    sheet: str | None = None
    """In a workbook that has several."""


@dataclass(frozen=True)
class Tally:
    total: int = 0
    modelled: int = 0


@dataclass(frozen=True)
class CheckResult:
    findings: tuple[Finding, ...]
    expectations: tuple[Expectation, ...]
    cards: Tally
    abilities: Tally
    basics: tuple[Basics, ...]
    undecided: tuple[str, ...] = ()
    """Checks that were left open, each as "card: check", and files that were not read, as "file: why"."""
    silenced: int = 0
    """Findings that an `allow` or the baseline hides."""
    fail_on: Level = "error"
    pages: tuple[ExplainResult, ...] = ()
    """The manual page of each check that ran."""
    skipped: tuple[str, ...] = ()
    """The files, sheets and columns that are taken for no part of the set."""


@dataclass(frozen=True)
class UnreadPhrase:
    phrase: str
    cards: int
    example: str


@dataclass(frozen=True)
class CoverageResult:
    cards: Tally
    abilities: Tally
    sets: Mapping[str, Mapping[str, Tally]]
    """For each set, its "cards" and "abilities"."""
    kinds: Mapping[str, Tally]
    unread: tuple[UnreadPhrase, ...]


@dataclass(frozen=True)
class Odds:
    """Fractions as text, such as "19/144". Both are None where they are unknown, or refused."""

    vary: Mapping[str, int]
    min: str | None
    max: str | None
    why_unknown: str = ""
    refused: str = ""
    """Why this cell of a table has no odds: its script is illegal or unfinished."""
    condition: str = ""
    """Where some runs do not count: which do. The two figures below are the chance of that."""
    condition_min: str | None = None
    condition_max: str | None = None
    notes: tuple[str, ...] = ()
    """Whole sentences: each move with a "?" that no run makes."""


@dataclass(frozen=True)
class OddsResult:
    expression: str
    odds: tuple[Odds, ...]
    basics: Basics
    setting: tuple[str, ...] = field(default=(), repr=False)
    """The card, `set` and moves that they are about, as they were typed."""
