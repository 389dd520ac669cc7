from fractions import Fraction
from itertools import product

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tests.support import generated as toy
from verifier import game as g
from verifier.graphs.slicing import slice_program
from verifier.lang.linking import link
from verifier.lang.terms import age
from verifier.run.evaluate import evaluate
from verifier.run.explore import Budget, BudgetError
from verifier.run.machine import Decision, Machine
from verifier.run.odds import Chances, OpenRunError

YOU, CLOCK = toy.PLAYERS[0], toy.CLOCK


def extremes(program, claim, assumed=g.TRUE, store=None, budget=None):
    machine = Machine(program, toy.SCHEMA, watched=claim.reads | assumed.reads)
    return Chances(machine, store or toy.SCHEMA.empty_store(), claim, assumed, budget).extremes()


def every_strategy(machine, point, claim, assumed, budget):
    """The (wanted, counted) chances of each way of choosing, with nothing merged or foreseen."""
    budget.spend()
    if not isinstance(point, Decision):
        counts = point.status == "done" and evaluate(assumed, point.run.state)
        return {(Fraction(counts and evaluate(claim, point.run.state)), Fraction(counts))}
    options = list(point.options())
    below = [every_strategy(machine, machine.take(point, o), claim, assumed, budget) for o, _ in options]
    if point.who:
        return set().union(*below)
    mixed, total = {(0, 0)}, sum(weight for _, weight in options)
    for (_, weight), pairs in zip(options, below, strict=True):
        budget.left -= len(mixed) * len(pairs)
        budget.spend()
        mixed = {(a + c * weight / total, b + d * weight / total) for (a, b), (c, d) in product(mixed, pairs)}
    return mixed


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(toy.programs(), min_size=1, max_size=2), toy.stores(), st.integers(0, 3), st.booleans())
def test_the_extremes_are_those_of_all_strategies_tried_one_by_one(programs, store, limit, conditional):
    program = programs[0]
    if not any(one.tables for one in programs):
        program = link(sum((one.body for one in programs), g.Block()))
    held = toy.ITEM.all.where(lambda item: toy.ZONE(item).eq("hand"))
    claim = ((CLOCK() + held.sum(toy.WORTH) + held.size) % 2).eq(0)
    assumed = CLOCK() + toy.GOLD(YOU) >= limit if conditional else g.TRUE
    plain = Machine(program, toy.SCHEMA, watched=frozenset([age("item")]))
    try:
        pairs = every_strategy(plain, plain.start(store), claim, assumed, Budget(3_000))
    except BudgetError:
        assume(False)
    ratios = [wanted / counted for wanted, counted in pairs if counted]
    sliced, _ = slice_program(program, claim.reads | assumed.reads)
    assert extremes(sliced, claim, assumed, store) == ((min(ratios), max(ratios)) if ratios else None)


def test_a_player_may_steer_runs_out_of_the_count():
    with g.record() as recording:
        die = g.roll("die", 1, 4)
        g.assign(CLOCK, None, die)
        with g.when(die >= 2), g.may(YOU, "spoil the run"):
            g.require(die.eq(4), "spoilt")
    # Spoiling 2 and 3 leaves 1 and 4; no choice can spoil those.
    assert extremes(link(recording.block), CLOCK().eq(1)) == (Fraction(1, 4), Fraction(1, 2))


def test_a_choice_made_before_a_roll_cannot_use_it():
    def guess(before):
        with g.record() as recording:
            called = g.choose(YOU, "call", 1, 6) if before else None
            die = g.roll("die", 1, 6)
            called = g.choose(YOU, "call", 1, 6) if called is None else called
            g.assign(CLOCK, None, die - called)
        return extremes(link(recording.block), CLOCK().eq(0))

    assert guess(before=True) == (Fraction(1, 6), Fraction(1, 6))
    assert guess(before=False) == (0, 1)


def test_sixty_dice_cost_their_sums_and_not_their_rolls():
    with g.record() as recording, g.times(60):
        g.increase(CLOCK, None, g.roll("coin", 0, 1))
    assert extremes(link(recording.block), CLOCK() <= 1, budget=Budget(20_000))[0] == Fraction(61, 2**60)
    with pytest.raises(BudgetError):
        extremes(link(recording.block), CLOCK() <= 1, budget=Budget(100))


def test_a_run_that_may_go_round_for_ever_is_open():
    with g.record() as recording, g.repeat(CLOCK().eq(0)):
        g.assign(CLOCK, None, g.roll("coin", 0, 1))
    with pytest.raises(OpenRunError) as raised:
        extremes(link(recording.block), CLOCK().eq(1))
    assert raised.value.stop is None


@pytest.mark.parametrize("requirement", [False, True])
def test_what_precedes_unread_text_is_decided_unless_the_run_may_yet_be_refused(requirement):
    with g.record() as recording:
        die = g.roll("die", 1, 3)
        with g.when(die.eq(1)):
            g.unread("mumble", "A card")
        if requirement:
            g.require(CLOCK().eq(0), "too late")
    if requirement:
        with pytest.raises(OpenRunError):
            extremes(link(recording.block), die.eq(1))
    else:
        assert extremes(link(recording.block), die.eq(1)) == (Fraction(1, 3), Fraction(1, 3))
