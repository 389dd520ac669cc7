from itertools import combinations
from math import comb

import pytest

from verifier.run.symmetry import selections

GROUPS = [[1, 2, 3], [4], [5, 6], [7]]


@pytest.mark.parametrize("size", range(9))
def test_each_subset_is_stood_for_once(size):
    def counts(things):
        return tuple(len(set(things) & set(group)) for group in GROUPS)

    found = list(selections(GROUPS, size))
    subsets = [counts(things) for things in combinations(range(1, 8), size)]
    assert sorted((counts(things), weight) for things, weight in found) == sorted(
        (kind, subsets.count(kind)) for kind in set(subsets)
    )
    assert sum(weight for _, weight in found) == comb(7, size)


def test_nearly_all_of_the_largest_hand_can_be_taken():
    taken, weight = next(selections([[card] for card in range(2_000)], 1_997))
    assert (taken, weight) == (tuple(range(1_997)), 1)
