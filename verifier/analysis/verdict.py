"""What is known of whether some run meets a goal. An answer is this, read through its question's mode."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from typing import TypeAlias

from ..game.base import Scenario
from ..lang import program as forms
from ..question.compile import Question
from ..results import Basis, PoolAccount, Reason, Witness
from ..values import by_value

Pose: TypeAlias = Callable[[Scenario], tuple[Scenario, Question]]
"""Puts a question to a scenario, which it may instrument. It is called again to replay a witness."""

OUT_OF_BUDGET = "the work budget ran out"


@by_value
class Verdict:
    basis: Basis | None
    """"witness" where a run meets the goal, "proof" or "bounded" where none does, None where it is unknown."""
    witness: Witness | None = None
    bounds: Mapping[str, int] = field(default_factory=dict)
    reasons: tuple[Reason, ...] = ()
    why_unknown: str = ""
    unread: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    unverified: tuple[str, ...] = ()
    provisional: Basis | None = None
    """Where cards with unread text leave it unknown: its basis without them."""
    pool: PoolAccount | None = None


UNMET = Verdict(None, why_unknown="no run was found that meets the assumption, so a proof would be empty")


def unknown_for(texts: Iterable[forms.Unread | tuple[str, str]]) -> Verdict:
    """Unknown, because of these words of these cards."""
    pairs = list(dict.fromkeys(t if isinstance(t, tuple) else (t.card, t.text) for t in texts))
    named = some_of(card for card, _ in pairs)
    return Verdict(
        None, why_unknown=f"unread text of {named} could change it", unread=tuple(t for _, t in pairs)
    )


def some_of(names: Iterable[str]) -> str:
    cards = list(dict.fromkeys(names))
    return ", ".join(cards[:12]) + (f" and {len(cards) - 12} more" if len(cards) > 12 else "")


def unread_in(program: forms.Program) -> list[forms.Unread]:
    return [statement for statement in program.walk() if isinstance(statement, forms.Unread)]
