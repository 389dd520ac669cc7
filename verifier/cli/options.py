"""The options that several commands share. Each is named as the API's keyword argument is."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias

import click

Command: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Command], Command]

PATH = click.Path(path_type=Path, readable=False)


def _together(*decorators: Decorator) -> Decorator:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def pairs(_: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    """The callback of a repeatable NAME=VALUE option."""
    split = [value.partition("=") for value in values]
    for name, equals, _value in split:
        if not equals:
            raise click.BadParameter(f"{name!r} has no value. Write it as {option.metavar}.")
    return {name.strip(): value.strip() for name, _equals, value in split}


def complete_game(_: click.Context, __: click.Parameter, start: str) -> list[str]:
    from importlib.metadata import entry_points

    return sorted(name for name in entry_points(group="verifier.games").names if name.startswith(start))


def readings(flag: str, help: str) -> Decorator:
    name = flag.removeprefix("--").replace("-", "_") + "s"
    return click.option(flag, name, metavar="NAME=VALUE", multiple=True, callback=pairs, help=help)


game = click.option(
    "--game", metavar="GAME", shell_complete=complete_game, help="Needed only where nothing else tells."
)

workspace = _together(
    click.option(
        "--cards",
        metavar="PATH",
        type=PATH,
        multiple=True,
        help="Card files or folders, besides the bundled cards; repeatable.",
    ),
    game,
    click.option("--rules", metavar="EDITION", help="The edition of the rules."),
    readings("--reading", "A reading of an open rule; repeatable."),
    click.option(
        "--config", metavar="FILE", type=PATH, help="The settings. Default: the nearest verifier.toml."
    ),
)

legal = click.option(
    "--legal", metavar="FORMAT", help="Use only the cards that this format allows, by its code or name."
)

saving = _together(
    click.option("--save", metavar="FILE", type=PATH, help="Add it to a file of rulings."),
    click.option("--name", metavar="TEXT", help="The name of that ruling."),
    click.option("--note", metavar="TEXT", help="Its explanation, for players."),
    click.option("--source", metavar="TEXT", help="Who ruled it, or where."),
)

ability = click.option(
    "--ability", metavar="N", type=click.IntRange(min=1), help="Which ability, on a card with several."
)

wording = _together(
    click.option("--text", help="A wording, in place of a card."),
    click.option("--type", metavar="TYPE", help="The card type of --text."),
)

step = _together(
    wording,
    ability,
    click.option("--state", metavar="FILE", type=PATH, help="One start state, in TOML or JSON."),
    click.option(
        "--set", metavar="PATH=VALUE", multiple=True, help="One value of the start state; repeatable."
    ),
    click.option("--move", "moves", metavar="MOVE", multiple=True, help="A script of moves; repeatable."),
    click.option(
        "--with",
        "in_force",
        metavar="OWNER:CARD",
        multiple=True,
        help="Another card whose text is in force; repeatable.",
    ),
)

skip_unread = click.option(
    "--skip-unread", is_flag=True, help="Answer as if unread words did nothing, and name them."
)

cross_check = click.option(
    "--cross-check", is_flag=True, help="Put the queries that proofs rest on to a second solver, cvc5."
)

batch = _together(
    click.option(
        "--jobs",
        "-j",
        metavar="N",
        type=click.IntRange(1, 1024),
        help="Processes to use for many cards. Default: all cores.",
    ),
    click.option(
        "--no-cache",
        "cache",
        is_flag=True,
        callback=lambda _context, _option, given: not given,
        help="Neither read nor write the cache.",
    ),
)

no_batch = _together(
    click.option("--jobs", "-j", type=click.IntRange(min=1), hidden=True, expose_value=False),
    click.option("--no-cache", is_flag=True, hidden=True, expose_value=False),
)
"""For a command that has one thing to do, so that a script can pass these to every command."""


def _remember_format(context: click.Context, _: click.Parameter, format: str | None) -> str | None:
    """So that a refused move, which ends a command early, can be told in that format too."""
    context.meta["format"] = format
    return format


def _claiming_output(command: Command) -> Command:
    @wraps(command)
    def guarded(**given: Any) -> Any:
        from ..files.outputs import Output, claiming
        from ..files.settings import refuse_settings_name
        from .output import format_for

        path = None if str(given["output"]) == "-" else given["output"]
        if path:
            refuse_settings_name(path, "--output")
        format_for(given["format"], path)  # A wrong ending is refused before the work.
        with claiming(path and Output("--output", path)):
            return command(**given)

    return guarded


def output(*formats: str) -> Decorator:
    """Text and JSON, and these."""
    choices = click.Choice(["text", "json", *formats], case_sensitive=False)
    return _together(
        click.option(
            "--format",
            type=choices,
            callback=_remember_format,
            help="Default: what the name of --output implies, else text.",
        ),
        click.option(
            "--output", "-o", metavar="FILE", type=PATH, help="Write to a file, whole or not at all."
        ),
        _claiming_output,
    )
