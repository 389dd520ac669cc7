"""A seeded sample of `python -m tests.soak.english`, about texts that are quick to answer for."""

import random

import pytest

from tests.soak.english import cases, outcome
from tests.support.corpus import bundled
from tests.support.every_word import idle_words

ABOUT_TEXTS = [case for case in cases() if case.text]


def test_four_in_five_are_answered_and_none_wrongly():
    verdicts = {case: outcome(case, cards=bundled)[0] for case in random.Random(0).sample(ABOUT_TEXTS, 10)}
    assert not [case for case, verdict in verdicts.items() if verdict == "wrong"]
    assert list(verdicts.values()).count("right") >= 8


@pytest.mark.parametrize("case", random.Random(1).sample(ABOUT_TEXTS, 8), ids=lambda case: case.question)
def test_every_word_counts(case):
    assert idle_words(*case.setting(bundled), case.question) == []
