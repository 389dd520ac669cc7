import pytest

from tests.support.corpus import bundled
from verifier.analysis.ask import ask
from verifier.errors import InputError
from verifier.game import Request


@pytest.mark.parametrize(
    ("name", "text", "claim"),
    [
        ("destiny", "Gain 1 resource.", "{}you.gained > 0"),
        ("destiny", "Defeat a character.", "any(c.fell for c in {}you.characters)"),
        ("dominion", "+1 Card.", "{}you.drawn > 0"),
        ("dominion", "Gain a Silver.", "{}you.acquired > 0"),
    ],
)
def test_what_a_step_does_is_not_proved_impossible_at_its_start(name, text, claim):
    game, context = bundled(name)
    request = Request(context, game.plain_card(text, None))
    assert ask(game, request, "can " + claim.format("end.")).answer == "yes"
    with pytest.raises(InputError, match="is what the step does"):
        ask(game, request, "can " + claim.format(""))
