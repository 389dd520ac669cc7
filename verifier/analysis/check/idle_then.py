"""A "then" that can never block.

What comes before it is always fully resolved, as "up to" and "any number" are even with none, so unless
another card interferes it only orders the effects. That is legal, but its writer may have meant a condition.

    Reroll up to 2 of your dice. Then draw a card.

If a condition was meant, ask for at least one. Otherwise delete the word, or `allow` the finding.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...question.names import effect_flag
from ...results import Level
from .base import Flaw

if TYPE_CHECKING:
    from .inspection import Inspection

LEVEL: Level = "note"
WHY = "If a condition was meant, players get the later effect for nothing."


def find(card: Inspection) -> Iterator[Flaw]:
    for probe in card.probes:
        for effect in probe.ability.effects:
            if effect.gated and all(failure.span[0] >= effect.span[0] for failure in probe.ability.failures):
                verdict = probe.can(~effect_flag("reached", effect.number), expected=False)
                card.undecided |= verdict.basis is None and not verdict.unread
                if verdict.basis in ("proof", "bounded"):
                    said = 'This "then" never blocks: what comes before it is always fully resolved.'
                    yield Flaw(said, effect.span, verdict.basis, verdict.bounds)
