"""A card that can break a rule of its game.

Each game lists what holds of every legal state, such as that no count is negative. Every proof about the
game leans on that list, so each ability is proved to keep it, and so is each move of a game that has moves.
A finding comes with a run from a legal state to an illegal one. This card would get one, if the model let the
fourth shield stay:

    Give a character 4 shields.

If the card is meant to make an exception, the game's model needs to know of it. Otherwise reword the card.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...lang.schema import Lemma
from ...lang.terms import END, any_of, at
from ...results import Level
from .base import Flaw

if TYPE_CHECKING:
    from .inspection import Inspection

LEVEL: Level = "error"
WHY = "Play can reach a state that the rules do not provide for."


def find(card: Inspection) -> Iterator[Flaw]:
    for probe in card.probes:
        if probe.ability.failures or not (doubtful := probe.doubtful_invariants()):
            continue
        # Induction names only the first that it fails on, so any of the others may be broken instead.
        goals = {lemma: ~at(END, lemma.claim) for lemma in (*doubtful, *card.game.schema.invariants)}
        suspects = goals if probe.found_quickly(any_of(*goals.values())) else {}
        examples = ((lemma, probe.example(goal).witness) for lemma, goal in suspects.items())
        flaws = (
            Flaw(message("It", lemma), probe.ability.span, "witness", witness=run, rule=lemma.rule)
            for lemma, run in examples
            if run
        )
        if flaw := next(flaws, None):
            yield flaw
        else:
            card.undecided = True


def message(subject: str, lemma: Lemma) -> str:
    return f"{subject} can break the rule that {lemma.text}" + (f" ({lemma.rule})." if lemma.rule else ".")
