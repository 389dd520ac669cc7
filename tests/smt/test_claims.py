"""True claims must be proved, and false ones must get a witness that the interpreter confirms."""

from dataclasses import replace

import pytest

from tests.support import yard as y
from tests.support.yard import (
    ACROSS,
    AGE,
    CLOCK,
    DARK,
    FAVOURITE,
    GOLD,
    GONE,
    HAND,
    HELPER,
    HOST,
    ITEM,
    ITEMS,
    MARKS,
    OWNER,
    PILE,
    PLAYER,
    RANK,
    RICH,
    RIGHT,
    SUN,
    TALLY,
    TURN,
    WORTH,
    YOU,
    ZONE,
    either,
    first,
    for_each,
    move,
    only_if,
    same,
    tick,
)
from verifier import game as g
from verifier.run.explore import all_ends, decide
from verifier.run.machine import Machine
from verifier.smt.bounded import BoundedWorld
from verifier.smt.budget import TooLargeError, economy, limits
from verifier.smt.encoder import Encoder, Fuel
from verifier.smt.problem import Problem, certain_notes, refute, solver_for
from verifier.smt.search import Bounds, search
from verifier.smt.solver import Outcome
from verifier.smt.translate import SymbolicState

BOUNDS = Bounds({"item": 3, "player": 4}, Fuel(2, 1))
IT, RED = FAVOURITE(), frozenset(["red"])
IN_ORDER = replace(PILE, order=RANK)


def after(write, claim):
    """The claim may be about what `write` returns."""
    return lambda: (made := write(), claim(made) if callable(claim) else claim)[1]


def recur():
    with g.when(CLOCK() > TALLY()):
        tick()
        g.run("again", "")


TABLES = {
    "again": {"": recur},
    "once": {"hand": lambda: (move(IT), g.run("once", ZONE(IT)), tick())[-1]},
    "by zone": {zone: lambda n=n: tick(n) for n, zone in enumerate(ZONE.type.values, 1)},
}


def problem(write, **options):
    program, claim = y.written(write if callable(write) else lambda: write, **TABLES)
    return Problem(y.SCHEMA, program, ~claim, (), **options)


def count_up():
    with g.repeat(TALLY() < CLOCK()):
        tick()


def owned(player):
    return ITEMS.where(lambda item: OWNER(item).eq(player))


def pick_and_move():
    move(g.pick(HAND, YOU, ""))


def discard(low, high):
    move(g.subset(HAND, YOU, "", low, high))


def make():
    return g.new(ITEM, {ZONE: "gone", WORTH: 5})


def enrich(group, amount=1):
    g.update(group, lambda item: {WORTH: WORTH(item) + amount})


def take_top():
    return g.collect(g.first(IN_ORDER, 1, ""))


