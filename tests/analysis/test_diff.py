from dataclasses import replace

import pytest

from tests.support.orchard import CONTEXT, card, diff
from tests.support.tiny_game import GAME
from verifier.analysis.diff import diff_card
from verifier.errors import InputError


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Pay 1 coin or pick 3 fruit.", "Pick 3 fruit or pay 1 coin."),
        ("Pay 1 coin. Pick 3 fruit.", "Pick three fruit. Pay one coin."),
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
    ("old", "new", "provisional"),
    [
        ("Gain 1 coin. Gain 2 coins. Juggle.", "Gain 3 coins. Juggle.", "equivalent"),
        ("Juggle.", "Dance.", "equivalent"),
        ("Juggle. Gain 1 coin.", "Gain 1 coin. Juggle.", "equivalent"),
        ("Juggle.", "Gain 1 coin.", "differs"),
        ("Gain 1 coin. Juggle.", "Gain 2 coins. Dance.", "differs"),
        ("Gain 1 coin. Juggle.", "Gain 2 coins. Juggle. Juggle.", "differs"),
    ],
)
def test_unread_words_that_could_matter_leave_it_unknown(old, new, provisional):
    found = diff(old, new)
    assert (found.verdict, found.provisional, found.assumed) == ("unknown", provisional, ())


def test_a_change_beside_unchanged_unread_words_differs_but_is_never_exact_or_inside_an_intent():
    found = diff(
        "Juggle. Pay 1 coin. Gain 2 coins.", "Juggle. Pay 1 coin. Then gain 2 coins.", "you.coins == 0"
    )
    assert (found.verdict, found.assumed, found.provisional) == ("differs", ("Juggle",), None)
    assert (found.when, found.sufficient, found.intent.status) == (None, "you.coins == 0", "unknown")


def test_a_new_code_or_markup_leaves_unread_words_equivalent():
    old = replace(card("Juggle.  Gain 1 coin."), code="1")
    found = diff_card(GAME, old, replace(card("Juggle. Gain 1 coin."), code="2"), CONTEXT, CONTEXT)
    assert (found.verdict, found.changes) == ("equivalent", ("Its code was 1 and is now 2.",))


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


def test_choices_that_do_not_pair_up_are_compared_by_their_ends():
    found = diff("Pick 1 fruit. Pick 1 fruit.", "Pick 2 fruit.")
    assert (found.verdict, found.basis, found.bounds) == ("equivalent", "bounded", {"fruits": 6})
    found = diff(
        "You may gain 1 coin. You may gain 1 coin.", "Gain 1 coin or gain 0 coins. You may gain 1 coin."
    )
    assert (found.verdict, found.basis) == ("equivalent", "proof")
