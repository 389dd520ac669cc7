"""GitHub Actions' workflow commands, which annotate the lines of a pull request."""

from __future__ import annotations

from ..account import LEVELS
from ..results import CheckResult, DiffResult
from .phrases import one_line
from .problems import Problem, problems, summary

RESULTS = (CheckResult, DiffResult)

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = {"%": "%25", "\n": "%0A"}
_IN_PROPERTY = _IN_MESSAGE | {":": "%3A", ",": "%2C"}


def render(result: CheckResult | DiffResult) -> str:
    """The runner reads commands from any other line too, so only the counts stand outside one."""
    left_open = [Problem("undecided", "warning", "", words, (), None, None) for words in result.undecided]
    gravest_first = sorted([*problems(result), *left_open], key=lambda problem: LEVELS.index(problem.level))
    return "\n".join([*map(_command, gravest_first), summary(result)]) + "\n"


def _command(problem: Problem) -> str:
    place = {"file": problem.file, "line": problem.line, "col": problem.column} if problem.file else {}
    properties = ",".join(
        f"{name}={one_line(str(value)).translate(str.maketrans(_IN_PROPERTY))}"
        for name, value in (place | {"title": problem.rule}).items()
        if value
    )
    message = problem.message.translate(str.maketrans(_IN_MESSAGE))
    return f"::{_COMMANDS[problem.level]} {properties}::{message}"
