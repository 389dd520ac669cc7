"""`verifier check`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from . import options
from .output import finish


@click.command()
@click.argument("paths", metavar="[PATH]...", type=options.PATH, nargs=-1)
@click.option("--select", metavar="CHECK", multiple=True, help="Run only these checks; repeatable.")
@click.option("--ignore", metavar="CHECK", multiple=True, help="Leave these checks out; repeatable.")
@click.option(
    "--switch",
    "switches",
    metavar="NAME",
    multiple=True,
    help="A further reading for reading-dependent to try, or all; repeatable.",
)
@click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "note"], case_sensitive=False),
    help="The lowest level of finding that fails. Default: error.",
)
@click.option(
    "--min-coverage",
    metavar="PERCENT",
    type=click.FloatRange(0, 100),
    help="Fail if less of the cards than this is read in full.",
)
@click.option(
    "--base",
    metavar="GITREF",
    help="Fail on text that is no longer read, and on rulings that are gone, since then.",
)
@click.option("--baseline", metavar="FILE", type=options.PATH, help="Let the findings that it lists pass.")
@click.option("--write-baseline", is_flag=True, help="List today's findings in the baseline.")
@click.option("--watch", is_flag=True, help="Stay up, and check the edited cards whenever a file is saved.")
@options.workspace
@options.legal
@options.cross_check
@options.batch
@options.output("markdown", "summary", "junit", "github", "sarif", "html")
def check(watch: bool, format: str | None, output: Path | None, **arguments: Any) -> None:
    """Check every card, and hold every expectation and ruling.

    `verifier explain CHECK` tells what a check finds, and what to do about it.

    \b
    Example:
      verifier check cards/ --base origin/main
    """
    if watch:
        from .watch import keep_checking

        keep_checking(format, output, **arguments)
    from ..api.check import check as run_check

    finish(run_check(**arguments, progress=True), format, output)
