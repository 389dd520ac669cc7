"""`diff` on the real errata. Their `kind` is model-labelled, so look into a disagreement before mending it."""

import pytest

from tests.support.corpus import errata, with_earlier_sets
from tests.support.shared import needs_shared
from verifier.analysis.diff import diff_card

pytestmark = needs_shared
MISLABELLED = {"05057"}
"""Its label's own explanation says that the two wordings agree under S8."""


def verdicts(name):
    game, context, _ = with_earlier_sets(name)
    return [
        (entry, diff_card(game, old, new, context, context, detailed=False).verdict)
        for entry, old, new in errata(name)
    ]


@pytest.mark.parametrize("name", ["destiny", "dominion"])
def test_three_in_four_get_a_verdict_and_it_agrees_with_the_label(name):
    every = verdicts(name)
    definite = [(entry, verdict) for entry, verdict in every if verdict != "unknown"]
    print(f"{name}: {len(definite)} of {len(every)} pairs get a definite verdict")
    assert 4 * len(definite) >= 3 * len(every)
    assert not [
        (entry["name"], verdict)
        for entry, verdict in definite
        if (verdict == "differs") != (entry["kind"] == "semantic") and entry.get("code") not in MISLABELLED
    ]
