"""What an answer must say of the unverified figures and rules, and the limits of the model, that it may rest on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from verifier import game as g

from .spells import ANY_NUMBER, Hits, Spell

_UNVERIFIED = {
    "W4": "That fleeing and absent wizards do not channel is unverified (W4).",
    "W9": "That unspent dice are lost with the phase is unverified (W9).",
    "W17": "That a missed boost does not fall back on the basic spell is unverified (W17).",
    "W40": (
        "What follows a miscast rests on a table that is unverified but for one row (W40, W41). Its blast is"
        " taken to reach only wizards and the unit that the caster stands with."
    ),
    "W44": "That a panic test is passed on two dice at or under Leadership is unverified (W44).",
}
_LIMITS = (
    "The limits on who casts, at what, and with how many dice are in part unverified"
    " (W13, W15, W24, W25, W27, W29, W67)."
)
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
    return (*notes, *_unverified_rules(bodies), _LIMITS)


def _unverified_rules(bodies: Sequence[g.Block]) -> list[str]:
    cited = {getattr(statement, "rule", "") for body in bodies for statement in body.walk()}
    return [note for rule, note in _UNVERIFIED.items() if rule in cited]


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
