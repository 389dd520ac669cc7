"""A triggered ability by itself finds all that its event would have left."""

import pytest

from tests.support.corpus import bundled
from verifier.analysis.ask import ask
from verifier.analysis.settle import Effort
from verifier.game import Request

HIT = 'any(c.dealt for c in after(every("card")))'


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (
            "After a character takes damage from a die, gain resources equal to that die's value.",
            "end.you.gained == 2",
        ),
        ("After a character takes damage from a die, deal 1 damage to that die's character.", HIT),
        ("After you resolve a die against a character, deal 1 damage to that character.", HIT),
        ("After a character takes damage, deal 1 damage to it.", f"not {HIT}"),
    ],
)
def test_what_the_event_was_about_is_there(text, claim):
    game, context = bundled("destiny")
    request = Request(context, game.plain_card(text, "support"))
    found = ask(game, request, f"can {claim}", effort=Effort(smallest=False, reasons=False))
    assert (found.answer, found.basis) == ("yes", "witness")
