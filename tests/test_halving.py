from hypothesis import given
from hypothesis import strategies as st

from verifier.halving import as_many_as


@given(st.lists(st.integers(0, 9), max_size=12), st.integers(0, 40))
def test_it_takes_what_trying_each_in_turn_would(weights, most):
    taken = []
    for weight in weights:
        taken += [weight] * (sum(taken) + weight <= most)
    assert as_many_as(lambda some: sum(some) <= most, weights) == taken
