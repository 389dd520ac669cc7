"""Delivers a result to the terminal or a file, and ends with its exit code."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

import click
from click.core import ParameterSource

from ..errors import InputError

if TYPE_CHECKING:
    from ..render.origin import Origin

_FORMAT_OF_SUFFIX = {
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".xml": "junit",
    ".sarif": "sarif",
    ".dot": "dot",
    ".gv": "dot",
    ".mmd": "mermaid",
    ".svg": "svg",
}
_NOT_WRITTEN = (".pdf", ".docx", ".xlsx", ".csv", ".png")
_OF_THIS_RUN = frozenset(
    {"output", "format", "jobs", "cache", "save", "name", "note", "source", "smt2", "write_baseline"}
)
"""They do not bear on the result, or repeating them would write to a reader's files."""


class Exit(IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    FAULT = 70
    INTERRUPTED = 130


_EXITS = {"passed": Exit.DONE, "failed": Exit.FAILED, "undecided": Exit.UNKNOWN}


def finish(
    result: object, format: str | None, output: Path | None, *, failed: bool = False, notice: bool = False
) -> NoReturn:
    """`failed` is for a fault that the result does not hold, such as an answer that `--expect` contradicts."""
    from ..account import outcome

    deliver(result, format, output, notice)
    raise click.exceptions.Exit(int(Exit.FAILED if failed else _EXITS[outcome(result)]))


def deliver(result: object, format: str | None, output: Path | None, notice: bool = False) -> None:
    from ..files.writing import write_whole
    from ..render import render

    to_file = output is not None and str(output) != "-"
    format = format_for(format, output)
    on_terminal = not to_file and sys.stdout.isatty()
    width = min(shutil.get_terminal_size().columns, 100) if on_terminal else 80
    colour, origin = not to_file and wants_colour(sys.stdout), _origin_of(click.get_current_context())
    text = render(result, format, colour=colour, width=max(width, 40), notice=notice, origin=origin)
    text = text if text.endswith("\n") or not text else text + "\n"
    if output and to_file:
        write_whole(output, text)
    elif format == "text":
        click.echo(text, nl=False, color=wants_colour(sys.stdout))
    else:  # These formats are UTF-8, whatever the terminal's code page.
        click.echo(text.encode("utf-8", "backslashreplace"), nl=False)


def format_for(format: str | None, output: Path | None) -> str:
    """The one that is named, or else that of the file's ending. Text in a file that promises more is refused."""
    ending = output.suffix.lower() if output else ""
    if format or ending not in (*_FORMAT_OF_SUFFIX, *_NOT_WRITTEN):
        return format or "text"
    command = click.get_current_context().command
    offered: Any = next(p.type for p in command.params if p.name == "format")
    endings = [one for one, name in _FORMAT_OF_SUFFIX.items() if name in offered.choices]
    if ending not in endings:
        remedy = f"End the name in one of {', '.join(['.txt', *endings])}, or give --format."
        raise InputError(f"{command.name} writes no {ending} file", "--output", remedy)
    return _FORMAT_OF_SUFFIX[ending]


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")


def _origin_of(context: click.Context) -> Origin:
    """The command that is running, as a report should quote it."""
    from ..render.origin import Origin

    words, inputs, paths = ["verifier", context.command.name or ""], list[str](), list[str]()
    for parameter in context.command.params:
        name = parameter.name or ""
        typed = context.get_parameter_source(name) is ParameterSource.COMMANDLINE
        if not typed or name in _OF_THIS_RUN or name not in context.params:
            continue
        values = list(_spelt(context.params[name]))
        if isinstance(parameter.type, click.Path):
            paths += values
            if isinstance(parameter, click.Argument):
                inputs += (value for value in values if Path(value).exists())
        if not isinstance(parameter, click.Option):
            words += values
        elif parameter.is_flag:
            words.append(parameter.opts[0])
        else:
            words += (word for value in values for word in (parameter.opts[0], value))
    return Origin(tuple(words), tuple(inputs), tuple(paths), _are_two_versions(context, inputs))


def _are_two_versions(context: click.Context, inputs: list[str]) -> bool:
    return context.command.name == "diff" and len(inputs) == 2 and not context.params.get("base")


def _spelt(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield from (f"{key}={','.join(_spelt(inner))}" for key, inner in value.items())
    elif isinstance(value, range):
        yield f"{value.start}..{value.stop - 1}"
    elif isinstance(value, list | tuple):
        yield from map(str, value)
    else:
        yield str(value)
