"""How much work one query may take. Budgets count steps, not time, so the same input gives the same answer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..errors import VerifierError
from ..values import by_value


class TooLargeError(VerifierError):
    """The constraints would be larger than the budget allows."""


@by_value
class Limits:
    work: int
    """z3's `rlimit` for one check."""
    nodes: int
    """Formulas made for one problem."""
    instances: int
    """Times that an "all" is applied to a thing."""


_limits = ContextVar("limits", default=Limits(work=6_000_000, nodes=150_000, instances=6_000))  # noqa: B039


def limits() -> Limits:
    return _limits.get()


@contextmanager
def economy() -> Iterator[None]:
    """Smaller budgets, for work on whole card pools where no one card may hold up the rest."""
    token = _limits.set(Limits(work=600_000, nodes=25_000, instances=800))
    try:
        yield
    finally:
        _limits.reset(token)
