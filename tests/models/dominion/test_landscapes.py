"""The points and bans of things that are no cards."""

import pytest
from verifier_models.dominion import GAME

from tests.models.dominion.test_guards import ALLOWED, on
from tests.support.dominion import card, reading, request, state
from tests.support.runs import Runs

SCORES, PER_GOLD = "end.you.score; end.opponent.score", "When scoring, 2 VP per Gold you have."
GOLDS = "hand=Gold their.hand=Gold"


@pytest.mark.parametrize(
    ("line", "text", "types", "scores"),
    [
        ("projects=Trial", "-2 VP", "State", (-2, 0)),
        (f"their.projects=Trial {GOLDS}", PER_GOLD, "Project", (0, 2)),
        (f"events=Trial {GOLDS}", PER_GOLD, "Project", (0, 0)),
        (f"landmarks=Trial {GOLDS}", PER_GOLD, "Prophecy", (2, 2)),
        (f"landmarks=Trial sun=1 {GOLDS}", PER_GOLD, "Prophecy", (0, 0)),
    ],
)
def test_a_landscape_scores_for_those_it_is_in_force_for(line, text, types, scores):
    assert Runs(GAME, GAME.scenario(on(line, "next", text, types)())).values(SCORES) == {scores}


@pytest.mark.parametrize(
    ("line", "title", "refusals"),
    [("", "Copper", {"M8"}), ("in_play=Gold", "Copper", ALLOWED), ("", "Curse", ALLOWED)],
)
def test_a_trait_bans_its_own_pile_for_as_long_as_it_says(line, title, refusals):
    trait = card("You can't buy Proud cards unless you have a Gold in play.", "Proud", "Trait", None)
    start = state(f"phase=buy {line}") | {"landmarks": [{"title": "Proud", "goes_with": "Copper"}]}
    assert Runs(GAME, GAME.scenario(request(None, start, [f"buy {title}"], [trait]))).refusals() == refusals


@pytest.mark.parametrize("bonus", ["+1 Villager", "+1 Favor", "+1VP", "+ 2D"])
def test_a_lost_dividing_line_is_restored_after_any_bonus(bonus):
    assert (
        reading(f"{bonus}When you gain this, +1 Buy.").trees
        == reading(f"{bonus}\n---\nWhen you gain this, +1 Buy.").trees
    )
