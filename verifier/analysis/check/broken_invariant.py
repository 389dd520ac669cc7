"""A card that can break a rule of its game.

Each game lists what holds of every legal state, such as that no count is negative. Every proof about the
game leans on that list, so each ability is proved to keep it, and so is each move of a game that has moves.
A finding comes with a run from a legal state to an illegal one.

    Give a character 4 shields.

That would be a finding if the model let the fourth shield stay. If the card is meant to make an exception,
the game's model needs to know of it; otherwise reword the card.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...lang.schema import Lemma
from ...lang.terms import END, at
from ...results import Level
from .base import Flaw

if TYPE_CHECKING:
    from .inspection import Inspection

LEVEL: Level = "error"


def find(card: Inspection) -> Iterator[Flaw]:
    for probe in card.probes:
        for lemma in () if probe.ability.snags else probe.doubtful_invariants():
            verdict = probe.example(~at(END, lemma.claim))
            card.undecided |= verdict.basis in (None, "bounded") and not verdict.unread
            if verdict.basis == "witness":
                yield Flaw(message("It", lemma), probe.ability.span, "witness", witness=verdict.witness)


def message(subject: str, lemma: Lemma) -> str:
    return f"{subject} can break the rule that {lemma.text}" + (f" ({lemma.rule})." if lemma.rule else ".")
