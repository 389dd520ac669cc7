"""Gathers what is wrong with the user's files, so that one run reports all of it."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..errors import InputError

_MOST_SHOWN = 20


class InputWarning(UserWarning):
    """Something in the input was passed over. The command line prints it on standard error."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)


class SeveralError(InputError):
    """Several faults at once. Its own cause, place and remedy are those of the first."""

    def __init__(self, errors: Sequence[InputError]) -> None:
        super().__init__(errors[0].cause, errors[0].place, errors[0].remedy)
        self.errors = tuple(errors)
        self.args = (self.errors,)

    def __str__(self) -> str:
        more = len(self.errors) - _MOST_SHOWN
        return "\n".join([*map(str, self.errors[:_MOST_SHOWN]), *([f"and {more} more"] if more > 0 else [])])


class Problems:
    def __init__(self) -> None:
        self._errors: list[InputError] = []

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._errors.extend(error.errors if isinstance(error, SeveralError) else [error])

    def raise_any(self) -> None:
        if self._errors:
            raise SeveralError(self._errors) if len(self._errors) > 1 else self._errors[0]
