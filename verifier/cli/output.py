"""Delivers a result to the terminal or a file, and ends with its exit code."""

from __future__ import annotations

import os
import shutil
import sys
from enum import IntEnum
from pathlib import Path
from typing import Any, NoReturn, TextIO

import click

_FORMAT_OF_SUFFIX = {
    ".json": "json",
    ".html": "html",
    ".md": "markdown",
    ".xml": "junit",
    ".sarif": "sarif",
    ".dot": "dot",
    ".mmd": "mermaid",
    ".svg": "svg",
}


class Exit(IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    FAULT = 70
    INTERRUPTED = 130


_EXITS = {"passed": Exit.DONE, "failed": Exit.FAILED, "undecided": Exit.UNKNOWN}


def finish(result: object, format: str | None, output: Path | None, *, failed: bool = False) -> NoReturn:
    """`failed` is for a fault that the result does not hold, such as an answer that `--expect` contradicts."""
    from ..account import outcome
    from ..files.writing import write_whole
    from ..render import render

    to_file = output is not None and str(output) != "-"
    format = format or _implied_format(output)
    on_terminal = not to_file and sys.stdout.isatty()
    width = min(shutil.get_terminal_size().columns, 100) if on_terminal else 80
    text = render(result, format, colour=not to_file and wants_colour(sys.stdout), width=max(width, 40))
    text = text if text.endswith("\n") or not text else text + "\n"
    if output and to_file:
        write_whole(output, text)
    elif format == "text":
        click.echo(text, nl=False, color=wants_colour(sys.stdout))
    else:  # These formats are UTF-8, whatever the terminal's code page.
        click.echo(text.encode("utf-8", "backslashreplace"), nl=False)
    raise click.exceptions.Exit(int(Exit.FAILED if failed else _EXITS[outcome(result)]))


def _implied_format(output: Path | None) -> str:
    implied = _FORMAT_OF_SUFFIX.get(output.suffix.lower(), "text") if output else "text"
    offered: Any = next(p.type for p in click.get_current_context().command.params if p.name == "format")
    return implied if implied in offered.choices else "text"


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")
