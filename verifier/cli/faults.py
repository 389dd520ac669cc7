"""Turns whatever ends a command early into a message and an exit code."""

from __future__ import annotations

import atexit
import gc
import io
import os
import shutil
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from ..errors import IllegalMoveError, InputError
from ..files.problems import InputWarning
from .output import Exit, wants_colour

_WIDEST = 100


class GuardedGroup(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # A Windows code page lacks most characters.
                stream.reconfigure(errors="backslashreplace")
        # Programs are many small objects that live long, which the default collector would scan again and again.
        gc.set_threshold(1_000_000, 2, 4)
        atexit.register(gc.freeze)
        try:
            return super().main(*args, **kwargs)
        except OSError as error:  # Click has dealt with a broken pipe.
            _tell_system_error(error)
            sys.exit(Exit.BAD_INPUT)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _telling_warnings():
                return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, OSError):
            raise
        except (KeyboardInterrupt, click.Abort):
            tell("stopped", "interrupted")
            ctx.exit(Exit.INTERRUPTED)
        except InputError as error:
            tell("error", str(error))
            ctx.exit(Exit.BAD_INPUT)
        except IllegalMoveError as error:
            _refuse(error, ctx.meta.get("format"))
            ctx.exit(Exit.FAILED)
        except Exception as error:
            if os.environ.get("VERIFIER_DEBUG"):
                raise
            advice = (
                "This is a fault of the verifier. Please report it; VERIFIER_DEBUG=1 shows where it lies."
            )
            tell("internal error", f"{type(error).__name__}: {error}\n  {advice}")
            ctx.exit(Exit.FAULT)


@contextmanager
def _telling_warnings() -> Iterator[None]:
    told = set()

    def show(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        if issubclass(category, InputWarning) and str(message) not in told:
            told.add(str(message))
            tell("warning", str(message), "yellow")

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = show
        yield


def _tell_system_error(error: OSError) -> None:
    """Such as a full disk."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it again as it exits.
    tell("error", f"{error.filename or 'the output cannot be written'}: {error.strerror or error}")


def _refuse(error: IllegalMoveError, format: str | None) -> None:
    if format == "json":
        from ..render.json import render

        click.echo(render(error), nl=False)
    tell("illegal", str(error))
    # A first move has no past to tell.
    if any(step.kind not in ("move", "refused") for step in error.steps):
        click.echo(_run_so_far(error), err=True, nl=False, color=wants_colour(sys.stderr))
    for edition, result in error.other_editions.items() if format != "json" else ():
        from ..render import render as render_any

        text = render_any(result, "text", colour=wants_colour(sys.stdout))
        click.echo(f"Under rules {edition}\n\n{text.rstrip()}", color=wants_colour(sys.stdout))


def _run_so_far(error: IllegalMoveError) -> str:
    from ..render.text.page import Page
    from ..render.text.tables import write_steps

    page = Page(min(shutil.get_terminal_size().columns, _WIDEST), colour=True)
    with page.indented():
        write_steps(page, error.steps)
    return f"\n{page}"


def tell(label: str, message: str, colour: str = "red") -> None:
    from ..render.phrases import printable
    from ..render.text.page import inert

    head = click.style(f"{label}:", fg=colour, bold=True)
    click.echo(f"{head} {inert(printable(message))}", err=True, color=wants_colour(sys.stderr))
