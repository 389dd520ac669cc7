"""Where each verb stops: what it leaves alone, what it triggers, and when it counts as done."""

import pytest
from verifier_models.destiny import GAME

from tests.support.destiny import (
    MELEE,
    MINE,
    THEIRS,
    answer,
    card,
    in_force,
    lines,
    reading,
    request,
    you,
)
from verifier.analysis.show import graph

MOVE_COST = "Move 2 damage from one of your characters to an opponent's character to gain 5 resources."
CASES = "If you have a die showing (do all that apply):\n• [melee] - Gain 1 resource.\n• [shield] - Gain 2 resources."
SHIELD = {"symbol": "shield", "value": 1}


def mine(**figures):
    return you(characters=[figures])


def watching(trigger):
    return in_force(f"{trigger}, gain 7 resources.", owner="you")


@pytest.mark.parametrize(
    ("text", "state", "claim"),
    [
        ("Choose one of your characters. Exhaust it.", mine(exhausted=True), "never resolves(2)"),
        ("Choose one of your characters. Ready it.", mine(), "never resolves(2)"),
        ("Choose one of your characters. Ready it.", mine(exhausted=True), "always resolves(2)"),
        (CASES, you(pool=[SHIELD]), "always end.you.resources == 2"),
        (CASES, you(pool=[MELEE]), "always end.you.resources == 1"),
        (
            "If you have no resources, spend 1 resource, then draw a card. Then gain 5 resources.",
            you(resources=1),
            "always end.you.resources == 6",
        ),
        ("Lose 2 resources. If you do, gain 5 resources.", you(resources=1), "always end.you.resources == 0"),
        (
            "If you have no resources, gain 1 resource. If you do, gain 5 resources.",
            you(resources=1),
            "always end.you.resources == 1",
        ),
        (
            "Either gain 1 resource or spend 9 resources.",
            {},
            "always resolves(1) == (end.you.resources == 1)",
        ),
        (
            "Either spot a leader or spend 9 resources.",
            mine(subtypes=["leader"]),
            "can not resolves(1)",
        ),
        (
            "Either gain 1 resource or exhaust an opponent's character. Deal 3 damage to that character.",
            {},
            f"can {THEIRS}.damage == 3",
        ),
        (
            "Defeat one of your characters. Move 1 damage from that character to an opponent's character.",
            you(characters=[{}, {}]),
            f"always {THEIRS}.damage == 0",
        ),
        (
            "Search your deck for up to 2 upgrades and add them to your hand.",
            you(deck=[{"type": "upgrade"}] * 2),
            "can end.you.hand == 1",
        ),
        ("Gain 1 resource, then spend 9 resources.", {}, "never resolves(2)"),
    ],
)
def test_where_a_verb_stops(text, state, claim):
    assert answer(text, claim, state) == "yes"


@pytest.mark.parametrize(("damage", "left", "gained"), [(1, 1, 0), (2, 0, 5)])
def test_a_move_that_is_a_cost_is_made_whole_or_not_at_all_where_that_is_the_reading(damage, left, gained):
    claim = f"always {MINE}.damage == {left} and end.you.resources == {gained}"
    assert answer(MOVE_COST, claim, mine(damage=damage), partial_cost="unpaid") == "yes"


def test_a_cost_with_nowhere_to_move_to_is_not_paid_in_part():
    text = (
        "Choose one of your characters. "
        "Move up to 1 damage from that character to that character and lose 1 resource to draw a card."
    )
    state = you(resources=1, characters=[{"damage": 1}])
    assert answer(text, "always end.you.resources == 1", state, partial_cost="unpaid") == "yes"


@pytest.mark.parametrize(("resources", "gained"), [(0, 0), (1, 8)])
def test_no_shields_are_no_gain(resources, gained):
    text = "Give one of your characters 1 shield for each resource you have."
    watcher = watching("Before one of your characters gains 1 or more shields")
    claim = f"always end.you.resources == {gained}"
    assert answer(text, claim, you(resources=resources), in_force=watcher) == "yes"
    steps = lines(text, you(resources=resources))
    assert any("shields are given" in line.text for line in steps) == bool(gained)


