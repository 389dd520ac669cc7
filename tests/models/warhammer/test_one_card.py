"""A card by itself stands for every occasion on which it can act."""

import pytest

from tests.support.magic import GAME, card, context
from verifier.analysis.ask import ask
from verifier.analysis.diff import behaviour, diff_card
from verifier.analysis.diff.comparison import Comparison
from verifier.game import Request, StateFile

MISSILE = {"type": "magic_missile", "casting_value": 3, "duration": "rest_of_game"}
ATTRIBUTE = {"kind": "attribute", "lore": "zeal"}
ITEM = {"kind": "arcane"}
LATER, AFTER = "At the end of each Magic phase:", "After a spell of this lore takes effect:"
GAIN = "gain 1 power die."


def table(*units, caster=None):
    you = {"dice": 1, "wizards": [{"level": 4, **(caster or {})}]}
    return StateFile({"you": you, "opponent": {"wizards": [{"level": 1}], "units": list(units)}})


@pytest.mark.parametrize(
    ("figures", "text", "ability", "state", "claim"),
    [
        (MISSILE, "The target rallies.", 1, table({}), "target.wizard"),
        (MISSILE, "It affects all enemy units within 6 inches. The target rallies.", 1, table({}), "target"),
        (MISSILE, "The target rallies.", 2, table({}), "target.wizard"),
        (
            MISSILE,
            f"{LATER} if the target is in combat, it rallies.",
            2,
            table({"engaged": True}),
            "fires(1)",
        ),
        (
            MISSILE,
            f"{LATER} if the caster is slain, the target rallies.",
            2,
            table(caster={"alive": False}),
            "fires(1)",
        ),
        (ATTRIBUTE, f"{AFTER} if the target is slain, {GAIN}", 1, table({"models": 0}), "fires(1)"),
        (ATTRIBUTE, f"{AFTER} if any models are slain, {GAIN}", 1, table({}), "fires(1)"),
        (
            ATTRIBUTE,
            f"{AFTER} gain a power die for each unsaved wound caused.",
            1,
            table({"lost": 11}),
            "end.you.dice_gained == 11",
        ),
        (ATTRIBUTE, f"{AFTER} if the caster is not a wizard, {GAIN}", 1, None, "fires(1)"),
        (
            ITEM,
            "Instead of dispelling: if the caster is not a wizard, the spell is dispelled.",
            1,
            None,
            "fires(1)",
        ),
    ],
)
def test_an_occasion_is_not_left_out(figures, text, ability, state, claim):
    request = Request(context(), card("Blight", text, **figures), ability, state=state)
    assert ask(GAME, request, f"can {claim}").basis == "witness"


@pytest.mark.parametrize(
    ("figures", "old", "new"),
    [
        (
            MISSILE,
            "The target loses a model at the end of each Magic phase. The caster loses a wound.",
            "The target loses a model. The caster loses a wound at the end of each Magic phase.",
        ),
        (
            MISSILE,
            f"{LATER} the target loses a wound.\n{LATER} the target regains a wound.",
            f"{LATER} the target regains a wound.\n{LATER} the target loses a wound.",
        ),
        (
            MISSILE,
            "Each enemy unit within 6 inches rallies. Each friendly unit within 12 inches rallies.",
            "Each friendly unit within 6 inches rallies. Each enemy unit within 12 inches rallies.",
        ),
        (
            MISSILE,
            "The target suffers a hit with a Strength equal to the caster's Toughness.",
            "The target suffers a hit with a Strength equal to the caster's unmodified Toughness.",
        ),
        (ATTRIBUTE, f"{AFTER} {GAIN}", f"{AFTER} {GAIN} Its hits are flaming."),
    ],
)
def test_equal_programs_prove_nothing_of_what_they_leave_out(monkeypatch, figures, old, new):
    monkeypatch.setattr(behaviour.Rivals, "compare", lambda _: Comparison("equivalent", "proof"))
    cards = [card("Blight", text, **figures) for text in (old, new, old + " ")]
    verdicts = [diff_card(GAME, cards[0], one, context(), context(), detailed=False) for one in cards[1:]]
    assert [(found.verdict, found.unread) for found in verdicts] == [("unknown", ()), ("equivalent", ())]


@pytest.mark.parametrize(
    ("figures", "text", "old", "new"),
    [
        (MISSILE, "When the caster miscasts: {}.", "ignore the miscast", "shrug it off"),
        (
            ITEM,
            "{}. Before the bearer rolls to cast: add 1 to the total.",
            "One use only",
            "It works but once",
        ),
    ],
)
def test_words_that_became_unread_make_no_other_ability_differ(figures, text, old, new):
    cards = [card("Blight", text.format(words), **figures) for words in (old, new)]
    assert diff_card(GAME, *cards, context(), context(), detailed=False).verdict == "unknown"
