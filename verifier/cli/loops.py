"""`verifier loops`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from . import options
from .output import finish


@click.command()
@click.argument("paths", metavar="[PATH]...", type=options.PATH, nargs=-1)
@click.option(
    "--size", metavar="N", type=int, default=3, help="The most different cards in a loop. Default: 3."
)
@click.option(
    "--searches",
    metavar="N",
    type=int,
    help="The most combinations to play out. Default: 16, and one for every six cards.",
)
@options.workspace
@options.legal
@options.cross_check
@options.batch
@options.output("markdown", "html")
def loops(format: str | None, output: Path | None, **arguments: Any) -> None:
    """Find endless play among cards.

    It looks at the cards in PATH, alone or with any of --cards. `verifier graph CARD... --loop` draws a loop.

    \b
    Example:
      verifier loops new-set.csv --cards printed/
    """
    from ..api.loops import loops as run_loops

    finish(run_loops(**arguments, progress=True), format, output)
