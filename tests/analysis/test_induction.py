"""Whole-game proofs about history, in a game whose model states no lemma about it."""

from tests.support.orchard import request
from tests.support.tiny_game import Orchard
from verifier import game as g
from verifier.analysis.ask import ask

SCHEMA = g.Schema()
SCHEMA.sort("player", members=("you", "opponent"))
TAKEN, REPAID, OWED = (SCHEMA.field(name, g.INT, scope="history") for name in ("taken", "repaid", "owed"))
NAMES = g.Names({"taken": TAKEN(), "repaid": REPAID()}, {})


def move(kind):
    with g.record() as recording:
        g.require(g.lift(kind == "borrow") | (OWED() >= 1), "nothing is owed")
        g.note(kind, kind="move")
        g.increase(OWED, None, 1 if kind == "borrow" else -1)
        g.increase(TAKEN if kind == "borrow" else REPAID, None, 1)
    return g.Move(kind, recording.block)


class Ledger(Orchard):
    schema = SCHEMA

    def any_move(self, _request):
        return g.AnyMove((move("borrow"), move("repay")), NAMES)

    def scenario(self, request):
        return g.Scenario(g.script(SCHEMA, request, move), NAMES, SCHEMA.empty_store())

    def write_state(self, _store):
        return {}


def test_a_missing_invariant_is_found_and_then_proved():
    found = ask(Ledger(), request(), "always end.repaid <= end.taken")
    assert (found.answer, found.basis) == ("yes", "proof")


def test_a_witness_is_a_shortest_script():
    assert ask(Ledger(), request(), "can end.repaid == 1").witness.moves == ("borrow", "repay")


def test_a_claim_that_fails_only_after_many_moves_is_bounded_not_proved():
    found = ask(Ledger(), request(), "always end.repaid <= 10")
    assert (found.basis, found.bounds) == ("bounded", {"moves": 3})


def test_a_summary_is_not_applied_to_fields_that_the_slice_left_out():
    schema = g.Schema()
    schema.sort("player", members=("you", "opponent"))
    debt, taken = schema.field("debt", g.INT), schema.field("taken", g.INT, scope="step")
    schema.summaries.append(
        g.Lemma((debt() - taken()).eq(g.at(g.BEFORE, debt() - taken())), "debt is what was taken")
    )
    with g.record() as recording:
        g.note("borrow", kind="move")
        g.run("loan", "")

    def loan():
        with g.step("verb", "take"):
            g.increase(debt, None, 1)
            g.increase(taken, None, 1)
        with g.when(debt() < 0):
            g.run("loan", "")

    library, borrow = g.Library(), g.Move("borrow", recording.block)
    library.tables["loan"][""] = g.procedure([], loan)
    names = g.Names({"debt": debt()}, {})
    game = Ledger()
    game.schema = schema
    game.any_move = lambda _: g.AnyMove((borrow,), names, library)
    game.write_state = lambda store: {"debt": store[debt.name][0]}
    game.scenario = lambda asked: g.Scenario(
        g.script(schema, asked, lambda _: borrow),
        names,
        {**schema.empty_store(), debt.name: (asked.state.data["debt"],)},
        library=library,
    )
    assert ask(game, request(), "always end.debt <= debt + 1").answer == "no"
