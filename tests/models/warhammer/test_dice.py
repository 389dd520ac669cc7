from itertools import product

import pytest
from verifier_models.warhammer import GAME
from verifier_models.warhammer.cards.book import Book, Setting
from verifier_models.warhammer.rules.dice import Dice, throw
from verifier_models.warhammer.state.schema import YOU

from tests.support.agreement import interpreter_ends
from tests.support.magic import context
from verifier import game as g
from verifier.lang.linking import link


@pytest.mark.parametrize(("count", "mode"), list(product(range(1, 6), ("faces", "free"))))
def test_dice_without_weights_have_exactly_the_results_of_real_ones(count, mode):
    """Proofs roll the free dice, and their witnesses are replayed with the weighted ones."""
    with g.record() as recording:
        roll = throw(Setting(Book([]), context(), mode), YOU, Dice(g.let(count)), 6, "the roll", best=True)
    observed = [roll.natural, g.minimum(roll.sixes, 2), roll.best]
    real = {
        (sum(faces), min(faces.count(6), 2), max(face % 6 for face in faces))
        for faces in product(range(1, 7), repeat=count)
    }
    assert interpreter_ends(GAME.schema, link(recording.block), GAME.schema.empty_store(), observed) == real