GREW, CHEAPEST, ALL_WORTH = GONE.size - first(GONE.size), HAND.least(WORTH), ITEMS.sum(WORTH)
RICH_HAND = HAND.where(RICH.holds)
TRUE_CLAIMS = {
    "two to four are seated": (PLAYER.all.size >= 2) & (PLAYER.all.size <= 4),
    "the turn is a seated player's": PLAYER.exists(TURN()),
    "a helper is seated or missing": PLAYER.exists(HELPER()).eq(HELPER().present),
    "the turn is one of the four's": TURN().among(YOU, y.LEFT, ACROSS, RIGHT),
    "seats fill in order": PLAYER.exists(RIGHT).implies(PLAYER.exists(ACROSS)),
    "a symbol has one of its values": ITEMS.all(lambda item: ZONE(item).among(*ZONE.type.values)),
    "a ref points at a thing": IT.present.implies(ITEM.exists(IT)),
    "a missing thing has no worth": IT.present | WORTH(IT).eq(0),
    "history has its default": AGE(IT).eq(g.ite(IT.present, 7, 0)),
    "a union has the tags of both": MARKS(IT).has("blue").eq(MARKS(IT).union(RED).has("blue")),
    "a stored union too": after(
        lambda: g.assign(MARKS, IT, MARKS(IT).union(RED)),
        MARKS(IT).has("red").eq(IT.present) & same(MARKS(IT).has("blue")),
    ),
    "a union with no tags": after(
        lambda: g.assign(MARKS, IT, MARKS(IT).union(frozenset())), same(MARKS(IT).has("red"))
    ),
    "written tags are tested": MARKS(IT).eq(RED).implies(MARKS(IT).has("red") & ~MARKS(IT).has("blue")),
    "a count is not negative": HAND.size >= 0,
    "any is a count": HAND.any().eq(HAND.size >= 1),
    "a named thing is counted": HAND.contains(IT).implies(HAND.size >= 1),
    "all holds of a named thing": (HAND.all(RICH.holds) & HAND.contains(IT)).implies(WORTH(IT) > 0),
    "a part is no larger": RICH_HAND.size <= HAND.size,
    "a part that is all is as large": HAND.all(RICH.holds).implies(RICH_HAND.size.eq(HAND.size)),
    "equal owners own as much": TURN().eq(YOU).implies(owned(TURN()).size.eq(owned(YOU).size)),
    "a count under a condition": HAND.where(lambda _: DARK()).size.eq(g.ite(DARK(), HAND.size, 0)),
    "a sum of a constant": HAND.sum(lambda _: 3).eq(HAND.size * 3),
    "a sum of nothing": HAND.any() | HAND.sum(WORTH).eq(0),
    "a sum of one": (HAND.size.eq(1) & HAND.all(lambda item: WORTH(item).eq(-4))).implies(
        HAND.sum(WORTH).eq(-4)
    ),
    "a sum of positives": RICH.contains(IT).implies(RICH.sum(WORTH) >= WORTH(IT)),
    "a sum after one write": after(
        lambda: g.increase(WORTH, IT, 2), (ALL_WORTH - first(ALL_WORTH)).eq(g.ite(IT.present, 2, 0))
    ),
    "a sum that an update misses": after(lambda: enrich(PILE), same(HAND.sum(WORTH))),
    "a sum that an update keeps": after(lambda: enrich(HAND, CLOCK()), CLOCK().ne(0) | same(ALL_WORTH)),
    "the least is a member": HAND.any().eq(HAND.contains(CHEAPEST)),
    "none is less": HAND.contains(IT).implies(WORTH(CHEAPEST) <= WORTH(IT)),
    "the lowest of none": HAND.any() | HAND.lowest(AGE).eq(0),
    "the oldest of equals": HAND.all(lambda item: WORTH(item).eq(1)).implies(CHEAPEST.eq(HAND.least(AGE))),
    "the first of equals": after(lambda: (make(), make())[1], lambda second: GONE.least(AGE).ne(second)),
    "the poorest player": PLAYER.all.all(lambda one: GOLD(one) >= PLAYER.all.lowest(GOLD))
    & PLAYER.exists(PLAYER.all.least(GOLD)),
    "the first of equal players": PLAYER.all.least(lambda _: CLOCK()).eq(YOU),
    "a pick moves one": after(pick_and_move, GREW.eq(g.ite(first(HAND.any()), 1, 0))),
    "a pick of a player": after(lambda: g.pick(PLAYER.all, YOU, ""), PLAYER.exists),
    "a picked player is one of the four": after(
        lambda: g.pick(PLAYER.all, YOU, ""), lambda one: one.among(YOU, y.LEFT, ACROSS, RIGHT)
    ),
    "a subset moves its size": after(
        lambda: discard(1, 2), (GREW <= 2) & (g.minimum(first(HAND.size), 1) <= GREW)
    ),
    "what leaves one arrives in another": after(
        lambda: discard(1, None), same(HAND.size + GONE.size) & same(PILE.size)
    ),
    "an update moves all": after(lambda: move(HAND), GREW.eq(first(HAND.size)) & ~HAND.any()),
    "an update that is skipped": after(lambda: only_if(DARK(), lambda: move(HAND)), DARK() | same(GONE.size)),
    "an update of one thing": after(
        lambda: only_if(DARK(), lambda: move(g.let(IT))), (GREW <= 1) & (DARK() | GREW.eq(0))
    ),
    "part of what moved": after(
        lambda: move(HAND), GONE.where(RICH.holds).size <= first(GONE.size + HAND.size)
    ),
    "the top is one": after(take_top, lambda top: top.size.eq(g.minimum(PILE.size, 1))),
    "the top comes first": after(
        take_top,
        lambda top: (PILE.contains(IT) & ~top.holds(IT)).implies(top.all(lambda one: RANK(one) <= RANK(IT))),
    ),
    "a new thing is new": after(
        make, lambda made: made.ne(IT) & WORTH(made).eq(5) & same(WORTH(IT)) & GREW.eq(1)
    ),
    "a thing that is not made": after(lambda: only_if(DARK(), make), GREW.eq(g.ite(DARK(), 1, 0))),
    "a write to no thing": after(lambda: g.assign(WORTH, IT, 3), WORTH(IT).eq(g.ite(IT.present, 3, 0))),
    "an option is allowed": after(lambda: either((1, DARK()), (2, ~DARK())), TALLY().eq(g.ite(DARK(), 1, 2))),
    "one option is taken": after(lambda: either(1, 2), TALLY().among(1, 2)),
    "no option is allowed": after(lambda: either((1, DARK()), (2, DARK())), DARK() | TALLY().eq(0)),
    "a number in its range": after(
        lambda: g.choose(YOU, "", 1, CLOCK()),
        lambda n: g.ite(CLOCK() >= 1, (n >= 1) & (n <= CLOCK()), n.eq(0)),
    ),
    "an allowed number": after(
        lambda: g.choose(YOU, "", 1, 24, lambda n: n.eq(CLOCK())), lambda n: n.eq(CLOCK()) | n.eq(0)
    ),
    "no number is allowed": after(lambda: g.choose(YOU, "", 1, 3, lambda _: g.FALSE), lambda n: n.eq(0)),
    "successes": after(lambda: g.successes("", 3, [(1, 2)]), lambda n: (n >= 0) & (n <= 3)),
    "chance": after(
        lambda: g.chance("", {(1, True): 1, (2, False): 1}), lambda row: row[0].eq(g.ite(row[1], 1, 2))
    ),
    "a loop of three": after(lambda: for_each(g.subset(HAND, YOU, "", 0, 3)), TALLY() <= 3),
    "a loop over players": after(lambda: for_each(replace(PLAYER.all, most=4)), TALLY().eq(PLAYER.all.size)),
    "a forgotten loop that is skipped": after(
        lambda: only_if(DARK(), lambda: for_each(HAND, lambda item: g.assign(WORTH, item, 1))),
        DARK() | same(WORTH(IT)),
    ),
    "a forgotten loop keeps no thing missing": after(
        lambda: only_if(DARK(), lambda: for_each(HAND, lambda item: g.assign(WORTH, item, 1))),
        IT.present | WORTH(IT).eq(0),
    ),
    "a forgotten loop keeps types": after(
        lambda: for_each(HAND, lambda item: g.assign(TURN, None, OWNER(item))), PLAYER.exists(TURN())
    ),
    "what a forgotten loop makes has its types": after(
        lambda: for_each(HAND, lambda _: make()), ITEMS.all(lambda item: ZONE(item).among(*ZONE.type.values))
    ),
    "a forgotten loop has ended": after(count_up, TALLY() >= CLOCK()),
    "three procedures": after(lambda: g.run("by zone", ZONE(IT)), TALLY().eq(2).eq(ZONE(IT).eq("hand"))),
}
FALSE_CLAIMS = {
    "more than two are seated": PLAYER.all.size > 2,
    "fewer than four are": PLAYER.all.size < 4,
    "the last seat is empty": ~PLAYER.exists(RIGHT),
    "it is never the last player's turn": TURN().ne(RIGHT),
    "there is a helper": HELPER().present,
    "a host is missing": ~HOST(IT).present,
    "there is a favourite": IT.present,
    "a thing is not red": ~MARKS(IT).has("red"),
    "a hand is small": HAND.size < 40,
    "a hand is not empty": HAND.any(),
    "a part is as large": RICH_HAND.size.eq(HAND.size),
    "a part is smaller": RICH_HAND.size < HAND.size,
    "owners own as much": owned(TURN()).size.eq(owned(YOU).size),
    "unlike fields count alike": ITEMS.where(lambda item: WORTH(item).eq(1)).size.eq(
        ITEMS.where(lambda item: RANK(item).eq(1)).size
    ),
    "there is no second thing": ~ITEM.exists(g.Const(ITEM.ref, 2)),
    "a sum of some things is positive": ~HAND.any() | (HAND.sum(WORTH) > 0),
    "a sum is not negative": HAND.sum(WORTH) >= 0,
    "a sum is no more than its terms": RICH.any(lambda item: WORTH(item) >= RICH.sum(WORTH)) | ~RICH.any(),
    "a sum is not 0": HAND.sum(WORTH).ne(0) | (HAND.size < 2),
    "a sum outlasts an update": after(lambda: enrich(HAND), same(ALL_WORTH)),
    "the least is the oldest": CHEAPEST.eq(HAND.least(AGE)),
    "the least is least of all": ITEMS.all(lambda item: WORTH(CHEAPEST) <= WORTH(item)) | ~HAND.any(),
    "the least has no equal": HAND.all(lambda item: item.eq(CHEAPEST) | WORTH(item).ne(WORTH(CHEAPEST))),
    "you are the poorest": PLAYER.all.least(GOLD).eq(YOU),
    "you are never the poorest": PLAYER.all.least(GOLD).ne(YOU),
    "a pick always finds one": after(pick_and_move, GREW.eq(1)),
    "a subset is as small as may be": after(lambda: discard(1, 2), GREW <= 1),
    "a subset is as large as may be": after(lambda: discard(1, 2), GREW.eq(g.minimum(first(HAND.size), 2))),
    "the top is first of all things": after(
        take_top,
        lambda top: (HAND.contains(IT) & top.any()).implies(top.all(lambda one: RANK(one) <= RANK(IT))),
    ),
    "the top is not last": after(
        take_top, lambda top: PILE.all(lambda item: top.all(lambda one: RANK(one) >= RANK(item)))
    ),
    "some option is allowed": after(lambda: either((1, DARK())), DARK()),
    "the first option is taken": after(lambda: either(1, 2), TALLY().eq(1)),
    "a range is never empty": after(lambda: g.choose(YOU, "", 1, CLOCK()), CLOCK() >= 1),
    "some number is allowed": after(lambda: g.choose(YOU, "", 1, 3, lambda _: g.FALSE), DARK()),
    "some number fits": after(lambda: g.choose(YOU, "", 1, 3, CLOCK().eq), CLOCK() > 0),
    "the highest number": after(lambda: g.choose(YOU, "", 1, 3), lambda n: n.eq(3)),
    "the lowest number": after(lambda: g.choose(YOU, "", 1, 3), lambda n: n.eq(1)),
    "no success": after(lambda: g.successes("", 3, [(1, 2)]), lambda n: n.eq(0)),
    "all succeed": after(lambda: g.successes("", 3, [(1, 2)]), lambda n: n.eq(3)),
    "a loop that is skipped has few things": after(
        lambda: only_if(DARK(), lambda: for_each(HAND)), HAND.size < 9
    ),
    "a loop runs once": after(lambda: for_each(HAND), TALLY() < 2),
    "a loop makes nothing": after(
        lambda: only_if(DARK(), lambda: for_each(HAND, lambda _: make())), same(GONE.size)
    ),
    "a long wait is not skipped": after(lambda: only_if(DARK(), count_up), CLOCK() < 9),
    "a wait is short": after(count_up, TALLY() < 2),
    "a deep run is not skipped": after(lambda: only_if(DARK(), lambda: g.run("again", "")), CLOCK() < 9),
    "a run is shallow": after(lambda: g.run("again", ""), TALLY() < 1),
    "unread words in a loop are reached": after(
        lambda: for_each(HAND, lambda _: g.unread("", "")), CLOCK() < 1
    ),
    "what is required in one case": after(
        lambda: only_if(DARK(), lambda: g.require(SUN() > 0, "")), SUN() > 0
    ),
}


