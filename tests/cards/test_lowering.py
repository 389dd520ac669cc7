"""What each connective, comparison and way of picking does, and whether it is then done in full. On Orchard."""

from dataclasses import replace

import pytest

from tests.support.orchard import CONTEXT, card, request
from tests.support.runs import Runs
from tests.support.tiny_game import GAME

YES, NO, BOTH = {True}, {False}, {True, False}
COINS, FULL, PICKED = "end.you.coins", "resolves(1)", "len(end.basket) - len(basket)"
RIPE, GREEN = {"ripe": True}, {}
TWO_OF = "Choose two:\n• Pay 1 coin.\n• Gain 2 coins.\n• Gain 4 coins."
BORROW = "pay 1 coin and gain 1 coin"
OUTCOME = f"{COINS} * 10 + (1 if {FULL} else 0)"


def answer(text, state, query):
    state = {"you": {"coins": state}} if isinstance(state, int) else state
    return Runs(GAME, GAME.scenario(request(text, state))).answer(query)


@pytest.mark.parametrize(
    ("text", "state", "query", "expected"),
    [
        ("Pay 1 coin. Then gain 5 coins.", 0, COINS, {0}),
        ("Pay 1 coin. Then gain 5 coins.", 1, COINS, {5}),
        ("Pay 1 coin. Then gain 5 coins.", 0, "told: it needs effect 1", True),
        ("Pay 1 coin. Gain 1 coin. Then gain 5 coins.", 0, COINS, {6}),
        ("If you have 1 coin, gain 1 coin, then gain 5 coins.", 0, COINS, {0}),
        ("Gain 1 coin, then pay 5 coins.", 0, "resolves(2)", NO),
        ("You may pay 1 coin. If you do, gain 5 coins.", 1, COINS, {1, 5}),
        ("Pay 1 coin. If you do, gain 5 coins.", 0, COINS, {0}),
        ("Pay 1 coin to gain 5 coins.", 0, OUTCOME, {0}),
        ("Gain 5 coins unless you pay 1 coin.", 1, COINS, {0, 6}),
        ("Gain 5 coins unless you pay 1 coin.", 0, COINS, {5}),
        ("Gain 1 coin or pay 5 coins.", 0, OUTCOME, {11, 0}),
        ("Pay 5 coins or pay 6 coins.", 0, FULL, NO),
        ("Choose one:\n• If you have 3 coins, gain 1 coin.\n• Gain 2 coins.", 0, COINS, {2}),
        (TWO_OF, 0, OUTCOME, {20, 40, 11, 31, 61}),
        (f"For each fruit in the tree, {BORROW}.", {"tree": 2}, FULL, NO),
        ("For each fruit in the tree, pay 1 coin.", {"tree": 2, "you": {"coins": 1}}, FULL, NO),
        ("For each fruit in the tree, pay 1 coin.", {"tree": 2, "you": {"coins": 2}}, FULL, YES),
        (f"As many times as 2, [{BORROW}].", 0, FULL, NO),
        ("As many times as 2, pay 1 coin.", 1, FULL, NO),
        ("Gain 1 coin up to 2 times.", 0, COINS, {0, 1, 2}),
        ("Pay 1 coin up to 2 times.", 1, OUTCOME, {11, 1, 0}),
        (f"At most as many times as 2, [{BORROW}].", 0, OUTCOME, {1, 10}),
        ("Gain 1 coin, but in its place gain 5 coins if just before that you have 1 coin.", 0, COINS, {1}),
        ("Gain 1 coin, but in its place gain 5 coins if just before that you have 1 coin.", 1, COINS, {6}),
        ("Gain 1 coin for each 2 fruits in the tree.", {"tree": 5}, COINS, {2}),
        ("Gain 1 coin for each 1 fruit in the tree.", {"tree": 5}, COINS, {5}),
        ("Gain coins equal to half the number of fruits in the tree, rounded up.", {"tree": 3}, COINS, {2}),
        ("Gain coins equal to half the number of fruits in the tree, rounded down.", {"tree": 3}, COINS, {1}),
        ("Gain coins equal to twice the number of fruits in the tree.", {"tree": 3}, COINS, {6}),
        ("Pay up to 2 coins.", 5, COINS, {3, 4, 5}),
        ("Pay up to 2 coins.", 1, OUTCOME, {1, 11}),
        ("Pay any number of coins.", 2, COINS, {0, 1, 2}),
        ("Pay all coins.", 2, COINS, {0}),
        ("Pick less than 2 fruits.", {"tree": 3}, PICKED, {0, 1}),
        ("Pick up to 2 fruits.", {"tree": 3}, PICKED, {0, 1, 2}),
        ("Pick more than 1 fruit.", {"tree": 3}, PICKED, {2, 3}),
        ("Pick at least 1 fruit.", {"tree": 2}, PICKED, {1, 2}),
        ("Pick all but 1 fruit.", {"tree": 3}, PICKED, {2}),
        ("Pick 2 fruits.", {"tree": 2}, FULL, YES),
        ("Pick 2 fruits.", {"tree": 1}, FULL, NO),
        ("Pick all fruits.", {}, FULL, YES),
        ("Pick a ripe fruit and a fruit.", {"tree": [RIPE]}, FULL, NO),
        ("Pick a ripe fruit and a fruit.", {"tree": [RIPE, GREEN]}, PICKED, {2}),
        ("Pick a ripe fruit or 2 fruits.", {"tree": [RIPE, GREEN]}, PICKED, {1, 2}),
        ("Pick a fruit. Eat it from the tree.", {"tree": 1}, "len(end.eaten)", {0}),
        ("Pick a fruit. If it was in the tree, gain 1 coin.", {"tree": 1}, COINS, {1}),
        ("Pick a fruit. If it is in the tree, gain 1 coin.", {"tree": 1}, COINS, {0}),
        ("Pick 2 fruits. If they are ripe, gain 1 coin.", {"tree": [RIPE, RIPE]}, COINS, {1}),
        ("Pick 2 fruits. If they are ripe, gain 1 coin.", {"tree": [RIPE, GREEN]}, COINS, {0}),
        ("Pick 2 fruits. If they are ripe, gain 1 coin.", {}, COINS, {0}),
        ("If all fruits in the tree are ripe, gain 1 coin.", {"tree": [RIPE, GREEN]}, COINS, {0}),
        ("If no fruits in the tree are ripe, gain 1 coin.", {"tree": [GREEN]}, COINS, {1}),
        ("If no fruits in the tree are ripe, gain 1 coin.", {"tree": [RIPE]}, COINS, {0}),
        ("If 2 fruits in the tree are ripe, gain 1 coin.", {"tree": [RIPE, GREEN]}, COINS, {0}),
        ("If a fruit in the tree is ripe, pick a ripe fruit.", {"tree": [RIPE, GREEN]}, PICKED, {1}),
        *(
            ("If you have from 2 to 3 coins, pay all coins.", n, COINS, {n * (n in (1, 4))})
            for n in (1, 2, 3, 4)
        ),
        *(
            (f"If you have an {how} number of coins, gain 2 coins.", 1, COINS, {end})
            for how, end in (("odd", 3), ("even", 1))
        ),
    ],
)
def test_what_can_happen(text, state, query, expected):
    assert answer(text, state, query) == expected


