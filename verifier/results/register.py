"""What `rulings` and `approve` return."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Literal

from ..values import frozen
from .common import Basics

if TYPE_CHECKING:
    from .checks import Expectation, Review


@frozen
class RuledCard:
    name: str
    code: str | None
    text: str
    """As it is printed, without markup."""
    in_state: bool = False
    """Only the ruling's state names it."""


@frozen
class RegisteredRuling:
    name: str
    status: Literal["held", "failed", "unknown", "needs-review", "superseded"]
    game: str
    cards: tuple[RuledCard, ...]
    """Those that it is about, its own first."""
    expect: tuple[str, ...]
    """With today's numbers for effects, unless it is superseded."""
    says: tuple[str | None, ...]
    """Its refusal, or each of its questions, in the game's words. None where there are none for it."""
    setting: tuple[str, ...] = ()
    """Its wording, other cards, state and moves, as whole sentences."""
    date: str | None = None
    source: str | None = None
    note: str | None = None
    superseded_by: str | None = None
    rules: str = ""
    readings: Mapping[str, str] = field(default_factory=dict)
    """Those in which it differs from the rules in force today."""
    expectations: tuple[Expectation, ...] = ()
    reviews: tuple[Review, ...] = ()
    """One for each card whose wording has changed since."""
    file: str | None = None
    line: int | None = None
    sheet: str | None = None


@frozen
class RulingsResult:
    rulings: tuple[RegisteredRuling, ...]
    basics: tuple[Basics, ...]
    card: str | None = None
    skipped: tuple[str, ...] = ()
    """The rulings that are left out, as their cards are not legal."""


@frozen
class Approval:
    decision: Literal["ruling", "reads_as", "accept", "baseline"]
    name: str
    """The ruling's name, the restatement, the reason, or the check."""
    status: Literal["recorded", "unchanged", "refused"]
    file: str
    remarks: tuple[str, ...] = ()


@frozen
class ApproveResult:
    name: str
    code: str | None
    text: str
    approvals: tuple[Approval, ...]
