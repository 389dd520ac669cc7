"""Which grouping English readers take where the words allow several.

Each counts how often a parse goes against it. A reading that none rules out is never dropped.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import TypeAlias

from ..text.nodes import Node, find, walk
from . import tree as t
from .queries import deed_of, first_part, sort_of

Preference: TypeAlias = Callable[[Node, Node], int]
"""Of a parse, and of the same once it is bound."""


def nearest_number(parse: Node, _bound: Node) -> int:
    """In "increasing its value by 1 if C" and "costing up to $1 per card", the last words go with that number."""
    return -sum(
        isinstance(n, t.Depending) or (isinstance(n, t.Arithmetic) and n.operation == "times")
        for n in walk(parse)
    )


def shared_subject(parse: Node, _bound: Node) -> int:
    """In "they draw a card and discard one", they do both."""

    def ends_early(first: t.Action, second: t.Action) -> bool:
        named = isinstance(first, t.By) and first.player.span[0] == first.span[0] and first.player != t.YOU
        return named and getattr(first_part(second), "form", "") == "base"

    lists = [getattr(node, "parts", getattr(node, "options", ())) for node in find(parse, t.Action)]
    lists += [(node.cost, node.benefit) for node in find(parse, t.To)]
    return sum(ends_early(one, two) for parts in lists for one, two in pairwise(parts))


def like_with_like(parse: Node, _bound: Node) -> int:
    """In "A to B or C to D" and "A if B or C if D", each option has its own."""
    choices = [node.options for node in find(parse, t.Or)]
    return -sum(
        len({type(one) for one in options}) == 1 and isinstance(options[0], t.To | t.If)
        for options in choices
    )


def nearest_noun(parse: Node, _bound: Node) -> int:
    """In "a die on a card you control", it is the card that you control."""

    def passes_over(clause: t.Test, noun: t.Noun) -> bool:
        inner = (other for test in noun.tests if test is not clause for other in find(test, t.Noun))
        return any(other.span[1] + 1 == clause.span[0] for other in inner)

    def is_in_a_count(clause: t.Test, noun: t.Noun) -> bool:
        """Or it follows "the number of upgrades"."""
        return any(count.span[1] + 1 == clause.span[0] for count in find(noun.tests, t.Count))

    def is_relative(test: t.Test, noun: t.Noun) -> bool:
        """Or it is a place, after a possessive has said whose the thing is."""
        if isinstance(test, t.In):
            return any(isinstance(one, t.Of) and one.span[0] == noun.span[0] for one in noun.tests)
        return isinstance(test, t.Done) or (
            isinstance(test, t.Of) and (sort_of(test.holder) == "player" or is_in_a_count(test, noun))
        )

    return sum(
        is_relative(test, noun) and passes_over(test, noun)
        for noun in find(parse, t.Noun)
        for test in noun.tests
    )


def like_numbers(parse: Node, _bound: Node) -> int:
    """In "each card that is not an A or B", "or" does not offer B in place of each card."""
    firsts = (
        [getattr(item, "quantity", None) == t.ALL for item in one.items] for one in find(parse, t.Either)
    )
    return sum(each[0] and not all(each) for each in firsts)


def choosing_comes_first(parse: Node, _bound: Node) -> int:
    """In "choose a card and discard it unless ...", the choice is made whatever follows."""
    covered = [node.body for node in find(parse, t.If) if node.trailing]
    covered += [node.body for node in find(parse, t.Unless)]
    deeds = [deed_of(body.parts[0]) for body in covered if isinstance(body, t.And)]
    return sum(deed is not None and deed.verb == "choose" for deed in deeds)


def whoever_chooses_acts(parse: Node, _bound: Node) -> int:
    """In "force them to choose a card and discard it", they discard it."""
    earlier = (part for node in find(parse, t.And) for part in node.parts[:-1])
    forced = (part.body for part in earlier if isinstance(part, t.By) and part.forced)
    return sum(getattr(deed, "verb", "") == "choose" for deed in forced)


def whole_price(parse: object, _bound: Node) -> int:
    """In "A and B to C", both A and B are the price."""
    return sum(isinstance(node.parts[-1], t.To) for node in find(parse, t.And))


ENGLISH: tuple[Preference, ...] = (
    like_with_like,
    nearest_number,
    nearest_noun,
    like_numbers,
    shared_subject,
    choosing_comes_first,
    whoever_chooses_acts,
)