@pytest.mark.parametrize(
    ("meanings", "text", "query", "expected"),
    [
        ({"options_first": True}, TWO_OF, OUTCOME, {20, 40, 61}),
        ({"gate_needs_all": True}, "Pay 1 coin. Gain 1 coin. Then gain 5 coins.", COINS, {1}),
        (
            {"gate_needs_all": True},
            "Pay 1 coin. Gain 1 coin. Then gain 5 coins.",
            "told: it needs effect 2",
            False,
        ),
        ({"false_if_is_done": True}, "If you have 1 coin, pay 1 coin. If you do, gain 5 coins.", COINS, {0}),
        ({"false_if_is_done": True}, "If you have 1 coin, pay 1 coin, then pay 1 coin.", "resolves(2)", YES),
    ],
)
def test_a_game_says_what_its_connectives_mean(monkeypatch, meanings, text, query, expected):
    connectives = replace(GAME.connectives(CONTEXT), **meanings)
    monkeypatch.setattr(GAME, "connectives", lambda _: connectives)
    assert answer(text, 0, query) == expected


def test_only_a_later_effect_is_gated_and_linked_to_the_one_before():
    ability = GAME.read(card("Gain 1 coin. Pay 1 coin. Then flip a coin."), CONTEXT).abilities[0]
    steps = [one for one in ability.body.walk() if getattr(one, "kind", "") == "effect"]
    assert [one.gated for one in ability.effects] == [False, False, True]
    assert [one.links for one in steps] == [(), (("order", "1"),), (("then", "2"),)]


def menu(count, chosen="one"):
    return f"Choose {chosen}:" + "".join(f"\n• Gain {number} coins." for number in range(2, count + 2))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (menu(8), None),
        (menu(9), "at most 8 options"),
        (menu(2, "two"), "more options than are chosen"),
        ("Pick 3 fruits. Eat 1 of them. Eat the other 2 fruits.", None),
        ("Pick 3 fruits. Eat 1 of them. Eat the other 3 fruits.", "are not 3"),
        ("Pick 3 fruits. Eat the rest.", "the rest of"),
        ("Pick a fruit. Pick a fruit. Eat the fruits picked this way.", "which step"),
        ("Pick a fruit. If it was ripe before effect 1, gain 1 coin.", None),
        ("Pick a fruit. If it was ripe before effect 3, gain 1 coin.", "not yet known"),
        ("Pick any fruits.", "one of them or several"),
        (
            "Gain coins equal to the number of fruits times the number of ripe fruits.",
            "only by a printed number",
        ),
        ("Pay all coins. Pick up to 2 fruits. Gain that many coins.", None),
        ("Pick up to 2 fruits. Pay all coins. Gain that many coins.", "not clear what"),
    ],
)
def test_what_is_not_clear_is_unread(text, cause):
    causes = [failure.cause for failure in GAME.read(card(text), CONTEXT).failures]
    assert len(causes) == bool(cause), causes
    assert all(cause in found for found in causes)
