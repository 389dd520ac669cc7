"""What counts of words hold against a card, before it is read again."""

from __future__ import annotations

from collections.abc import Iterable

from ...results import Span
from ...values import by_value


@by_value
class Edit:
    span: Span
    words: str


@by_value
class Misspelling:
    edits: tuple[Edit, ...]
    """The likeliest first."""
    strange: bool
    """The word is in no lexicon. Otherwise it is only out of place."""
    evident: bool
    """The first edit stands even if the sentence is not read with it."""


@by_value
class Variant:
    """Words that the pool seldom has, and those that it has in their place."""

    edit: Edit
    context: Span
    """The words that were counted, which take in those of the edit."""
    usual: int
    own: int
    """How many other cards have each wording."""


@by_value
class MistypedKind:
    key: str
    """Of the figure that lists it."""
    word: str
    meant: str


@by_value
class Suspects:
    misspellings: tuple[Misspelling, ...] = ()
    variants: tuple[Variant, ...] = ()
    kinds: tuple[MistypedKind, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.misspellings or self.variants or self.kinds)


def edited(text: str, edits: Iterable[Edit]) -> str:
    for edit in sorted(edits, key=lambda one: one.span, reverse=True):
        text = text[: edit.span[0]] + edit.words + text[edit.span[1] :]
    return text


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
