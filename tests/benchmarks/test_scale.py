"""Ten times the hand, or the moves of a script. They are timed in this process, so that starting hides nothing."""

import timeit

import pytest

import verifier
from tests.support.timing import hold


def no_answer(size):
    return verifier.resolve(card="No Answer", state={"opponent": {"hand": size, "deck": 5}}, seed=1)


def odds_of_no_answer(size):
    return verifier.odds("fires(2)", card="No Answer", state={"opponent": {"hand": size, "deck": 5}})


def discarding_down(size):
    state = {"you": {"hand": ["Copper"] * size}}
    return verifier.resolve(text="Discard down to 3 cards in hand.", game="dominion", state=state, seed=1)


def dominion_turns(size):
    state = {"you": {"deck": ["Copper"] * 10}}
    return verifier.resolve(game="dominion", state=state, moves=["end-turn"] * size, seed=1)


def destiny_actions(size):
    player = {"supports": [{"dice": 1}] * 100, "hand": 5}
    state = {"you": player, "opponent": player}
    return verifier.resolve(game="destiny", state=state, moves=["activate any card"] * size, seed=1)


@pytest.mark.parametrize(
    ("work", "size"),
    [
        (no_answer, 200),
        (odds_of_no_answer, 200),
        (discarding_down, 200),
        (dominion_turns, 50),
        (destiny_actions, 20),
    ],
)
def test_ten_times_the_input(work, size):
    few, many = (min(timeit.repeat(lambda n=n: work(n), number=1, repeat=2)) for n in (size, 10 * size))
    hold(f"{work.__name__} of {10 * size:,}, against {size}", many, few, 12)
