"""Why words were not read."""

from __future__ import annotations

from typing import Literal

from ..lang.program import Span
from ..values import by_value


class MisfitError(Exception):
    """This parse makes no sense, so it is not what the words mean. The message says why, in a user's words."""


class DanglingError(MisfitError):
    """A reference to something that the text has not mentioned."""


class WrongTypeError(MisfitError):
    """The words are for a card of another type."""


class UnmodelledError(Exception):
    """This parse may well be what the words mean, but it is unclear or beyond the model.

    Unlike a misfit, it gives way to no other parse.
    """


@by_value
class ParseFailure:
    """Words that were not read, and why."""

    kind: Literal["unread", "ambiguous", "dangling", "then-without-effect", "wrong-type"]
    span: Span
    text: str
    cause: str
    nearest: tuple[str, ...] = ()
    parses: tuple[str, ...] = ()
    """For an ambiguous wording, each reading in brackets."""


@by_value
class Slip:
    """Words that were read although they look like a mistake."""

    span: Span
    """Empty where the fault is in a figure."""
    message: str
    cause: str = ""
    """What all slips of its kind have in common, as a headline."""
    remedy: str = ""
    rule: str = ""
    unknown: str = ""
    """For a name that no card has, what it was read as: "title" or "subtype"."""
