import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tests.support import generated as toy
from tests.support.agreement import check_exact, check_sound, interpreter_ends
from verifier import game as g
from verifier.graphs.slicing import slice_program
from verifier.lang.linking import link
from verifier.lang.terms import Const
from verifier.run.explore import Budget, BudgetError, all_ends, decide
from verifier.run.machine import Machine
from verifier.smt.problem import Problem, refute
from verifier.smt.solver import Outcome

SEEDED = settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def observed(store):
    first = [Const(toy.ITEM.ref, row) for row in range(1, len(store["item.exists"]))]
    return [
        toy.CLOCK(),
        *(toy.GOLD(player) for player in toy.PLAYERS),
        *(toy.ITEM.all.where(lambda t, zone=zone: toy.ZONE(t).eq(zone)).size for zone in toy.ZONES),
        toy.ITEM.all.sum(toy.WORTH),
        *(column(thing) for thing in first for column in (toy.ZONE, toy.WORTH)),
    ]


def ends_of(program, store, terms):
    try:
        return interpreter_ends(toy.SCHEMA, program, store, terms)
    except BudgetError:
        assume(False)


@settings(SEEDED, max_examples=200)
@given(toy.programs(), toy.stores())
def test_the_bounded_encoding_admits_the_interpreters_ends_and_no_others(program, store):
    terms = observed(store)
    check_exact(toy.SCHEMA, program, store, terms, ends_of(program, store, terms))


@SEEDED
@given(toy.programs(), toy.stores(most=5), st.integers(0, 3))
def test_the_encoding_for_any_size_admits_the_interpreters_ends(program, store, effort):
    terms = observed(store)
    check_sound(toy.SCHEMA, program, store, terms, ends_of(program, store, terms), thorough=effort == 3)


@SEEDED
@given(toy.programs(), toy.stores())
def test_slicing_changes_no_end(program, store):
    for term in observed(store)[:5]:
        sliced, _ = slice_program(program, term.reads)
        assert ends_of(sliced, store, [term]) == ends_of(program, store, [term])


@SEEDED
@given(toy.programs_with_unread(), toy.stores())
def test_nothing_is_proved_that_unread_words_leave_open(written, store):
    program, flags = written
    machine = Machine(program, toy.SCHEMA, watched=frozenset(flag.name for flag in flags))
    try:
        ends = [end for end in all_ends(machine, store, Budget(5_000)) if end.status != "refused"]
    except BudgetError:
        assume(False)
    for goal in (*flags, *(~flag for flag in flags)):
        if any(decide(goal, end) is not False for end in ends):
            sliced, _ = slice_program(program, goal.reads, loops=False)
            problem = Problem(toy.SCHEMA, sliced, goal, (), unknown=("state", "step"), through_unread=True)
            assert refute(problem) is not Outcome.UNSAT


@pytest.mark.parametrize("clock", [0, 1])
@pytest.mark.parametrize(
    "gather",
    [lambda thing: g.collect(g.Group.of(thing)), lambda _: g.subset(toy.ITEM.all, None, "some", 1, 1)],
    ids=["one thing", "a subset"],
)
def test_a_set_made_in_a_branch_that_is_not_taken_is_empty(gather, clock):
    with g.record() as recording:
        thing = g.let(toy.ITEM.all.least(toy.WORTH))
        with g.when(toy.CLOCK() > 0):
            group = gather(thing)
        g.update(group, lambda _: {toy.ZONE: "gone"})
    program, store = link(recording.block), toy.SCHEMA.empty_store()
    g.add_things(store, toy.ITEM, [{toy.ZONE: "hand"}])
    g.put(store, toy.CLOCK, 0, clock)
    terms = observed(store)
    ends = ends_of(program, store, terms)
    assert check_exact(toy.SCHEMA, program, store, terms, ends) == 2
    assert check_sound(toy.SCHEMA, program, store, terms, ends) == 1


@pytest.mark.parametrize(("least", "proved"), [(0, True), (-1, False)])
def test_a_sum_of_any_size_is_bounded_by_its_terms(least, proved):
    negative = toy.ITEM.all.where(lambda thing: toy.WORTH(thing) >= least).sum(toy.WORTH) < 0
    problem = Problem(toy.SCHEMA, link(g.Block()), negative, (), unknown=("state", "step"))
    assert (refute(problem) is Outcome.UNSAT) == proved
