"""What the checks make of one card, or of a game's moves."""

from __future__ import annotations

from ...results import Finding
from ...values import by_value
from ..coverage import Census


@by_value
class Report:
    census: Census
    findings: tuple[Finding, ...] = ()
    """Without their file and line, so that a report outlasts an edit elsewhere in the file."""
    undecided: tuple[str, ...] = ()
    """The checks that left a question open."""
    notes: tuple[str, ...] = ()
    """The owner's restatement and keywords that it rests on."""
