"""What `check` returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from ..values import frozen
from .answers import Reason
from .cards import Tally
from .common import Basics, Basis, Graph, Level, Span, Witness
from .reference import ExplainResult


@frozen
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
    question_text: str | None = None
    """Where a formula fails: what it says, as a clause in the game's words."""
    suggestion: str | None = None
    """Where it fails: the least rewording of its card under which it and those beside it hold."""


@frozen
class Review:
    """How a card has changed since a decision was made on it."""

    old_text: str
    new_text: str
    remarks: tuple[str, ...]
    """Whole sentences: other changes, and where the effects of a ruling went."""
    command: str
    """The one that approves it."""


@frozen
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
    review: Review | None = None
    kind: Literal["fault", "unread"] = "fault"
    """ "unread" says what the verifier could not read or check, and nothing against the card."""
    cause: str = ""
    """A headline that all findings with this cause share, so that it can be shown once with its cards."""
    why: str = ""
    """Why it matters in the game."""
    reasons: tuple[Reason, ...] = ()
    """What a proof rests on, each with the number of its rule."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """The text of each rule that it cites, by its number."""
    remedy: str = ""
    correction: str | None = None
    """What to write in place of the words of `span`, or of the faulty figure."""
    cards: tuple[str, ...] = ()
    """Where several cards take part, the names of all."""


@frozen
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
