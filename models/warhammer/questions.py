"""The named questions."""

from __future__ import annotations

from verifier import game as g

from .state.traits import CHARACTERISTICS, KINDS, SPECIAL_RULES

_ROLLS = '("winds", "cast", "dispel", "scroll", "decline", "dispel-active")'
_GONE = "not (s.caster.alive and s.caster.on_table)"
_SUPPLY = (
    "len({0}active) + len([p for p in {0}pieces if p.alive]) + len([p for p in {0}pieces if p.on_table])"
)

_READINGS = {
    "can a spell cast with irresistible force ever be dispelled": {
        "At once, by a roll or a scroll": (
            'can (move == "cast" and irresistible_force and (dispelled or end.pending))'
            " or (pending.irresistible and dispelled)"
        ),
        "Later, while it remains in play": (
            'can move == "dispel-active" and dispelled and all(s.irresistible for s in active)'
        ),
    },
    "can a remains-in-play spell outlive its caster": {
        "It is in play after he has died or left the table": (
            f'can any(s.duration == "remains-in-play" and {_GONE} for s in end.active)'
        ),
    },
    "can a fixed-duration spell outlive its caster": {
        "It is in play after he has died": (
            "can all(s.caster.alive for s in active)"
            ' and any(s.duration == "fixed" and not s.caster.alive for s in end.active)'
        ),
    },
    "can a wizard cast one spell twice in a phase": {
        "A spell that does not say so": "can any(s.attempts > 1 and not s.repeatable for s in end.spells)",
        "Any spell among these cards": (
            "can all(s.attempts <= 1 for s in spells) and any(s.attempts > 1 for s in end.spells)"
        ),
    },
    "can a bonus cause irresistible force": {
        "In casting": 'can move == "cast" and irresistible_force and not double_six',
        "In dispelling, a bonus that does not say that it counts as a face": (
            "can irresistible_force and not double_six and dispeller.face_bonus == 0"
        ),
        "In dispelling, a bonus that says so": "can irresistible_force and not double_six",
    },
    "can a pool exceed 12 or go below 0": {
        "More than 12 dice": "can end.you.dice > 12 or end.opponent.dice > 12",
        "Fewer than 0 dice": "can end.you.dice < 0 or end.opponent.dice < 0",
    },
    "must the phase end": {
        "Each roll or answer lowers moves_left, or uses up a spell or a scroll, which may add dice": (
            f"always end.moves_left < moves_left or used_up or move not in {_ROLLS}"
        ),
        "Nothing else within the phase raises it": 'always end.moves_left <= moves_left or used_up or move == "next"',
        "It starts at 37 and never goes below 0": "always 0 <= end.moves_left <= 37",
        "Each other move uses up a spell in play, a life or a place on the table": (
            f'always {_SUPPLY.format("end.")} < {_SUPPLY.format("")} or move not in ("drop", "kill", "leave")'
        ),
    },
}

QUESTIONS = tuple(
    g.NamedQuestion("warhammer", title, tuple(g.QuestionReading(*pair) for pair in readings.items()))
    for title, readings in _READINGS.items()
)

GLOSSARY = {
    "dice": "has {} die/dice",
    "power_dice": "has {} die/dice of power",
    "dispel_dice": "has {} die/dice for dispelling",
    "casting.dice": "uses {} die/dice",
    **{
        f"{noun}s": f"has {{}} {noun}/{noun}s"
        for noun in ("wizard", "unit", "item", "model", "wound", "spell")
    },
    "pieces": "the game: has {} piece/pieces",
    **{f"every {sort}": f"has {{}} {sort}/{sort}s in all" for sort in ("piece", "spell")},
    "active": "the table: has {} spell/spells in play",
    "pending": "waiting spell",
    "caster": "caster",
    "turn": "it: is {whose} turn",
    "phase": "the game: is in the {} phase",
    "winds_rolled": "the game: has|had the winds rolled",
    "move": "the move: is {}",
    "was_cast": "a spell: is|cast",
    "cast_irresistibly": "a spell: is|cast with irresistible force",
    "took_effect": "a spell: takes|effect",
    "lasts": "a spell: stays|in play",
    "remains": "a spell: remains|in play",
    "cast_boosted": "a spell: is|boosted",
    "spell_cast": "a spell: has|been cast",
    "spell_irresistible": "a spell: has|been cast with irresistible force",
    "spell_boosted": "a spell: has|been boosted",
    "spell_dice": "the attempt to cast: has {} die/dice behind it",
    "cast_with": "the attempt to cast: takes {} die/dice",
    "dispelled_with": "the attempt to dispel: takes {} die/dice",
    "casting": "is|the casting side",
    "answering": "is|the dispelling side",
    "hits_taken": "suffers {} hit/hits",
    "wounds_taken": "suffers {} wound/wounds",
    "wounds_regained": "regains {} wound/wounds",
    "dice_gained": "gains {} die/dice",
    "dice_lost": "loses {} die/dice",
    **{
        f"{key}.{name}": f"{verb} {{}} {name.replace('_', ' ')} by the spell"
        for key, verb in (("raised", "gains"), ("lowered", "loses"))
        for name in CHARACTERISTICS
    },
    "ward": "has a ward save of {}",
    "armour": "has an armour save of {}",
    **{f"traits.{name}": f"has|the rule {name.replace('_', ' ')}" for name in SPECIAL_RULES},
    **{f"traits.{name}": f"counts|as {name.replace('_', ' ')}" for name in KINDS},
    "dispelled": "a spell: is|dispelled",
    "miscast": "a spell: is|miscast",
    "used_up": "a spell or scroll: is|used up",
    "panic_test": "some unit: takes|a Panic test",
    "irresistible_force": "a cast or dispel: is|irresistible",
    "double_six": "a roll: shows|two sixes",
    "casts": "casts|the spell",
    "miscasts": "miscasts|the spell",
    "dispels": "dispels|the spell",
    "died": "gets|killed",
    "hurt": "gets|hurt",
    "weakened": "drops|a level",
    "casualties": "loses {} model/models",
    "can_cast": "is|able to cast",
    "can_dispel": "is|able to dispel",
    "wizard": "is|a wizard",
    "side": "belongs to {}",
    "name": "is named {}",
    "on_table": "is|on the table",
    **{flag: f"is|{flag}" for flag in ("alive", "fleeing", "engaged", "irresistible")},
}