@pytest.mark.parametrize("name", TRUE_CLAIMS)
def test_a_true_claim_is_proved_and_has_no_witness(name):
    asked = problem(TRUE_CLAIMS[name])
    assert Outcome.UNSAT in (refute(replace(asked, thorough=thorough)) for thorough in (False, True))
    assert search(asked, BOUNDS, shrink=False).outcome is Outcome.UNSAT


@pytest.mark.parametrize("name", FALSE_CLAIMS)
def test_a_false_claim_is_not_proved_and_has_a_real_witness(name):
    asked = problem(FALSE_CLAIMS[name])
    assert Outcome.UNSAT not in (refute(replace(asked, thorough=thorough)) for thorough in (False, True))
    start = search(asked, BOUNDS, shrink=False).store
    ends = all_ends(Machine(asked.program, y.SCHEMA, watched=asked.goal.reads), start)
    assert any(end.status == "done" and decide(asked.goal, end) for end in ends)


@pytest.mark.parametrize(
    "claim",
    [
        RICH.sum(WORTH) >= 0,
        *map(TRUE_CLAIMS.get, ("a named thing is counted", "a part is no larger", "a pick moves one")),
        *map(TRUE_CLAIMS.get, ("an update of one thing", "what leaves one arrives in another")),
    ],
)
def test_the_commonest_claims_need_no_thorough_proof(claim):
    assert refute(problem(claim)) is Outcome.UNSAT


