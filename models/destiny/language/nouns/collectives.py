"""What is said of several things as a whole: alike, different, a total, or the cheapest."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from verifier import game as g
from verifier.game import Chosen, Group, H, MisfitError, Predicate, Term, UnmodelledError
from verifier.game import tree as t

from ...state import schema as s
from ..lexicon import (
    entry,
    means,
    rule,
)
from ..lowering import COLLECTIVE, DestinyLowering
from .figures import FIGURES
from .properties import SHARED


@entry("card-adjective", "different", t.Property("different"))
def are_different(_run: DestinyLowering, _said: t.Property, noun: t.Noun) -> Predicate:
    """Several characters are different ones anyway. Of other cards, it may be their titles that must differ."""
    if not noun.plural:
        raise MisfitError("one thing has nothing to differ from")
    if t.Is("type", "character") not in noun.tests:
        raise UnmodelledError("it could mean different cards, or cards with different titles")
    return g.anything


rule("card-verbal", "has/have the same {shared}", t.Property("alike", H.shared))
rule("card-verbal", "shares/share a {shared}", t.Property("alike", H.shared))
rule("card-complement", "the same {shared}", t.Property("alike", H.shared))
rule("die-qualifier", "showing the same symbol", t.Property("alike", "symbol"))
rule("die-qualifier", "showing different symbols", t.Property("all different"))
rule(
    "die-qualifier",
    "(showing|with) a total value of {comparison}",
    t.Property("together", ("value", H.comparison)),
)
rule("card-qualifier", "with a total cost of {comparison}", t.Property("together", ("cost", H.comparison)))
for _which in ("lowest", "highest"):
    rule("die-qualifier", f"(with|showing) the {_which} value", t.Property("extreme", (_which, "value")))
    rule("card-qualifier", f"with the {_which} cost", t.Property("extreme", (_which, "cost")))
for _words, _which in (("cheapest", "lowest"), ("most expensive", "highest")):
    _extreme = g.amended(H.noun, tests=(t.Property("extreme", (_which, "cost")),))
    rule("card-phrase", f"the {_words} {{card-noun:noun}}", t.Pick(t.ONE, _extreme))


@means(t.Property, *COLLECTIVE)
def of_one_thing(_run: DestinyLowering, _said: t.Property, _noun: t.Noun) -> Predicate:
    raise MisfitError("the model can pick such things, but cannot count them or test for them")


@means(t.Modifier, "alike")
def pick_alike(run: DestinyLowering, group: Group, pick: t.Pick, said: t.Property, purpose: str) -> Chosen:
    if not pick.noun.plural:
        raise MisfitError("one thing has nothing to match")
    key, low = SHARED[said.argument], run.bounds(pick.quantity)[0]

    def like(thing: Term) -> Group:
        return group.where(lambda other: key(other).eq(key(thing)))

    leaders = group
    if pick.quantity.relation not in ("any", "at most"):
        short = g.let(~group.any(lambda thing: like(thing).size >= low))
        leaders = group.where(lambda thing: short | (like(thing).size >= low))
    return run.take(like(g.pick(leaders, run.actor, "one that the others must match")), pick, purpose)


@means(t.Modifier, "extreme")
def pick_extreme(run: DestinyLowering, group: Group, pick: t.Pick, said: t.Property, purpose: str) -> Chosen:
    if pick.quantity != t.ONE:
        raise UnmodelledError("it does not say what happens in a tie")
    which, value = said.argument[0], FIGURES[said.argument[1]]
    best = (group.lowest if which == "lowest" else group.highest)(value)
    return run.take(group.where(lambda thing: value(thing).eq(best)), pick, purpose)


@means(t.Modifier, "together", "all different")
def pick_together(run: DestinyLowering, group: Group, pick: t.Pick, said: t.Property, purpose: str) -> Chosen:
    """A pick that fails the test is a pick of nothing, which is always on offer (D20)."""
    if pick.quantity.relation not in ("any", "at most"):
        raise UnmodelledError("the model picks such things only where any number will do")
    test = _all_different if said.argument is None else _total(run, *said.argument)
    chosen = run.take(group, pick, purpose)
    legal = g.let(test(chosen.group))
    taken = chosen.group.where(lambda _: legal)
    return replace(chosen, group=taken, complete=legal | test(taken))


def _total(run: DestinyLowering, name: str, comparison: Any) -> Callable[[Group], Term]:
    compare = run.comparison(comparison if comparison.relation else comparison.but(relation="exactly"))
    return lambda things: compare(things.sum(FIGURES[name]))


def _all_different(dice: Group) -> Term:
    return dice.all(
        lambda one: dice.all(lambda two: one.eq(two) | s.SHOWN.symbol(one).ne(s.SHOWN.symbol(two)))
    )
