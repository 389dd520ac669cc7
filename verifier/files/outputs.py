"""The files that a command is going to write. None of them may be one of its inputs, or another output."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ..errors import InputError, Place
from ..values import by_value


@by_value
class Output:
    option: str
    path: Path
    adds: bool = False
    """It is read first, and what it holds is kept."""
    inside: str = ""
    """For a folder, the pattern of the names that are written in it."""

    def covers(self, path: Path) -> bool:
        real = Path(os.path.realpath(path))
        named_inside = bool(self.inside) and real.match(self.inside) and _same(real.parent, self.path)
        return named_inside or _same(path, self.path)


_claimed: ContextVar[tuple[Output, ...]] = ContextVar("outputs", default=())


@contextmanager
def claiming(*outputs: Output | None) -> Iterator[None]:
    """From here on, reading one of these files is refused, and so before any work is done."""
    claimed = _claimed.get()
    for output in filter(None, outputs):
        for other in claimed:
            if other.covers(output.path) or output.covers(other.path):
                cause = f"both {other.option} and {output.option} would write to it"
                raise InputError(cause, Place(str(output.path)), "Give each a path of its own.")
        claimed += (output,)
    with _only(claimed):
        yield


@contextmanager
def peeking() -> Iterator[None]:
    """For a look at a file that only tells whether it is an input."""
    with _only(()):
        yield


def is_output(path: Path) -> bool:
    return any(not output.adds and output.covers(path) for output in _claimed.get())


def keep_from_outputs(path: Path, *, may_grow: bool = True) -> None:
    """Raises `InputError` if this input would be overwritten or, unless it `may_grow`, added to."""
    for output in _claimed.get():
        if not (output.adds and may_grow) and output.covers(path):
            cause = f"{output.option} would overwrite this file, which the command reads"
            raise InputError(cause, Place(str(path)), f"Give {output.option} another path.")


@contextmanager
def _only(outputs: tuple[Output, ...]) -> Iterator[None]:
    token = _claimed.set(outputs)
    try:
        yield
    finally:
        _claimed.reset(token)


def _same(one: Path, other: Path) -> bool:
    """Links and a file system's letter case give one file several names. A device holds nothing to lose."""
    try:
        return one.samefile(other) and (one.is_file() or one.is_dir())
    except OSError:
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))
    except ValueError:  # A null character, which whoever opens the path reports.
        return False
