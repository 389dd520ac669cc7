"""What an answer must say of the unverified figures and rules, and the limits of the model, that it may rest on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from verifier import game as g

from .spells import ANY_NUMBER, Hits, Spell

_UNVERIFIED = {
    "W4": "who channels (W4)",
    "W9": "the loss of unspent dice (W9)",
    "W17": "a missed boost (W17)",
    "W40": "the miscast table (W40, W41)",
    "W44": "passing a panic test (W44)",
}
_LIMITS = "the limits on casters, targets and dice (W13, W15, W24, W25, W27, W29, W67)"
_BLAST = "A miscast is taken to reach only wizards and the unit that its caster stands with."
_MOST_NAMED = 8


def caveats(cards: Iterable[Spell], body: g.Block) -> tuple[str, ...]:
    notes = [note for card in cards for note in (*card.doubts, *_left_open(card))]
    return tuple(dict.fromkeys([*notes, *_unverified_rules([body])]))


def caveats_of_all(cards: Sequence[Spell], bodies: Sequence[g.Block]) -> tuple[str, ...]:
    """For a question about the whole game, where a line for each card would be too much."""
    notes = []
    if doubtful := [card.name for card in cards if card.doubts]:
        more = f" and {len(doubtful) - _MOST_NAMED} more" * (len(doubtful) > _MOST_NAMED)
        notes.append(f"Some figures are unverified for {', '.join(doubtful[:_MOST_NAMED])}{more}.")
    if any(map(_left_open, cards)):
        notes.append(
            "Where a spell's figures do not give its hits, it may cause any number of casualties."
            " No spell changes a characteristic."
        )
    return (*notes, *_unverified_rules(bodies, _LIMITS))


def _unverified_rules(bodies: Sequence[g.Block], *more: str) -> list[str]:
    cited = {getattr(statement, "rule", "") for body in bodies for statement in body.walk()}
    topics = [*(topic for rule, topic in _UNVERIFIED.items() if rule in cited), *more]
    notes = [f"It may rest on unverified rules: {'; '.join(topics)}."] if topics else []
    return notes + [_BLAST] * ("W40" in cited)


def _left_open(card: Spell) -> list[str]:
    if not card.castable or card.unread:
        return []
    harms = [card.harm(version) for version in range(len(card.casting_values))]
    if card.roams or card.lashes_out or card.waits:
        notes = [f"{card.name} may cause {ANY_NUMBER} in the units that it could reach; wizards are spared."]
    elif ANY_NUMBER in harms:
        notes = [f"The figures of {card.name} do not give its hits: its target alone takes {ANY_NUMBER}."]
    elif all(isinstance(harm, Hits) for harm in harms):
        notes = []
    else:
        notes = [f"What {card.name} does to its target is not among its figures, and is not modelled."]
    remark = card.figures.get("note")
    return notes + ([f'This note on {card.name} is not modelled: "{remark}"'] if remark else [])
