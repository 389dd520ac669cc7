"""Each check has a card that trips it and a near twin that does not."""

import subprocess
import sys
from dataclasses import replace

import pytest

from tests.support.quirky_game import GAME, Spendthrift
from verifier.analysis.check import CHECKS
from verifier.analysis.check.base import Flaw
from verifier.analysis.check.inspection import inspect
from verifier.analysis.check.moves import inspect_moves
from verifier.game import Context, Pool

ORIGINAL = replace(GAME.plain_card("Pay 2 coins. Then pick 1 fruit.", None), code="01")
CONTEXT = Context(Pool([ORIGINAL]), "1", {"then-scope": "all"})


def found(check, text, before=None, **keys):
    card = replace(GAME.plain_card(text, None), **keys)
    earlier = before and GAME.read(GAME.plain_card(before, None), CONTEXT)
    report = inspect(GAME, card, CONTEXT, [check], ["then-scope"], earlier)
    assert not report.undecided
    return report.findings


def underlined(findings):
    return [finding.text[slice(*finding.span)] for finding in findings]


TWINS = [
    (
        "dead-effect",
        "Pay all coins. Pay 1 coin and eat 1 fruit. Then pick 1 fruit.",
        "Gain 1 coin. Pay 2 coins. Then pick 1 fruit.",
        ["Then pick 1 fruit"],
    ),
    (
        "dead-effect",
        "Pay all coins. If you have exactly 2 coins, pick 1 fruit.",
        "Pay 1 coin. If you have exactly 2 coins, pick 1 fruit.",
        ["If you have exactly 2 coins, pick 1 fruit"],
    ),
    (
        "dead-effect",
        "Pay all coins. Gain 1 coin. Spend 2 coins to pick 1 fruit.",
        "Pay all coins. Gain 2 coins. Spend 2 coins to pick 1 fruit.",
        ["pick 1 fruit"],
    ),
    (
        "dangling-reference",
        "Pick that much fruit.",
        "Pay all coins. Pick that much fruit.",
        ["Pick that much fruit"],
    ),
    ("then-without-effect", "Then pick 1 fruit.", "Pay 1 coin. Then pick 1 fruit.", ["Then pick 1 fruit"]),
    (
        "broken-invariant",
        "Gain 1 coin. Forfeit 2 coins.",
        "Gain 2 coins. Forfeit 2 coins.",
        ["Gain 1 coin. Forfeit 2 coins."],
    ),
    (
        "ambiguous-wording",
        "Gain 1 coin or pick 1 fruit and eat 1 fruit.",
        "Gain 1 coin and pick 1 fruit and eat 1 fruit.",
        ["Gain 1 coin or pick 1 fruit and eat 1 fruit"],
    ),
    (
        "reading-dependent",
        "Pay 1 coin. Gain 1 coin. Then pick 1 fruit.",
        "Gain 1 coin. Pay 2 coins. Then pick 1 fruit.",
        ["Pay 1 coin. Gain 1 coin. Then pick 1 fruit."],
    ),
    (
        "missing-then",
        "Pay 1 coin. If you have exactly 0 coins, pick 1 fruit.",
        "Pay 1 coin. Then if you have exactly 0 coins, pick 1 fruit.",
        ["If you have exactly 0 coins, pick 1 fruit"],
    ),
    (
        "missing-then",
        "Pay 2 coins. If you have exactly 1 coin, pick 1 fruit.",
        "Eat 1 fruit. If you have exactly 1 coin, pick 1 fruit.",
        ["If you have exactly 1 coin, pick 1 fruit"],
    ),
    ("unread-text", "Gain 1 coin. Gian 2 coins.", "Gain 1 coin. Gain 2 coins.", ["Gian 2 coins"]),
    ("wording-slip", "Gain 2 coin.", "Gain 1 coin.", ["2 coin"]),
    (
        "idle-then",
        "Pick up to 2 fruit. Then gain 1 coin.",
        "Pick 2 fruit. Then gain 1 coin.",
        ["Then gain 1 coin"],
    ),
]


@pytest.mark.parametrize(("check", "trips", "twin", "words"), TWINS)
def test_a_card_trips_it_and_its_twin_does_not(check, trips, twin, words):
    findings = found(check, trips)
    assert underlined(findings) == words
    assert {(finding.check, finding.level) for finding in findings} == {(check, CHECKS[check].level)}
    assert found(check, twin) == ()


