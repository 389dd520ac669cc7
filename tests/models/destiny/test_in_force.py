"""Other text that bears on the ability being resolved."""

import pytest

from tests.support.destiny import answer, card
from verifier.errors import IllegalMoveError

STRIKE = "Deal 3 damage to an opponent's character."


def theirs(text, type="support"):
    return [("opponent", card(text, "Other", type=type))]


def test_cannot_stops_only_the_player_that_it_names():
    ban = "Your opponents cannot gain resources."
    assert answer("Gain 1 resource.", "never resolves(1)", {}, in_force=theirs(ban)) == "yes"
    yours = [("you", card(ban, "Other", type="support"))]
    assert answer("Gain 1 resource.", "always resolves(1)", {}, in_force=yours) == "yes"


def test_a_protected_die_stays():
    guard = theirs("Your dice showing damage cannot be removed by opponents.")
    state = {"opponent": {"pool": [{"symbol": "melee", "value": 1}, {}]}}
    assert answer("Remove all dice.", "always end.opponent.pool == 1", state, in_force=guard) == "yes"


def test_a_before_ability_blocks_damage():
    armor = theirs("Before attached character takes damage, block 2 damage.", "upgrade")
    assert answer(STRIKE, "always end.opponent.characters[0].damage == 1", {}, in_force=armor) == "yes"


@pytest.mark.parametrize(
    ("wording", "saved"), [("would be defeated, instead", True), ("is defeated,", False)]
)
def test_only_a_replacement_saves_a_character(wording, saved):
    charm = theirs(f"Before attached character {wording} heal 4 damage from it.", "upgrade")
    state = {"opponent": {"characters": [{"damage": 9}]}}
    claim = f"always end.opponent.characters[0].damage == {6 if saved else 10}"
    assert answer(STRIKE, claim, state, in_force=charm) == "yes"


def test_an_after_ability_waits_for_the_whole_ability():
    toll = theirs("After an opponent draws one or more cards, gain 1 resource.")
    claim = "always at(2).opponent.resources == 0 and end.opponent.resources == 1"
    assert answer("Draw a card. Shuffle your deck.", claim, {"you": {"deck": 1}}, in_force=toll) == "yes"


def test_abilities_that_trigger_each_other_forever_are_unknown():
    echo = card("After you gain one or more resources, gain 1 resource.", type="support")
    assert answer(echo, "always end.you.resources == 1", {}) == "unknown"


def test_the_cards_own_keyword_is_in_force():
    blade = card("Redeploy.\nAction - Defeat attached character.", type="upgrade")
    assert answer(blade, "can end.you.characters[1].upgrades == 1", {"you": {"characters": 2}}) == "yes"


def test_an_unread_body_matters_only_when_its_trigger_happens():
    trap = theirs("After a character takes damage, juggle the moons.")
    assert answer("Gain 1 resource.", "always end.you.resources == 1", {}, in_force=trap) == "yes"
    assert answer(STRIKE, "always end.you.resources == 0", {}, in_force=trap) == "unknown"


@pytest.mark.parametrize(
    "text", ["Moons are heavy.", "After the moon rises, gain 1 resource.", "Overwhelm 2."]
)
def test_unread_text_in_force_leaves_everything_open(text):
    assert answer("Gain 1 resource.", "always resolves(1)", {}, in_force=theirs(text)) == "unknown"


def test_an_event_is_refused_where_its_restriction_fails():
    with pytest.raises(IllegalMoveError, match="restriction"):
        answer("Play only if you have 2 or more resources.\nDraw a card.", "can fires(1)", {})


def test_a_restriction_is_assumed_of_any_state():
    assert (
        answer("Play only if you have 2 or more resources.\nLose 2 resources.", "always resolves(1)") == "yes"
    )
