from dataclasses import replace

import pytest

from tests.support.orchard import CONTEXT, card, diff
from tests.support.tiny_game import GAME
from verifier.analysis.diff import diff_card, pair_cards
from verifier.errors import InputError


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Pay 1 coin or pick 3 fruit.", "Pick 3 fruit or pay 1 coin."),
        ("Pay 1 coin. Pick 3 fruit.", "Pick three fruit. Pay one coin."),
        ("Gain 1 coin. Gain 2 coins. Juggle.", "Gain 3 coins. Juggle."),
        ("You may gain 1 coin. You may gain 2 coins.", "You may gain 2 coins. You may gain 1 coin."),
        ("Gain 1 coin. Pay 1 coin.", "Gain 1 coin. Then pay 1 coin."),
    ],
)
def test_equivalent_wordings_are_proved_so(old, new):
    found = diff(old, new)
    assert (found.verdict, found.basis) == ("equivalent", "proof")


@pytest.mark.parametrize(
    ("old", "new", "outcomes", "when"),
    [
        (
            "Pay 1 coin. Pick 3 fruit.",
            "Pay 1 coin. Then pick 3 fruit.",
            "other",
            "you.coins == 0 and tree >= 1",
        ),
        ("Pay 1 coin.", "You may pay 1 coin.", "more", "you.coins >= 1"),
        ("Pick up to 3 fruit.", "Pick up to 2 fruit.", "fewer", "tree >= 3"),
        ("Pick 50 fruit.", "Pick 51 fruit.", "other", "tree >= 51"),
        ("Gain 1 coin.", "Gain 2 coins.", "other", "True"),
    ],
)
def test_a_difference_has_its_exact_condition(old, new, outcomes, when):
    found = diff(old, new)
    assert (found.verdict, found.outcomes, found.when, found.when_basis) == (
        "differs",
        outcomes,
        when,
        "proof",
    )


def test_choosing_before_a_roll_differs_from_choosing_after_it():
    found = diff(
        "Flip a coin. Then gain 1 coin. You may gain 2 coins.",
        "You may gain 2 coins. Flip a coin. Then gain 1 coin.",
    )
    assert (found.verdict, found.outcomes) == ("differs", "same")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Gain 1 coin. Juggle.", "Gain 2 coins. Juggle."),
        ("Juggle.", "Dance."),
        ("Juggle. Gain 1 coin.", "Gain 1 coin. Juggle."),
    ],
)
def test_unread_words_that_could_matter_leave_it_unknown(old, new):
    assert diff(old, new).verdict == "unknown"


def test_a_change_hidden_by_a_stale_restatement_is_unknown():
    old, new = (replace(card(text), reads_as="Gain 1 coin.") for text in ("Earn a penny.", "Earn a pound."))
    assert diff_card(GAME, old, new, CONTEXT, CONTEXT).verdict == "unknown"


def test_the_changed_words_and_edges_are_given():
    found = diff("Pay 1 coin. Gain 2 coins.", "Pay 1 coin. Then gain 2 coins.")
    assert [part for part in found.words if part[0] != "same"] == [("old", "Gain"), ("new", "Then gain")]
    assert [[edge.kind for edge in edges] for edges in (found.edges_removed, found.edges_added)] == [
        ["order"],
        ["then"],
    ]


def test_an_intent_is_kept_or_leaks():
    old = "Pay 1 coin. Pick 3 fruit."
    kept = diff(old, "Pay 1 coin. Then pick 3 fruit.", "you.coins == 0").intent
    assert (kept.status, kept.basis, kept.unchanged_state) == ("kept", "proof", {})
    leaking = diff(old, "Pay 1 coin. Then pick 4 fruit.", "you.coins == 0").intent
    assert (leaking.status, leaking.leak.start) == ("leaks", {"you": {"coins": 1}, "tree": [{}] * 4})


def test_an_intent_speaks_only_of_the_start():
    with pytest.raises(InputError, match="more than the start"):
        diff("Gain 1 coin.", "Gain 2 coins.", "end.you.coins > 0")


def test_cards_are_paired_by_code_else_by_name():
    def named(name, code=None):
        return replace(card(""), name=name, code=code)

    old = [named("A", "1"), named("B", "2"), named("C")]
    new = [named("Renamed", "1"), named("B", "3"), named("c", "4")]
    assert pair_cards(old, new) == [(old[0], new[0]), (None, new[1]), (old[2], new[2]), (old[1], None)]


def test_choices_that_do_not_pair_up_are_compared_by_their_ends():
    found = diff("Pick 1 fruit. Pick 1 fruit.", "Pick 2 fruit.")
    assert (found.verdict, found.basis, found.bounds) == ("equivalent", "bounded", {"fruits": 6})
    found = diff(
        "You may gain 1 coin. You may gain 1 coin.", "Gain 1 coin or gain 0 coins. You may gain 1 coin."
    )
    assert (found.verdict, found.basis) == ("equivalent", "proof")
