"""A card's figures in words. They stand where another game has printed text."""

from __future__ import annotations

from ..cards.book import Setting
from ..cards.spells import ANY_NUMBER, Spell
from ..state.schema import FIXED, INSTANT

_SPANS = {
    "instant": "instant, leaving nothing behind",
    "remains_in_play": "it remains in play",
    "until_end_of_phase": "fixed, until the phase ends",
    "until_casters_next_magic_phase": "fixed, until its side's next Magic phase",
    "rest_of_game": "fixed, for the rest of the game",
    "until_triggered": "fixed, until it strikes",
}
_POWERS = {
    "auto_dispel": "dispels a spell as it is cast, with no roll",
    "cast_bonus": "adds {} to casting totals",
    "dispel_bonus": "adds {} to dispel totals",
    "channel_bonus": "adds {} to the channelling die",
    "extra_casting_dice_after_roll": "may add a die to a casting roll",
    "extra_dispel_dice_after_roll": "may add a die to a dispel roll",
    "reroll_miscast": "may re-roll a miscast",
}


def item_sentence(item: Spell) -> str:
    powers = [words.format(item.figures[key]) for key, words in _POWERS.items() if item.flag(key)]
    return (
        f"Arcane item{', for one use' * item.flag('one_use')}: {' and '.join(powers) or 'no modelled power'}."
    )


def spell_sentences(spell: Spell, setting: Setting) -> dict[str, str]:
    """A sentence for each stage of the spell, by its title."""
    basic, *boosted = spell.casting_values
    values = f"{basic}+" + "".join(f", boosted {value}+" for value in boosted)
    how_often = "any number of times" if spell.flag("repeatable") else "once"
    harms = [str(harm) for n in range(len(spell.casting_values)) if (harm := spell.harm(n))]
    if spell.roams or spell.lashes_out or spell.waits:
        harms = [f"{ANY_NUMBER} while it is in play"]
    rounds = f"fixed, for {spell.rounds} rounds" if spell.rounds > 1 else _SPANS[spell.lasts]
    burnt = "no more bound spells in this phase" if spell.flag("innate") else "the item is destroyed"
    parts = {
        "Winds": "both pools are filled, if they are not yet",
        "Cast": f"{'bound ' * spell.bound}{spell.type.replace('_', ' ')} on {values}, {how_often} a phase",
        "Dispel": "against the casting total, unless it is irresistible",
        "Effect": ", boosted ".join(dict.fromkeys(harms)) or "none that is modelled",
        "Panic": "a unit that has lost a quarter tests" if harms else "it causes none",
        "Duration": rounds,
        "Miscast": f"after irresistible force, {burnt if spell.bound else 'a roll on the table'}",
        "Ending": ending(spell, setting),
    }
    return {title: f"{title}: {words}." for title, words in parts.items()}


def ending(spell: Spell, setting: Setting) -> str:
    """How it comes to an end under these rules."""
    if spell.duration == INSTANT:
        return "at once, with any spell that a death leaves without caster or target"
    ways = ["when its time is up"]
    if spell.duration != FIXED:
        limited = spell.vortex and setting.reads("vortex-end", "phase-start")
        at_will = "as a phase starts" if limited else "at any time"
        ways = ["when its target dies", "when its caster dies or leaves", f"by its caster's choice {at_will}"]
    if spell.dispellable:
        values = spell.casting_values[: None if setting.reads("boosted-dispel", "boosted") else 1]
        bars = "dispelling and casting" if setting.reads("failed-dispel", "bars-both") else "dispelling"
        needed = ", boosted ".join(f"{value}+" for value in values)
        ways.append(f"by a dispel in a later phase on {needed}, where failure bars {bars}")
    return "; ".join(ways)
