"""`--cross-check` reaches the proofs of check and diff, in workers too, whatever the cache holds."""

import re

import pytest

from tests.support.commands import refused, verifier
from tests.support.loops import support, write_pool
from verifier.batch import Task
from verifier.smt import second
from verifier.smt.formulas import Formulas
from verifier.smt.solver import Outcome, Solver

pytest.importorskip("cvc5")

CHECK = ("check", "cards.toml")
DIFF = ("diff", "--text", "Gain 1 coin. Gain 2 coins.", "--new", "Gain 2 coins. Gain 1 coin.")


def confirmed(*arguments):
    said = " ".join(verifier(*arguments, "--cross-check").stdout.split())
    found, asked = re.search(r"A second solver confirms (\d+) of (\d+) queries", said).groups()
    assert found == asked
    return int(found)


@pytest.mark.parametrize("command", [CHECK, DIFF])
def test_the_same_queries_are_seen_with_a_warm_cache_and_in_workers(orchard, monkeypatch, command):
    cold = confirmed(*command, "--jobs", "1")
    assert "second solver" not in verifier(*command).stdout
    assert confirmed(*command, "--jobs", "1") == cold
    monkeypatch.setattr(Task, "few", 0)
    assert confirmed(*command, "--jobs", "2") == cold


@pytest.mark.parametrize("command", [CHECK, DIFF])
def test_a_disagreement_in_a_worker_ends_the_command(orchard, monkeypatch, command):
    monkeypatch.setattr(second, "_ask_cvc5", lambda _: "sat")
    monkeypatch.setattr(Task, "few", 0)
    result = verifier(*command, "--cross-check", "--jobs", "2")
    assert result.exit_code > 1
    assert "z3 and cvc5 disagree" in result.stderr


def test_loops_says_that_it_asks_no_solver(folder):
    pool = write_pool(
        folder, "destiny", [support("Well", "Action - Exhaust this support to gain 1 resource.")]
    )
    assert "no query for a second solver" in " ".join(verifier("loops", pool, "--cross-check").stdout.split())


def test_it_is_refused_while_watching(orchard):
    assert "--cross-check" in refused(*CHECK, "--watch", "--cross-check")


@pytest.mark.parametrize("kind", ["scaled", "divided", "multiplied", "quantified"])
def test_each_kind_of_query_is_within_the_logic_that_cvc5_is_told(kind):
    f = Formulas()
    x, y, solver = f.constant("x", False), f.constant("y", False), Solver(f)
    solver.add([f.eq(x, 4), f.eq(y, 2)])
    if kind == "quantified":
        solver.add_never([z := f.constant("z", False)], f.le(x, z))
    else:
        value = {"scaled": f.mul(-3, x), "divided": f.div(x, 2), "multiplied": f.mul(x, y)}[kind]
        solver.add([f.eq(value, 5)])
    with second.cross_checking() as replies:
        assert solver.check() is Outcome.UNSAT
    assert replies == {"unsat": 1}
