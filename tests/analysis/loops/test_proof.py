"""Many passes are no proof."""

import pytest

import verifier
from tests.support.loops import action, support, write_pool


@pytest.mark.parametrize(("condition", "endless"), [("at least 1 card", True), ("no cards", False)])
def test_a_condition_is_met_in_every_pass_or_there_is_no_loop(tmp_path, condition, endless):
    text = f"+1 Action. +$1. If you have {condition} in play, put this into your hand."
    result = verifier.loops(write_pool(tmp_path, "dominion", [action("Top", text)]), jobs=1)
    assert (len(result.loops), result.unread) == (endless, ())


@pytest.mark.parametrize(("limit", "endless"), [("1 or more", True), ("50 or fewer", False)])
def test_a_limit_far_beyond_the_replayed_passes_is_seen(tmp_path, limit, endless):
    meter = support("Meter", f"Action - If you have {limit} resources, gain 1 resource.")
    result = verifier.loops(write_pool(tmp_path, "destiny", [meter]), jobs=1)
    assert (len(result.loops), len(result.undecided), result.unread) == (endless, not endless, ())


def test_a_run_of_luck_is_no_loop(tmp_path):
    text = (
        "Action - Exhaust this support to reroll a die. Then, if it is showing a blank, ready this support."
    )
    result = verifier.loops(write_pool(tmp_path, "destiny", [support("Gamble", text)]), jobs=1)
    assert (result.loops, len(result.undecided), result.unread) == ((), 1, ())
