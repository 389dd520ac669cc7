"""A second opinion: cvc5 is given each query that z3 finds unsatisfiable. Neither is loaded until it is asked for."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

from ..errors import InputError, InternalError

_WORK = 5_000_000
_BEYOND_LINEAR = re.compile(r"\(forall |\(\* (?!\d|\(- \d)")

_replies: ContextVar[Counter[str] | None] = ContextVar("replies", default=None)


def replies_so_far() -> Counter[str] | None:
    """None where nothing is cross-checked."""
    return _replies.get()


@contextmanager
def cross_checking() -> Iterator[Counter[str]]:
    """Counts cvc5's replies, "unsat" or "unknown", apart from those that an inner one counts.

    A "sat" means that a solver is wrong, and is an error.
    """
    from .solver import listening

    try:
        import cvc5  # noqa: F401
    except ImportError:
        remedy = 'Install it with: pip install "rules-verifier[cross-check]"'
        raise InputError("cvc5 is not installed", "--cross-check", remedy) from None
    replies: Counter[str] = Counter()
    with listening(_check) if _replies.get() is None else nullcontext():
        token = _replies.set(replies)
        try:
            yield replies
        finally:
            _replies.reset(token)


def _check(script: str) -> None:
    reply, replies = _ask_cvc5(script), _replies.get()
    if reply == "sat":
        raise InternalError(
            "z3 and cvc5 disagree on a query; please report it with this command and its files"
        )
    assert replies is not None
    replies["unsat" if reply == "unsat" else "unknown"] += 1


def _ask_cvc5(script: str) -> str:
    import cvc5

    if not _BEYOND_LINEAR.search(script):
        # cvc5 picks its methods by the logic, and those for all logics can take ten times as long.
        script = script.replace("(set-logic ALL)", "(set-logic QF_UFLIA)", 1)
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("rlimit", str(_WORK))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "query")
    reply = ""
    while not (command := parser.nextCommand()).isNull():
        reply = command.invoke(solver, parser.getSymbolManager())
    return reply.strip()