def test_a_run_that_outlasts_its_fuel_is_not_refused_by_what_would_follow():
    program, _ = y.written(lambda: (count_up(), g.require(g.FALSE, "")))
    world = BoundedWorld(y.SCHEMA, BOUNDS.slots)
    assert solver_for(world, Encoder(world, program, BOUNDS.fuel).run().allowed).check() is Outcome.SAT


def test_a_seat_that_is_always_taken_is_no_question_for_the_solver():
    assert SymbolicState(BoundedWorld(y.SCHEMA, BOUNDS.slots)).value(PLAYER.exists(y.LEFT)) is True


def test_a_problem_past_the_budget_of_formulas_is_too_large():
    encoder = Encoder(BoundedWorld(y.SCHEMA, BOUNDS.slots), y.written(lambda: None)[0])
    with economy():
        while encoder.f.size < limits().nodes:
            encoder.f.node("+", (encoder.f.size, 0), False)
        encoder.block(g.Block(), True)
        encoder.f.constant("one more", False)
        with pytest.raises(TooLargeError):
            encoder.block(g.Block(), True)


def mumble():
    g.unread("mumble", "card")


@pytest.mark.parametrize(
    ("write", "proved"),
    [
        (after(mumble, TALLY().eq(0)), False),
        (after(lambda: (mumble(), g.require(g.FALSE, "")), TALLY().eq(0)), False),
        (after(lambda: only_if(DARK(), mumble), first(DARK()) | TALLY().eq(0)), True),
        (
            after(
                lambda: only_if(DARK(), lambda: for_each(HAND, lambda _: mumble())),
                first(DARK()) | TALLY().eq(0),
            ),
            True,
        ),
        (after(lambda: for_each(HAND, lambda _: mumble()), TALLY().eq(0)), False),
    ],
)
def test_unread_words_may_do_anything_but_only_where_they_are_reached(write, proved):
    assert (refute(problem(write, through_unread=True)) is Outcome.UNSAT) == proved


