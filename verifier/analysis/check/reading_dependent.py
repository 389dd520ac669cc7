"""An outcome that turns on an open reading of the rules.

Where the rules can be read in two ways, a switch chooses. This card does something else under the other
value, so two judges could rule differently on it. A game says which switches are always tried: in Destiny,
`then-scope`, `mid-then` and `false-if`. Most cards that they touch are sound, so their findings are only notes.
Name a switch with `--switch NAME` to have it tried, and its findings be warnings.

    Discard a card from your hand. Gain 1 resource. Then draw a card.

Say what the last effect needs, or put the effects in an order that leaves no doubt.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from ...results import Level, Span
from .base import Flaw, second_run

if TYPE_CHECKING:
    from .inspection import Inspection

LEVEL: Level = "warning"
WHY = "Two judges could rule differently on it."


def find(card: Inspection) -> Iterator[Flaw]:
    for number, ability in enumerate(card.reading.resolvable, 1):
        for name, switch in card.game.switches.items() if not ability.failures else ():
            # The switches that are always tried are about "then".
            unasked = switch.checked and any(effect.is_then for effect in ability.effects)
            if (unasked or name in card.switches) and switch.touches(ability):
                yield from islice(_differences(card, number, ability.span, name), 1)


def _differences(card: Inspection, number: int, span: Span, name: str) -> Iterator[Flaw]:
    switch, usual = card.game.switches[name], card.context.readings[name]
    for value in switch.values:
        if value != usual:
            found = card.compare(
                number, card.context, card.with_reading(name, value), proving=name in card.switches
            )
            card.undecided |= found.verdict == "unknown" and name in card.switches
            if found.verdict == "differs":
                rule = f" ({switch.rule})" if switch.rule else ""
                said = f"It does something else under {name}={value} than under {name}={usual}{rule}."
                yield Flaw(
                    said,
                    span,
                    found.basis,
                    witness=second_run(found.witness),
                    cause=f"The rules leave open {switch.about[0].lower()}{switch.about[1:]}",
                    rule=switch.rule,
                    minor=name not in card.switches,
                )
