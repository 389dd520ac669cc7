"""Loops through what the rules do on a card's behalf, which no card's own program shows."""

import pytest

import verifier
from tests.support.loops import action, card, support, write_pool


def project(text):
    return card("Plan", text, types=["Project"], cost=3)


@pytest.mark.parametrize(
    ("game", "cards"),
    [
        (
            "destiny",
            [
                support("Bank", "Action - Spend 1 resource to place 1 resource on this support."),
                support("Clerk", "After you use an action on a card, gain 1 resource."),
            ],
        ),
        ("destiny", [support("Mirror", "Action - Use an action on a card.")]),
        (
            "dominion",
            [card("Fair", "+1 Buy", types=["Event"], cost=1), project("When you buy an Event, +$1.")],
        ),
        ("dominion", [project("When you shuffle, shuffle your deck.")]),
        (
            "dominion",
            [
                action(
                    "Fidget",
                    "When you gain a card, you may reveal this from your hand, "
                    "to choose one: +1 Card; or put a card from your hand onto your deck.",
                    types=("Action", "Reaction"),
                )
            ],
        ),
        (
            "dominion",
            [
                action(
                    "Echo",
                    "For the rest of the game, at the start of your turn, play this.",
                    types=("Action", "Duration"),
                )
            ],
        ),
    ],
)
def test_an_endless_combination_is_not_cleared(game, cards, tmp_path):
    result = verifier.loops(write_pool(tmp_path, game, cards), size=len(cards), searches=0, jobs=1)
    assert result.unread == ()
    assert [sorted(one.cards) for one in result.undecided] == [sorted(one["name"] for one in cards)]
