"""Room on the stack for the longest text that is allowed."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_DEEPEST = 12_000
"""Within the 4 MiB that Python has on Windows."""


@contextmanager
def deep_stack() -> Iterator[None]:
    """The solver's view of a field nests a few calls for each write to it, and a card may make hundreds."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, _DEEPEST))
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)
