"""What is said of a whole card is no surer than the verdict on each of its abilities."""

import pytest

from tests.support.corpus import bundled
from verifier.analysis.diff import diff_card

OLD = "Action - Lose 1 resource. Gain 2 resources.\nAction -" + " Discard a card from your hand." * 2
NEW = "Action - Lose 1 resource. Then gain 2 resources.\nAction - {}"
BROKE = "you.resources == 0"


@pytest.mark.parametrize(
    ("other", "basis", "when"),
    [
        ("Discard 1 card from your hand. Discard 1 card from your hand.", "proof", BROKE),
        ("Discard 2 cards from your hand.", "bounded", None),
    ],
)
def test_an_intent_and_a_condition_are_proved_only_if_the_other_ability_is(other, basis, when):
    game, context = bundled("destiny")
    old, new = (game.plain_card(text, "support") for text in (OLD, NEW.format(other)))
    found = diff_card(game, old, new, context, context, BROKE)
    assert [one.verdict for one in found.abilities] == ["differs", "equivalent"]
    assert (found.intent.status, found.intent.basis) == ("kept", basis)
    assert (found.when, found.when or found.sufficient) == (when, BROKE)
