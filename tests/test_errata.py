"""`diff` on the real errata. Their `kind` is model-labelled, so each disagreement with it is explained here."""

import pytest

from tests.support.corpus import corpus, errata
from tests.support.shared import needs_shared
from verifier.analysis.diff import diff_card

pytestmark = needs_shared

MISLABELLED = {
    ("dominion", "Harem", "cosmetic"): "the old entry lacks the card's victory points",
}


def verdicts(name):
    game, context, _ = corpus(name)
    return [
        (entry, diff_card(game, old, new, context, context, detailed=False).verdict)
        for entry, old, new in errata(name)
    ]


@pytest.mark.parametrize("name", ["destiny", "dominion"])
def test_half_get_a_verdict_and_it_agrees_with_the_label(name):
    every = verdicts(name)
    definite = [(entry, verdict) for entry, verdict in every if verdict != "unknown"]
    print(f"{name}: {len(definite)} of {len(every)} pairs get a definite verdict")
    assert 2 * len(definite) >= len(every)
    disagreeing = {
        (name, entry["name"], entry["kind"])
        for entry, verdict in definite
        if (verdict == "differs") != (entry["kind"] == "semantic")
    }
    assert disagreeing == {key for key in MISLABELLED if key[0] == name}
