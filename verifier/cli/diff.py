"""The command `diff`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from ..errors import InputError
from . import options
from .output import finish, format_for


@click.command(short_help="What a new wording changes in meaning.")
@click.argument("targets", nargs=-1, metavar="[OLD NEW | CARD | PATH...]", type=click.Path(readable=False))
@click.option("--new", metavar="TEXT", help="A new wording of CARD, or of --text.")
@options.wording
@click.option(
    "--base", metavar="GITREF", help="Compare each PATH with what it was at the merge base with it."
)
@click.option("--old-rules", metavar="EDITION", help="The edition of the old side.")
@click.option("--new-rules", metavar="EDITION", help="The edition of the new side.")
@options.readings("--old-reading", "A reading of the old side; repeatable.")
@options.readings("--new-reading", "A reading of the new side; repeatable.")
@click.option(
    "--intent", metavar="EXPR", help="The start states in which a change is meant. Elsewhere none may be."
)
@click.option("--notice", is_flag=True, help="Write an errata notice to publish, in Markdown or HTML.")
@options.workspace
@options.output("markdown", "summary", "html", "junit", "github", "sarif", "dot", "mermaid", "svg")
@options.cross_check
@options.batch
def diff(
    targets: tuple[str, ...], format: str | None, output: Path | None, notice: bool, **given: Any
) -> None:
    """What changed in meaning: exactly when, the smallest case, and the rulings that it breaks.

    It exits with 1 where wordings differ, unless inside their intent or accepted.

    \b
    Examples:
      verifier diff old.csv new.csv --output report.html
      verifier diff old.csv new.csv --notice --output notice.md
      verifier diff "Smithy" --new "+4 Cards"
      verifier diff --base origin/main cards/
      verifier diff Capital --old-rules 2016 --new-rules 2024
    """
    from ..api.diff import diff

    if notice:
        format = "markdown" if format is None and format_for(None, output) == "text" else format
        if format_for(format, output) not in ("markdown", "html"):
            raise InputError(
                "a notice is written in Markdown or HTML", "--notice", "Give --output notice.html."
            )
    finish(diff(*targets, progress=True, **given), format, output, notice=notice)
