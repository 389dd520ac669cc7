"""`--cross-check`: a second solver sees each query that a command's proofs rest on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from typing import ParamSpec, TypeVar

from ..results import Basics, CheckResult, DiffResult, LoopsResult
from ..smt.second import cross_checking

_Given = ParamSpec("_Given")
_Result = TypeVar("_Result", CheckResult, DiffResult, LoopsResult)


@contextmanager
def second_opinion() -> Iterator[list[str]]:
    """Gives a list that, once the work is done, says what came of it."""
    from ..smt.contracts import forget_checks

    remarks: list[str] = []
    forget_checks()
    with cross_checking() as replies:
        yield remarks
    counts = f"confirms {replies['unsat']:,} of {replies.total():,} queries"
    remarks.append(f"A second solver {counts}." if replies else "There was no query for a second solver.")


def heeds_cross_check(command: Callable[_Given, _Result]) -> Callable[_Given, _Result]:
    """For a command with the keyword `cross_check`."""

    @wraps(command)
    def heeding(*args: _Given.args, **given: _Given.kwargs) -> _Result:
        if not given.get("cross_check"):
            return command(*args, **given)
        with second_opinion() as remarks:
            result = command(*args, **given)
        return _with_remarks(result, remarks)

    return heeding


def _with_remarks(result: _Result, remarks: list[str]) -> _Result:
    def noted(basics: Basics) -> Basics:
        return replace(basics, notes=(*basics.notes, *remarks))

    if isinstance(result, DiffResult):
        return replace(result, new=noted(result.new))
    return replace(result, basics=(*result.basics[:-1], *map(noted, result.basics[-1:])))