@pytest.mark.parametrize(("depth", "outcome"), [(0, Outcome.UNSAT), (1, Outcome.SAT)])
def test_a_search_goes_as_deep_as_its_fuel(depth, outcome):
    asked = problem(FALSE_CLAIMS["a run is shallow"])
    assert search(asked, replace(BOUNDS, fuel=Fuel(2, depth))).outcome is outcome


def test_a_run_that_finds_no_procedure_takes_no_fuel():
    asked = problem(after(lambda: g.run("once", ZONE(IT)), TALLY().eq(0)))
    assert search(asked, replace(BOUNDS, fuel=Fuel(2, 0))).outcome is Outcome.SAT


@pytest.mark.parametrize(("seat", "outcome"), [(ACROSS, Outcome.SAT), (RIGHT, Outcome.UNSAT)])
def test_a_search_seats_as_many_as_its_bounds(seat, outcome):
    assert search(problem(~PLAYER.exists(seat)), Bounds({"item": 1, "player": 3}, Fuel())).outcome is outcome


def test_a_condition_on_a_number_needs_a_short_range():
    with pytest.raises(TooLargeError):
        refute(problem(after(lambda: g.choose(YOU, "", 1, 25, CLOCK().eq), g.FALSE)))


@pytest.mark.parametrize(("most", "proved"), [(4, True), (3, False)])
def test_a_claim_about_every_seat_is_proved_seat_by_seat(most, proved):
    unpaid = PLAYER.all.any(lambda one: GOLD(one).ne(1) | (PLAYER.all.size > most))
    pay = after(
        lambda: only_if(DARK(), lambda: g.update(PLAYER.all, lambda _: {GOLD: 1})), ~(DARK() & unpaid)
    )
    assert (refute(problem(pay)) is Outcome.UNSAT) == proved


def test_only_reasons_that_every_such_run_is_told_are_certain():
    def write():
        with g.step("effect", "", name="1"):
            g.note("an event")
            only_if(DARK(), lambda: g.note("it is dark", kind="reason"))
            only_if(SUN() > 0, lambda: g.note("it is sunny", kind="reason"))
        return ~DARK()

    assert certain_notes(problem(write), lambda _: None) == [("1", "it is dark", "")]
