"""Exact odds through the general interpreter, against a dice library on the same duel."""

import timeit
from fractions import Fraction

import icepool
from verifier_models.warhammer import GAME

from tests.support.magic import duel
from tests.support.timing import hold
from verifier.analysis.odds import odds

DICE, LEVEL, CASTING_VALUE = 6, 4, 18


def by_hand():
    def takes_effect(cast, dispel):
        if cast[1] >= 2:
            return True
        if cast[0] < 3 or cast[0] + LEVEL < CASTING_VALUE:
            return False
        return not (dispel[1] >= 2 or (dispel[0] >= 3 and dispel[0] + LEVEL >= cast[0] + LEVEL))

    roll = DICE @ icepool.d6.map(lambda face: icepool.Vector((face, int(face == 6))))
    return icepool.map(takes_effect, roll, roll, star=False).probability(True)


def test_six_dice_against_six_take_at_most_three_times_what_icepool_takes():
    request = duel(DICE, LEVEL, CASTING_VALUE, DICE, LEVEL)

    def by_the_model():
        return Fraction(odds(GAME, request, "took_effect").max)

    ours, theirs = (min(timeit.repeat(way, number=1, repeat=7)) for way in (by_the_model, by_hand))
    assert by_the_model() == by_hand()
    hold("six dice against six, over icepool", ours, theirs, 3)
