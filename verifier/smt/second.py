"""A second opinion: cvc5 is given each query that z3 finds unsatisfiable."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import InputError, InternalError
from .solver import listening

_WORK = 5_000_000


@contextmanager
def cross_checking() -> Iterator[Counter[str]]:
    """Counts cvc5's replies, "unsat" or "unknown". A "sat" means that a solver is wrong, and is an error."""
    try:
        import cvc5  # noqa: F401
    except ImportError:
        remedy = 'Install it with: pip install "rules-verifier[cross-check]"'
        raise InputError("cvc5 is not installed", "--cross-check", remedy) from None
    replies: Counter[str] = Counter()

    def check(script: str) -> None:
        reply = _ask_cvc5(script)
        if reply == "sat":
            raise InternalError("z3 and cvc5 disagree on a query; keep it with --smt2 and report it")
        replies["unsat" if reply == "unsat" else "unknown"] += 1

    with listening(check):
        yield replies


def _ask_cvc5(script: str) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("rlimit", str(_WORK))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "query")
    reply = ""
    while not (command := parser.nextCommand()).isNull():
        reply = command.invoke(solver, parser.getSymbolManager())
    return reply.strip()
