"""What a text has brought up so far, and which of it a reference means."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from ...text.failures import UnmodelledError
from ...values import by_value
from .. import tree as t

Weight = Literal["full", "passing", "implied"]


@by_value
class Mention:
    things: t.Things | None
    """What a reference to it is bound to. None where the text has singled nothing out, as after "A or B"."""
    sort: str
    plural: bool = False
    stated: frozenset[str] = frozenset()
    """The kinds that the text has called it."""
    possible: frozenset[str] = frozenset()
    """Those, and the kinds that it can be called besides: a Jedi can be "that character"."""
    weight: Weight = "full"
    """Spotting and testing name a thing in passing. "A character die" implies its character."""
    own: bool = False
    """It is the card that the text is on, or goes with it."""
    whole: t.Things | None = None
    """What it was picked out of."""
    part: Literal["moved", "shown", "sought"] = "moved"
    """How it was picked out."""
    size: int | None = None
    zones: tuple[str, ...] = ()
    """Where it was picked, if that is known."""
    yields: bool = False
    """A pronoun passes over it, where there is anything earlier."""


@by_value
class Step:
    """Something that the text has had done."""

    label: str | None
    """None where it cannot be told which time is meant, as after a loop."""
    verb: str
    actor: t.Things
    effect: int
    things: Mention | None
    sort: str
    results: frozenset[str]
    amount: Literal["", "printed", "all", "open"]


def _rather(found: list[Mention], better: Callable[[Mention], object]) -> list[Mention]:
    return [mention for mention in found if better(mention)] or found


def _undisputed(found: list[Mention], words: str, rival: Callable[[Mention], object] | None) -> Mention:
    first = found[0]
    if first.things is None:
        raise UnmodelledError(f'"{words}" refers to something that the text does not single out')
    if rival and any(rival(other) for other in found if other.things != first.things):
        raise UnmodelledError(f'"{words}" could refer to more than one thing')
    return first


def for_pronoun(
    mentions: Sequence[Mention], noun: t.Noun, expects: frozenset[str], words: str
) -> Mention | None:
    """The latest that fits, unless that was named only in passing and an earlier one fits too."""
    found = [
        mention
        for mention in reversed(mentions)
        if (mention.sort, mention.plural) == (noun.sort, noun.plural)
        and (expects & mention.possible if expects else mention.weight != "implied")
    ]
    if not (found := _rather(found, lambda mention: not mention.yields)):
        return None
    disputed = found[0].weight == "passing"
    return _undisputed(
        found, words, (lambda other: not other.own and other.things != found[0].whole) if disputed else None
    )


def for_noun(mentions: Sequence[Mention], noun: t.Noun, kinds: frozenset[str], words: str) -> Mention | None:
    """For "that character": the latest that can be one, and rather one that was called so."""

    def fits(mention: Mention) -> bool:
        same = (mention.sort, mention.plural) == (noun.sort, noun.plural) and kinds <= mention.possible
        return same and bool(
            kinds
            or not (
                mention.weight == "implied"
                or (mention.own and (noun.sort, mention.weight) == ("card", "passing"))
            )
        )

    found = _rather([one for one in reversed(mentions) if fits(one)], lambda one: one.things != t.THIS)
    if not found:
        return None
    if not kinds:
        found = _rather(found, lambda one: one.weight == "full")
    if any(kinds <= one.stated and one.weight != "implied" and not one.own for one in found):
        found = _rather(found, lambda one: kinds <= one.stated or one.weight != "passing")
    first = found[0]
    if first.weight == "full" and not first.own:
        called_so = kinds <= first.stated
        return _undisputed(
            found, words, None if called_so else lambda one: kinds <= one.stated and not one.own
        )
    return _undisputed(
        found,
        words,
        lambda one: (one.weight, one.own) != (first.weight, first.own) and not (first.own and one.own),
    )


def obscured(mentions: Sequence[Mention]) -> list[Mention]:
    """They can no longer be referred to, and still hide what came before them."""
    return [mention if mention.own else replace(mention, things=None) for mention in mentions]
