"""How Destiny's players group "A or B to C"."""

from __future__ import annotations

from verifier.game import Node, find, preferences
from verifier.game import queries as q
from verifier.game import tree as t

from .lexicon import AN_OPPONENT

_PRICES = ("exhaust", "discard", "remove", "remove tokens", "defeat", "reveal")
_MAYBE_PRICES = (
    "lose",
    "give resources",
    "give battlefield",
    "deal",
    "deal indirect",
    "set aside",
    "return",
    "place",
)


def _is_price(action: t.Action) -> bool | None:
    """None where it may be one."""
    do = q.deed_of(q.first_part(action))
    if do is None or do.verb in ("spend", "spot"):
        return do is not None
    places = find(do, t.Place)
    own = any(one.sort != "player" for one in find(do, t.Named)) or any(
        place.owner == t.YOU for place in places
    )
    if do.verb in _PRICES:
        return own
    return None if do.verb in _MAYBE_PRICES and (own or do.object is None) else False


def prices_or_options(_parse: Node, bound: Node) -> int:
    """ "Spend 1 or spot X to ready" has two prices for one benefit. "Heal 1 or spend 1 to heal 2" has two options."""

    def are_prices(first: t.Action, benefit: t.Action) -> bool | None:
        verbs = [getattr(q.deed_of(q.first_part(one)), "verb", None) for one in (first, benefit)]
        return False if verbs[0] == verbs[1] else _is_price(first)

    against = 0
    for priced in find(bound, t.To):
        against += (
            isinstance(priced.cost, t.Or) and are_prices(priced.cost.options[0], priced.benefit) is False
        )
    for choice in find(bound, t.Or):
        first, last = choice.options[0], choice.options[-1]
        against += (
            isinstance(last, t.To) and not isinstance(first, t.To) and bool(are_prices(first, last.benefit))
        )
    return against


def spotting_is_no_option(parse: Node, _bound: Node) -> int:
    """In "... if you spend 1 or spot X", a spot by itself would do nothing."""
    return sum(
        getattr(choice.options[-1], "verb", "") == "spot"
        for choice in find(parse, t.Or)
        if _has_bargain(choice)
    )


def _has_bargain(choice: t.Or) -> bool:
    return any(fact.name == "pays" for fact in find(choice, t.Fact))


def each_goes_with_the_noun(parse: Node, _bound: Node) -> int:
    """ "Each opponent's character" is all of them, and not one for each opponent."""
    return -sum(
        pick.quantity == t.ALL and t.Of(AN_OPPONENT) in pick.noun.tests for pick in find(parse, t.Pick)
    )


PREFERENCES = (
    each_goes_with_the_noun,
    spotting_is_no_option,
    *preferences.ENGLISH,
    preferences.whole_price,
    prices_or_options,
)
