"""Which lemmas a piece of code keeps."""

import pytest

from tests.support import yard as y
from tests.support.yard import CLOCK, HAND, PLAYER, SUN, YOU
from verifier import game as g
from verifier.smt.contracts import Contracts

LEMMA = g.Lemma(CLOCK() >= 0, "")


def wind(amount):
    g.increase(CLOCK, None, amount)


def verb(write):
    with g.step("verb", ""):
        write()


def kept(write, lemma=LEMMA, **tables):
    return Contracts(y.SCHEMA, y.written(write, **tables)[0], [lemma], whole=True).kept == [lemma]


def one_of(*moves):
    with g.branch(YOU, "") as choice:
        for move in moves:
            with choice.option(""):
                move()


@pytest.mark.parametrize(
    ("write", "keeps"),
    [
        (lambda: wind(1), True),
        (lambda: wind(-1), False),
        (lambda: wind(SUN()), False),
        (lambda: (wind(-1), wind(1)), True),
        (lambda: y.for_each(HAND, lambda _: wind(1)), True),
        (lambda: y.for_each(HAND, lambda _: wind(-1)), False),
        (lambda: one_of(lambda: wind(1), lambda: wind(2)), True),
        (lambda: (one_of(lambda: wind(1)), wind(-2)), False),
        (lambda: verb(lambda: (g.run("up", ""), wind(-1))), True),
        (lambda: verb(lambda: (g.run("up", ""), wind(-2))), False),
    ],
)
def test_a_lemma_is_kept(write, keeps):
    assert kept(write, up={"": lambda: wind(1)}) == keeps


@pytest.mark.parametrize("keeps", [True, False])
def test_a_verb_is_checked_for_any_value_of_its_variables(keeps):
    def write():
        player = g.let(y.OWNER(y.FAVOURITE()))
        verb(lambda: y.only_if(player.present | (not keeps), lambda: g.assign(y.HELPER, None, player)))

    assert kept(write, g.Lemma(PLAYER.exists(y.HELPER()), "")) == keeps


@pytest.mark.parametrize(("statements", "keeps"), [(600, True), (601, False)])
def test_parts_mend_each_other_only_in_code_that_is_short_enough_to_check_whole(statements, keeps):
    def write():
        wind(-1)
        for _ in range(statements - 3):
            g.assign(SUN, None, 1)
        wind(1)

    assert kept(write) == keeps


@pytest.mark.parametrize(("least", "keeps"), [(0, True), (1, False)])
def test_a_verb_is_checked_for_any_set(least, keeps):
    def write():
        held = g.collect(HAND)
        verb(lambda: wind(held.size - least))

    assert Contracts(y.SCHEMA, (program := y.written(write)[0]), [LEMMA]).breaks(program.body) != keeps


@pytest.mark.parametrize(("amount", "keeps"), [(1, True), (-1, False)])
def test_a_verb_is_checked_for_both_values_of_a_flag(amount, keeps):
    def write():
        flag = g.let(y.DARK())
        verb(lambda: y.only_if(flag, lambda: wind(amount)))

    assert kept(write) == keeps
