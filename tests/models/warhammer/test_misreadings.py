"""Words that could be dropped unseen are acted on, or stay unread."""

import pytest

from tests.support.magic import GAME, card, chance, context

HEX = {"type": "hex", "casting_value": 3, "duration": "rest_of_game"}
ITEM, ATTRIBUTE = {"kind": "arcane"}, {"kind": "attribute", "lore": "zeal"}
CAST = "cast Blight by Red at Foe roll 4"


@pytest.mark.parametrize(
    ("figures", "text", "read", "unread"),
    [
        (HEX, "The {} gains 1 power die.", "caster", "target"),
        (ITEM, "Instead of dispelling: the {} gains a dispel die.", "bearer", "caster"),
        (HEX, "The target suffers D3 {} that are D3 more against Undead.", "Strength 4 hits", "wounds"),
        (HEX, "{} suffers a Strength 5 hit that pierces ranks.", "The target", "Each model in the target"),
        (HEX, "The target has -3 {}, to a minimum of 1.", "Strength", "to cast"),
        (HEX, "The target's {} is reduced by 3, to a minimum of 1.", "Strength", "armour save"),
        (HEX, "The target takes a Panic test. If the target is {}, it loses a model.", "engaged", "fleeing"),
        (
            ATTRIBUTE,
            "After a spell of this lore takes effect: the target suffers a Strength 4 hit{}.",
            " with no armour saves allowed",
            ". No armour saves are allowed",
        ),
    ],
)
def test_what_the_model_would_pass_over_is_unread(figures, text, read, unread):
    readings = (
        GAME.read(card("Blight", text.format(words), **figures), context()) for words in (read, unread)
    )
    assert [bool(reading.failures) for reading in readings] == [False, True]


def table(*friends, **foes):
    red = {"name": "Red", "level": 4, "spells": ["Blight"], **({"unit": "Guard"} if friends else {})}
    return {"you": {"dice": 1, "wizards": [red, *friends], "units": [{"name": "Guard"}]}, "opponent": foes}


def after(text, claim, state, answer="decline", *others):
    return chance(claim, state, CAST, answer, cards=[card("Blight", text, **HEX), *others])


def test_hits_grow_against_each_kind_that_is_named():
    text = "The target suffers a Strength 4 hit that is 2 more against Undead. Its hits are 4 more against cavalry."
    state = table(units=[{"name": "Foe", "traits": ["undead", "cavalry"]}])
    assert after(text, "end.opponent.units[0].hits_taken == 7", state) == "1/1"


def test_a_wizard_by_himself_tests_for_panic():
    state = table(wizards=[{"name": "Foe"}])
    assert after("The target takes a Panic test.", "end.opponent.wizards[0].fleeing", state) == "5/12"
    state = table(wizards=[{"near_friends": True}], units=[{"name": "Foe"}])
    assert after("The target is slain.", "end.opponent.wizards[0].fleeing", state) == "5/12"


@pytest.mark.parametrize(("stands", "odds"), [({"unit": "Guard"}, ("0/1", "1/1")), ({}, "0/1")])
def test_wizards_in_one_unit_may_touch(stands, odds):
    text = "Each friendly wizard in base contact with the caster loses a wound."
    assert after(text, "not end.you.wizards[1].alive", table(stands, units=[{"name": "Foe"}])) == odds


def test_the_harm_of_a_scroll_is_not_the_spells():
    scroll = card("Thorn", "Instead of dispelling: the bearer loses a wound.", **ITEM)
    state = table(wizards=[{"name": "Foe", "wounds": 2, "items": ["Thorn"]}])
    text = "The target loses a wound. Gain a power die for each unsaved wound caused."
    assert after(text, "end.you.dice == 1", state, "scroll by Foe", scroll) == "1/1"


@pytest.mark.parametrize(("subject", "is_read"), [("wounds", True), ("hits", False)])
def test_what_is_said_of_hits_does_not_pass_to_direct_wounds(subject, is_read):
    text = f"The target suffers a Strength 4 hit. The target suffers D3 wounds. Its {subject} are flaming."
    made = card("Blight", text, **HEX)
    assert (not GAME.read(made, context(made)).failures) == is_read