@pytest.mark.parametrize(
    "text",
    [
        "Pay all coins. Whistle a tune. Pay 1 coin. Then pick 1 fruit.",
        "If you have sold fruit, gain 1 coin.",
        "If you have exactly 4321 coins, gain 1 coin.",
        "Pay all coins. Pay 1 coin and pick 1 fruit.",
    ],
    ids=["after unread words", "earlier in the turn", "in no sample", "only in part"],
)
def test_an_effect_that_may_happen_is_not_dead(text):
    assert found("dead-effect", text) == ()


def test_a_dead_effect_is_proved_and_a_bounded_one_only_warns():
    (finding,) = found("dead-effect", "Pay all coins. If you have exactly 2 coins, pick 1 fruit.")
    assert (finding.basis, finding.level) == ("proof", "error")
    assert CHECKS["dead-effect"].level_of(Flaw("", basis="bounded")) == "warning"


def test_an_effect_that_is_attempted_in_vain_only_warns():
    (finding,) = found("dead-effect", "Pay all coins. Pay 1 coin.")
    assert (finding.message, finding.level) == ('"Pay 1 coin" can never do anything.', "warning")


def test_an_open_reading_that_was_not_asked_about_is_only_a_note():
    card = GAME.plain_card("Pay 1 coin. Gain 1 coin. Then pick 1 fruit.", None)
    assert [one.level for one in inspect(GAME, card, CONTEXT, ["reading-dependent"]).findings] == ["note"]


def test_a_reference_after_unread_words_is_no_error():
    assert found("dangling-reference", "Whistle a tune. Pick that much fruit.") == ()


def test_witnesses_are_the_smallest():
    (broken,) = found("broken-invariant", "Forfeit 2 coins.")
    assert "no one has fewer than 0 coins (O1)" in broken.message
    assert (broken.witness.start, broken.witness.end) == ({}, {"you": {"coins": -2}})
    (unearned,) = found("missing-then", "Pay 2 coins. If you have exactly 1 coin, pick 1 fruit.")
    assert unearned.witness.start == {"you": {"coins": 1}}


def test_both_parses_are_shown():
    (finding,) = found("ambiguous-wording", "Gain 1 coin or pick 1 fruit and eat 1 fruit.")
    assert finding.basis == "witness"
    assert "[[Gain 1 coin] or [pick 1 fruit]] and" in finding.message
    assert "or [[pick 1 fruit] and [eat 1 fruit]]" in finding.message


def test_parses_that_behave_alike_are_still_reported_as_unread():
    alike = "Gain 0 coins or gain 0 coins and gain 0 coins."
    assert len(found("unread-text", alike)) == 1
    assert found("ambiguous-wording", alike) == ()
    assert found("unread-text", "Gain 1 coin or pick 1 fruit and eat 1 fruit.") == ()


def test_a_typo_gets_a_suggestion():
    assert 'did you mean "gain"' in found("unread-text", "Gian 2 coins.")[0].message


def test_a_reprint_is_held_to_its_original():
    (finding,) = found("reprint-differs", "Pay 2 coins. Pick 1 fruit.", reprint_of="01")
    assert (underlined([finding]), finding.witness.start["tree"][0]) == (["Pick"], {})
    assert finding.witness.start.get("you", {}).get("coins", 0) < 2
    assert found("reprint-differs", "Pay two coins. Then pick one fruit.", reprint_of="01") == ()
    assert found("reprint-differs", "Pay 2 coins. Pick 1 fruit.", reprint_of="not loaded") == ()


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ("Gain 2 coins.", "Gian 2 coins.", ["Gian 2 coins"]),
        ("Gain 2 coins.", "Gain 2 coins. Whistle.", ["Whistle"]),
        ("Gain 2 coins. Whistle.", "Gian 2 coins. Whistle.", ["Gian 2 coins"]),
        ("Gain 2 coins. Whistle.", "Gain 3 coins. Whistle.", []),
        ("Gain 2 coins. Whistle a tune.", "Gain 2 coins. Hum a tune.", []),
        (None, "Gian 2 coins.", []),
    ],
)
def test_became_unread(before, after, words):
    assert underlined(found("became-unread", after, before)) == words


def test_the_moves_must_keep_the_invariants_too():
    (finding,) = inspect_moves(Spendthrift(), CONTEXT).findings
    assert (finding.check, finding.witness.moves) == ("broken-invariant", ("splurge",))
    kept = inspect_moves(GAME, CONTEXT)
    assert (kept.findings, kept.undecided) == ((), ())


def test_listing_the_checks_loads_no_solver():
    script = "import sys, verifier.analysis.check; print({'z3', 'networkx'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