def test_a_character_defeated_on_the_way_gains_no_shield():
    guard = in_force("Before one of your characters gains 1 or more shields, defeat it.", owner="you")
    claim = "always sum(c.shields for c in end.you.characters) == 0"
    state = you(characters=[{}, {}])
    assert answer("Give one of your characters 1 shield.", claim, state, in_force=guard) == "yes"


@pytest.mark.parametrize(("exhausted", "told"), [(True, True), (False, False)])
def test_a_trace_says_already_only_of_what_already_is(exhausted, told):
    steps = lines("Choose one of your characters. Exhaust it.", mine(exhausted=exhausted))
    assert any("already exhausted" in line.text for line in steps) == told


def test_a_first_effect_has_nothing_to_wait_for():
    (ability,) = reading("Then gain 1 resource.").resolvable
    assert not ability.effects[0].gated
    (drawn,) = graph(GAME, request("Gain 1 resource.")).graphs
    assert "order" not in {edge.kind for edge in drawn.edges}


def test_only_the_option_that_was_picked_can_pay_a_cost():
    text = "Look at an opponent's hand or spend 9 resources to gain 5 resources."
    assert answer(text, "can end.you.resources == 0", {}, partial_cost="unpaid") == "yes"


@pytest.mark.parametrize(
    ("ban", "text", "state", "claim"),
    [
        ("gain resources", "Gain 2 resources.", {}, "always end.you.resources == 0 and not resolves(1)"),
        ("draw cards", "Draw 2 cards.", you(deck=2), "always end.you.hand == 0 and not resolves(1)"),
    ],
)
def test_what_is_banned_is_not_done(ban, text, state, claim):
    other = f"Your opponents cannot {ban}."
    assert answer(text, claim, state, in_force=in_force(other)) == "yes"
    assert answer(text, claim, state, in_force=in_force(other, owner="you")) == "no"


@pytest.mark.parametrize(
    ("trigger", "text", "idle", "active"),
    [
        (
            "After one of your characters takes damage",
            "Deal 1 damage to one of your characters.",
            mine(shields=1),
            mine(),
        ),
        (
            "After you heal a character",
            "Heal 1 damage from one of your characters.",
            mine(),
            mine(damage=1),
        ),
        ("After you draw 1 or more cards", "Draw a card.", {}, you(deck=1)),
        ("After you lose 1 or more resources", "Lose 1 resource.", {}, you(resources=1)),
    ],
)
def test_a_verb_that_comes_to_nothing_triggers_nothing(trigger, text, idle, active):
    watcher = watching(trigger)
    assert answer(text, "always end.you.resources == 0", idle, in_force=watcher) == "yes"
    assert answer(text, "always end.you.resources == 7", active, in_force=watcher) == "yes"


@pytest.mark.parametrize(
    ("text", "state", "claim"),
    [
        ("Defeat one of your characters. Defeat it.", you(characters=[{}, {}]), "never resolves(2)"),
        (
            "Resolve any number of your dice showing melee damage.",
            you(pool=[MELEE, MELEE, {**MELEE, "value": 1, "modifier": True}]),
            f"always {THEIRS}.damage + {MINE}.damage <= 5",
        ),
        (
            "Play an event from your hand.",
            you(hand=[{"type": "event"}]),
            "always end.you.supports == 0 and end.you.discard == 1",
        ),
    ],
)
def test_nothing_is_used_twice(text, state, claim):
    assert answer(text, claim, state) == "yes"


def test_a_special_is_used_from_its_own_die_with_its_printed_sides():
    subject = card("[special] - Reroll this die.", type="support", sides=["1R", "1R", "1R", "1R", "Sp", "-"])
    assert answer(subject, 'never end.this.die.symbol == "melee"') == "yes"
    assert answer(subject, 'can end.this.die.symbol == "resource"') == "yes"
