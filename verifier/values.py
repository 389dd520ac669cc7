"""Classes for values that never change, made to be cheap: a command defines hundreds, and makes millions of each.

`dataclass` compiles each method that it writes, so these ask it for as few as will do.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, Generic, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def immutable(kind: Any) -> Any:
    """A dataclass that is compared by identity. Only the type checker keeps it frozen."""
    return _dataclass(kind, guarded=False)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def by_value(kind: Any) -> Any:
    """An `immutable` that equals any other of its class with equal fields."""
    return _compared(_dataclass(kind, guarded=False))


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: Any) -> Any:
    """A `by_value` that is also frozen as it runs, for what users are handed."""
    return _compared(_dataclass(kind, guarded=True))


def changed(value: T, /, **changes: Any) -> T:
    """Like `dataclasses.replace` at a third of its cost, for a class whose fields are all positional."""
    kind: Any = type(value)
    made: T = kind(
        *[changes[name] if name in changes else getattr(value, name) for name in kind.__match_args__]
    )
    return made


def _dataclass(kind: Any, guarded: bool) -> Any:
    kind.__doc__ = kind.__doc__ or kind.__name__  # Or else `dataclass` works out a signature for one.
    if kind.__repr__ is object.__repr__:
        kind.__repr__ = _shown
    return dataclass(eq=False, repr=False, frozen=guarded)(kind)


def _compared(kind: Any) -> Any:
    names = [one.name for one in fields(kind) if one.compare]
    parts: Callable[[Any], object] = attrgetter(*names) if names else type

    def equal(one: object, other: object) -> Any:
        return parts(one) == parts(other) if type(one) is type(other) else NotImplemented

    if "__eq__" not in vars(kind):
        kind.__eq__ = equal
    if not vars(kind).get("__hash__"):
        kind.__hash__ = lambda one: hash(parts(one))
    return kind


def _shown(value: Any) -> str:
    said = (f"{one.name}={getattr(value, one.name)!r}" for one in fields(value) if one.repr)
    return f"{type(value).__qualname__}({', '.join(said)})"


class derived(Generic[T]):
    """Like `cached_property`, without the lock that doubles its cost before Python 3.12."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, value: Any, _: type | None = None) -> T:
        made = value.__dict__[self._name] = self._work_out(value)
        return made
