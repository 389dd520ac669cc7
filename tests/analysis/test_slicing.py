"""A slice keeps the writes that can come before a read, and no others."""

import pytest

from tests.support import yard as y
from tests.support.yard import CLOCK, DARK, HAND, SUN, TALLY
from verifier import game as g
from verifier.graphs.slicing import slice_of_a_round, slice_program


def read_then_wind():
    with g.when(DARK()):
        g.assign(TALLY, None, CLOCK())
        g.assign(CLOCK, None, SUN())


def twice_by_a_table():
    for _ in range(2):
        g.run("chores", "")


def glance():
    g.snapshot("glance", local=True)
    g.assign(TALLY, None, g.at("glance", CLOCK()))


def glance_here_and_by_a_table():
    glance()
    g.assign(CLOCK, None, SUN())
    g.run("glances", "")


def program(write):
    return y.written(write, chores={"": read_then_wind}, glances={"": glance})[0]


@pytest.mark.parametrize(
    ("write", "winds"),
    [
        (read_then_wind, False),
        (lambda: y.for_each(HAND, lambda _: read_then_wind()), True),
        (twice_by_a_table, True),
        (glance_here_and_by_a_table, True),
    ],
)
def test_a_later_write_is_kept_only_where_the_read_can_come_again(write, winds):
    sliced, needed = slice_program(program(write), TALLY().reads)
    kept = sliced.deep_writes(sliced.body.writes)
    assert (CLOCK.name in kept, SUN.name in needed) == (winds, winds)


def test_a_round_keeps_what_the_next_one_reads():
    sliced, _ = slice_of_a_round(program(read_then_wind), TALLY().reads)
    assert CLOCK.name in sliced.body.writes
