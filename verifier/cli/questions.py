"""The commands `ask` and `odds`."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, Literal

import click

from . import options
from .output import finish

_card = click.option("--card", metavar="CARD", help="A card's code or name.")


@click.command(short_help="Yes or no, with a proof or a smallest example.")
@click.argument("question")
@_card
@click.option("--all-cards", is_flag=True, help="Ask it of every card.")
@options.step
@click.option(
    "--given",
    metavar="CONDITION",
    help='An assumption in the words of the cards, such as "an opponent has no cards in hand".',
)
@options.skip_unread
@click.option(
    "--expect",
    type=click.Choice(["yes", "no"], case_sensitive=False),
    help="Exit with 1 on the other answer.",
)
@options.saving
@click.option("--smt2", metavar="DIR", type=options.PATH, help="Keep the queries that the answer rests on.")
@options.cross_check
@options.workspace
@options.legal
@options.output("markdown", "html")
@options.batch
def ask(expect: Literal["yes", "no"] | None, format: str | None, output: Path | None, **given: Any) -> None:
    """Yes or no, with a proof or a smallest example: about a card, a script of moves, or the whole game.

    QUESTION is in English, with can, does always, must or never, and with if, when, while, unless or without.
    It may name its card. The answer says how it was read. --rules 2016,2024 answers under each edition.

    \b
    It may also be a title from `verifier questions`, or a formula:
      can|always|never EXPR [given EXPR]

    \b
    Examples:
      verifier ask "Can No Answer's then-clause fire if an opponent has no cards in hand?"
      verifier ask "Does it always draw 3 cards?" --card Smithy
      verifier ask "can debt ever be overpaid"
    """
    from ..api.ask import ask

    result = ask(progress=True, expect=expect, **given)
    verdicts = {answer.answer for answer in result.answers}
    contradicted = expect is not None and bool(verdicts - {expect, "unknown"})
    if contradicted:
        click.echo(f"The answer was expected to be {expect}.", err=True)
    finish(result, format, output, failed=contradicted)


def _ranges(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, Any]:
    return {name: _numbers(name, text) for name, text in options.pairs(context, option, values).items()}


def _numbers(name: str, text: str) -> range | list[int]:
    number = r"\s*(-?[0-9]{1,18})\s*"
    if ends := re.fullmatch(rf"{number}\.\.{number}", text):
        return range(int(ends[1]), int(ends[2]) + 1)
    if re.fullmatch(rf"{number}(,{number})*", text):
        return [int(item) for item in text.split(",")]
    raise click.BadParameter(f"{text!r} is no range. Write {name}=1..6 or {name}=2,4,6.")


@click.command(short_help="An exact probability, or a table of them.")
@click.argument("expression", metavar="EXPR")
@_card
@options.step
@click.option(
    "--vary",
    metavar="NAME=LOW..HIGH",
    multiple=True,
    callback=_ranges,
    help="Fill {NAME} in moves and --set with each value; repeatable.",
)
@options.workspace
@options.legal
@options.output("markdown", "html")
@options.no_batch
def odds(format: str | None, output: Path | None, **given: Any) -> None:
    """The exact probability that EXPR holds of a run: the least and the greatest over the players' choices.

    \b
    Example:
      verifier odds "end.you.coins >= 2" --game dominion --vary n=1..3 \\
        --set "you.hand=[Smithy]" --set "you.discard={n}" --move "play Smithy"
    """
    from ..api.odds import odds

    finish(odds(**given), format, output)
