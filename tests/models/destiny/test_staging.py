"""A triggered ability by itself finds all that its event would have left."""

import pytest

from tests.support.corpus import bundled
from verifier.analysis.ask import ask
from verifier.analysis.diff import diff_card
from verifier.analysis.settle import Effort
from verifier.game import Request

HIT = 'any(c.dealt for c in after(every("card")))'


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (
            "After a character takes damage from a die, gain resources equal to that die's value.",
            "end.you.gained == 2",
        ),
        ("After a character takes damage from a die, deal 1 damage to that die's character.", HIT),
        ("After you resolve a die against a character, deal 1 damage to that character.", HIT),
        ("After a character takes damage, deal 1 damage to it.", f"not {HIT}"),
        (
            "Before a character would be defeated, if it has 0 remaining health, gain 1 resource.",
            "end.you.gained == 0",
        ),
        (
            "Before a character is defeated, if it has 0 remaining health, gain 1 resource.",
            "end.you.gained == 1",
        ),
    ],
)
def test_what_the_event_was_about_is_there(text, claim):
    game, context = bundled("destiny")
    request = Request(context, game.plain_card(text, "support"))
    found = ask(game, request, f"can {claim}", effort=Effort(smallest=False, reasons=False))
    assert (found.answer, found.basis) == ("yes", "witness")


@pytest.mark.parametrize(
    "text",
    [
        "After you claim the battlefield, if you control the battlefield, gain 1 resource.",
        "After an opponent claims the battlefield, if you do not control the battlefield, gain 1 resource.",
        "Before you activate a character, if it is ready, gain 1 resource.",
        "Before you activate this support, if it is ready, gain 1 resource.",
    ],
)
def test_what_the_event_rules_out_is_not_there(text):
    game, context = bundled("destiny")
    found = ask(game, Request(context, game.plain_card(text, "support")), "always end.you.gained == 1")
    assert (found.answer, found.basis) == ("yes", "proof")


@pytest.mark.parametrize(
    ("trigger", "words", "verdict"),
    [
        ("Before this character would be defeated", "if it has 0 remaining health,", "differs"),
        ("After a character is activated", "spot that character to", "differs"),
        ("After you activate a character", "spot that character to", "equivalent"),
    ],
)
def test_words_matter_just_where_an_occasion_tells_them_apart(trigger, words, verdict):
    game, context = bundled("destiny")
    old, new = (
        game.plain_card(f"{trigger}, {said}gain 1 resource.", "character") for said in ("", words + " ")
    )
    assert diff_card(game, old, new, context, context, detailed=False).verdict == verdict


@pytest.mark.parametrize(("rerolls", "is_read"), [(1, True), (2, False)])
def test_a_rerolled_die_after_two_rerolls_could_be_of_either(rerolls, is_read):
    game, context = bundled("destiny")
    card = game.plain_card("Reroll a die. " * rerolls + "Then remove a rerolled die.", "event")
    assert (not game.read(card, context).failures) == is_read


@pytest.mark.parametrize(
    ("given", "answer"), [("", ("yes", "witness")), ("not any_occasion and ", ("no", "proof"))]
)
def test_an_open_start_covers_a_defeat_with_health_left(given, answer):
    game, context = bundled("destiny")
    card = game.plain_card("Before this character would be defeated, gain 1 resource.", "character")
    effort = Effort(smallest=False, reasons=False)
    found = ask(game, Request(context, card), f"can {given}this.damage < this.health", effort=effort)
    assert (found.answer, found.basis) == answer
