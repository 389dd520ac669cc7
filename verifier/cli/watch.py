"""`verifier check --watch`."""

from __future__ import annotations

import time
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import click

from ..api.checking import Demands
from ..api.watching import Round, rounds
from ..api.workspace import Workspace
from ..batch import Options
from ..errors import InputError, InternalError
from ..render.phrases import count
from .faults import tell
from .output import deliver

_MOST_NAMED = 5


def keep_checking(
    format: str | None, output: Path | None, *, paths: list[Path], jobs: int | None, cache: bool, **given: Any
) -> NoReturn:
    if output or format not in (None, "text", "json") or given["write_baseline"]:
        remedy = "Leave out --output and --write-baseline, and use the format text or json."
        raise InputError("it tells only of the edited cards, which is no report to keep", "--watch", remedy)
    if given.pop("cross_check"):
        raise InputError("it is too slow for every save", "--cross-check", "Run it once, without --watch.")
    demands = Demands(**{one.name: given.pop(one.name) for one in fields(Demands)})
    for one in rounds(partial(Workspace, near=paths, **given), demands, Options(jobs, cache, progress=True)):
        click.echo(err=True)
        tell(time.strftime("%X"), _subject(one), "cyan")
        if isinstance(one.outcome, InputError):
            tell("error", str(one.outcome))
        else:
            deliver(one.outcome, format, None)
        click.secho("Waiting for a save. Ctrl-C stops.", err=True, dim=True)
    raise InternalError("the files are no longer watched")


def _subject(one: Round) -> str:
    if isinstance(one.outcome, InputError):
        return "nothing could be checked"
    if one.edited is None:
        return "every card"
    if not one.edited:
        return "no card was edited"
    few = len(one.edited) <= _MOST_NAMED
    return f"edited {', '.join(card.label for card in one.edited) if few else count(len(one.edited), 'card')}"
