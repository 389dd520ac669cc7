"""What is said of several things as a whole: alike, different, a total, or the cheapest."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from verifier import game as g
from verifier.game import Chosen, Group, H, MisfitError, Predicate, Role, Term, UnmodelledError
from verifier.game import queries as q
from verifier.game import tree as t

from ...rules.events import SINCE
from ...state import schema as s
from ...state import zones as z
from ..lexicon import (
    LEXICON,
    entry,
    means,
    rule,
)
from ..lowering import COLLECTIVE, DestinyLowering, given
from .features import SEVERAL_AT_ONCE, agree, all_agree, has_chosen, has_value, values_of
from .figures import FIGURES


def _is_extreme(noun: t.Noun) -> bool:
    return any(getattr(test, "name", "") == "extreme" for test in noun.tests)


@entry("card-adjective", "different", t.Property("different"))
def are_different(_run: DestinyLowering, _said: t.Property, noun: t.Noun) -> Predicate:
    """Several characters are different ones anyway. Of other cards, it may be their titles that must differ."""
    if not noun.plural:
        raise MisfitError("one thing has nothing to differ from")
    if t.Is("type", "character") not in noun.tests:
        raise UnmodelledError("it could mean different cards, or cards with different titles")
    return g.anything


for _sort in ("card", "die"):
    rule(f"{_sort}-verbal", "(has/have the same|shares/share a) {shared}", t.Property("alike", H.shared))
    rule(f"{_sort}-complement", "the same {shared}", t.Property("alike", H.shared))
    rule(f"{_sort}-complement", "different colors", t.Property("all different", "color"))
    rule(f"{_sort}-qualifier", "(with|of) the same {shared}", t.Property("alike", H.shared))
    rule(f"{_sort}-qualifier", "of different colors", t.Property("all different", "color"))
for _name in ("title", "cost", "type"):
    rule("card-qualifier", f"(with|of) different {_name}s", t.Property("all different", _name))
for _category in ("die-qualifier", "die-complement"):
    rule(_category, "showing the same {shared}", t.Property("alike", H.shared))
rule("die-verbal", "shows/show the same {shared}", t.Property("alike", H.shared))
_EITHER_WAY = t.AnyOf(tuple(t.Holds(H.things, t.Property("alike", name)) for name in (H.one, H.two)))
rule("fact", "{things} shares/share a {shared:one} or {shared:two}", _EITHER_WAY)
for _name in ("symbol", "value"):
    for _category, _verb in (
        ("die-qualifier", "showing"),
        ("die-complement", "showing"),
        ("die-verbal", "show"),
    ):
        rule(_category, f"{_verb} different {_name}s", t.Property("all different", _name))
rule(
    "die-qualifier",
    "(showing|with) a total value (of {comparison}|{comparison})",
    t.Property("together", ("value", H.comparison)),
)
rule("card-qualifier", "with a total cost of {comparison}", t.Property("together", ("cost", H.comparison)))
for _which in ("lowest", "highest"):
    rule("die-qualifier", f"(with|showing) the {_which} value", t.Property("extreme", (_which, "value")))
    rule("card-qualifier", f"with the {_which} cost", t.Property("extreme", (_which, "cost")))
for _sort in ("card", "die"):
    rule(
        f"{_sort}-phrase",
        f"the {{{_sort}-noun:noun}}",
        t.Pick(t.ONE, H.noun),
        lambda pick: not pick.noun.plural and _is_extreme(pick.noun),
    )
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
    name, low = said.argument, run.bounds(pick.quantity)[0]
    if name in SEVERAL_AT_ONCE:
        return run.take(_with_one_in_common(run, name, group, low), pick, purpose)

    def like(thing: Term) -> Group:
        return group.where(lambda other: agree(run, name, other, thing))

    leaders = group
    if pick.quantity.relation not in ("any", "at most"):
        short = g.let(~group.any(lambda thing: like(thing).size >= low))
        leaders = group.where(lambda thing: short | (like(thing).size >= low))
    return run.take(like(g.pick(leaders, run.actor, "one that the others must match")), pick, purpose)


def _with_one_in_common(run: DestinyLowering, name: str, group: Group, low: Term) -> Group:
    """One that enough of them have, if there is such a one."""
    sizes = {one: group.where(partial(has_value, name, value=one)).size for one in values_of(run, name)}
    short = g.let(~g.any_of(*(size >= low for size in sizes.values())))
    shared = run.name_one(name, list(sizes), lambda one: (sizes[one] > 0) & (short | (sizes[one] >= low)))
    return group.where(has_chosen(run, name, shared))


@means(t.Modifier, "extreme")
def pick_extreme(run: DestinyLowering, group: Group, pick: t.Pick, said: t.Property, purpose: str) -> Chosen:
    if pick.quantity == t.THE and not pick.noun.plural:
        raise MisfitError("one of them is picked")
    if pick.quantity != t.ONE:
        raise UnmodelledError("it does not say what happens in a tie")
    which, value = said.argument[0], run.figure_of(said.argument[1])
    best = (group.lowest if which == "lowest" else group.highest)(value)
    return run.take(group.where(lambda thing: value(thing).eq(best)), pick, purpose)


@means(t.Modifier, "together")
def pick_together(run: DestinyLowering, group: Group, pick: t.Pick, said: t.Property, purpose: str) -> Chosen:
    if pick.quantity == t.UNSTATED:
        pick = pick.but(quantity=t.Quantity("any"))
    return _pick_or_nothing(run, group, pick, _total(run, *said.argument), purpose)


def _pick_or_nothing(
    run: DestinyLowering, group: Group, pick: t.Pick, test: Callable[[Group], Term], purpose: str
) -> Chosen:
    """A pick that fails the test is a pick of nothing, which is always on offer (D20)."""
    if pick.quantity.relation not in ("any", "at most"):
        raise UnmodelledError("the model picks such things only where any number will do")
    chosen = run.take(group, pick, purpose)
    legal = g.let(test(chosen.group))
    taken = chosen.group.where(lambda _: legal)
    return replace(chosen, group=taken, complete=legal | test(taken))


@means(t.Modifier, "all different", "not alike")
def pick_different(run: DestinyLowering, group: Group, pick: t.Pick, said: Any, purpose: str) -> Chosen:
    if isinstance(said, t.Not) and pick.quantity.amount != t.Number(2):
        raise UnmodelledError("it could be that no two of them are alike, or that not all are")
    name, (low, high) = getattr(said, "test", said).argument, run.bounds(pick.quantity)
    if name == "subtype":
        raise UnmodelledError("the model cannot pick by subtypes that differ")

    def is_new(thing: Term, among: Group) -> Term:
        return among.all(lambda other: other.eq(thing) | ~agree(run, name, thing, other))

    if low is not high:
        return _pick_or_nothing(
            run, group, pick, lambda some: some.all(lambda one: is_new(one, some)), purpose
        )
    so_far = group.where(s.MARKED[group.sort])
    with g.times(low):
        others = group.without(so_far).where(lambda thing: is_new(thing, so_far))
        run.mark(run.take(others, pick.but(quantity=t.ONE), purpose).group)
    taken = run.take_marked(group.sort)
    return Chosen(taken, g.let(taken.size >= low))


@means(t.Holds, "alike")
def are_alike(run: DestinyLowering, things: t.Things, said: Any, is_predicate: bool) -> Term:
    """ "They share a color", or "you spot 3 characters that share a subtype"."""
    name = getattr(said, "test", said).argument
    if is_predicate and (getattr(things, "quantity", t.THE) in (t.ALL, t.THE)) and q.is_plural(things):
        group = run.group(things)
        alike = all_agree(run, name, group)
        return group.any() & (~alike if isinstance(said, t.Not) else alike)
    values = values_of(run, name)
    if isinstance(said, t.Not) or not isinstance(things, t.Pick) or things.quantity.amount == t.Number(1):
        raise MisfitError("the model can pick such things, but cannot count them or test for them")
    if things.quantity.relation != "at least":
        raise UnmodelledError("the model tests only whether there are enough of them")
    group, enough = run.candidates(q.without(things.noun, said)), run.comparison(things.quantity)
    if not values:
        return group.any(lambda one: enough(group.where(partial(agree, run, name, one)).size))
    return g.any_of(*(enough(group.where(partial(has_value, name, value=one)).size) for one in values))


@means(t.Holds, "all different")
def enough_differ(run: DestinyLowering, things: t.Things, said: t.Property) -> Term:
    """A card can have two colors, and so count for either."""
    if isinstance(things, t.Ref) and things.noun.plural and said.argument not in SEVERAL_AT_ONCE:
        group = run.group(things)
        differ = group.all(
            lambda one: group.all(lambda two: one.eq(two) | ~agree(run, said.argument, one, two))
        )
        return (group.size > 1) & differ
    counted = isinstance(things, t.Pick) and things.quantity.relation == "at least"
    if not isinstance(things, t.Pick) or not counted or said.argument not in ("symbol", "type"):
        raise UnmodelledError("the model tests only whether enough symbols or types differ")
    return run.comparison(things.quantity)(
        _variety(run, run.candidates(q.without(things.noun, said)), said.argument)
    )


def _variety(run: DestinyLowering, things: Group, name: str) -> Term:
    present = (things.any(partial(has_value, name, value=one)) for one in values_of(run, name))
    return sum((g.ite(there, 1, 0) for there in present), g.lift(0))


# Two things that have one feature in common, or none, and perhaps not another.
rule("sharing", "a {shared}", (H.shared, True))
rule("sharing", "(no|not a) {shared}", (H.shared, False))
for _name in SEVERAL_AT_ONCE:
    rule("sharing", f"no {_name}s", (_name, False))
rule("card-verbal", "shares/share {sharing:one} and {sharing:two}", t.Property("pair", (H.one, H.two)))
rule(
    "card-verbal",
    "shares/share {sharing:one}",
    t.Property("pair", (H.one,)),
    lambda said: not said.argument[0][1],
)


def _partners(run: DestinyLowering, group: Group, said: t.Property) -> Callable[[Term], Group]:
    def suit(one: Term, two: Term) -> Term:
        tests = (agree(run, name, one, two).eq(shared) for name, shared in said.argument)
        return g.all_of(one.ne(two), *tests)

    return lambda one: group.where(partial(suit, one))


@means(t.Modifier, "pair")
def pick_a_pair(run: DestinyLowering, group: Group, pick: t.Pick, said: t.Property, purpose: str) -> Chosen:
    if pick.quantity != t.Quantity("", t.Number(2)):
        raise UnmodelledError("it could be said of every two of them, or of all together")
    partners, single = _partners(run, group, said), pick.but(quantity=t.ONE)
    short = g.let(~group.any(lambda one: partners(one).any()))
    first = run.take(group.where(lambda one: short | partners(one).any()), single, purpose)
    second = run.take(partners(given(first.group.only)), single, purpose)
    return Chosen(first.group.union(second.group), first.complete & second.complete)


@means(t.Holds, "pair")
def there_is_a_pair(run: DestinyLowering, things: t.Pick, said: t.Property) -> Term:
    if things.quantity != t.Quantity("at least", t.Number(2)):
        raise UnmodelledError("it could be said of every two of them, or of all together")
    group = run.candidates(q.without(things.noun, said))
    return group.any(lambda one: _partners(run, group, said)(one).any())


def _total(run: DestinyLowering, name: str, comparison: Any) -> Callable[[Group], Term]:
    compare = run.comparison(comparison if comparison.relation else comparison.but(relation="exactly"))
    return lambda things: compare(things.sum(FIGURES[name]))


_SUPERLATIVES = {"most": "highest", "least": "lowest"}
for _words, _which in _SUPERLATIVES.items():
    for _name in ("health", "remaining health"):
        _pattern = rf"the character (that has|with) the {_words} {_name} \( including ties \)"
        _best = t.Noun("card", (t.Is("type", "character"), t.Property("unbeaten", (_which, _name))))
        rule("card-phrase", _pattern, t.Pick(t.ONE, _best))
        rule("card-qualifier", f"that no character beats in having the {_words} {_name}", _best.tests[1])

    for _name in ("health", "remaining health", "damage", "shields"):
        rule(
            "card-qualifier", f"(with|that has) the {_words} {_name}", t.Property("extreme", (_which, _name))
        )
    for _name in ("damage", "shields"):
        rule(
            "card-qualifier",
            f"(with|that has) the {_words} {_name} on it",
            t.Property("extreme", (_which, _name)),
        )


@means(t.Property, "unbeaten")
def is_unbeaten(_run: DestinyLowering, said: t.Property, _noun: t.Noun) -> Predicate:
    which, value = said.argument[0], FIGURES[said.argument[1]]
    everyone = s.CARD.all.where(z.alive)
    return lambda card: value(card).eq((everyone.lowest if which == "lowest" else everyone.highest)(value))


for _which in _SUPERLATIVES.values():
    rule("best-roll", f"whose die just rolled the {_which} value", t.Property("best roll", _which))
LEXICON.grammar.include("card-qualifier", "best-roll")
rule(
    "card-phrase", "the {card-kind:noun} {best-roll}", t.Pick(t.ONE, g.amended(H.noun, tests=(H.best_roll,)))
)


@means(t.Property, "best roll")
def rolled_the_extreme(run: DestinyLowering, said: t.Property, _noun: t.Noun) -> Predicate:
    if not run.has_done("roll", "reroll"):
        raise UnmodelledError("the model does not know which dice were rolled before the ability")
    rolled = s.DIE.all.where(lambda die: s.IN_POOL(die) & (s.LAST_ROLLED(die) > SINCE))
    best = (rolled.lowest if said.argument == "lowest" else rolled.highest)(s.SHOWN.value)
    return lambda card: rolled.any(lambda die: s.DIE_CARD(die).eq(card) & s.SHOWN.value(die).eq(best))


for _name in ("color", "type"):
    LEXICON.roles[f"different {_name}s"] = Role(picked=False)
    _kinds = t.Figure(f"different {_name}s", H.of, "total")
    _among = f"(different {_name}s|different {_name}|{_name}s|{_name}) among {{things:of}}"
    rule("counted", _among, _kinds)
    rule(
        "fact",
        f"there are {{numeral}} {_among}",
        t.Compare(_kinds, H.numeral),
        lambda said: said.comparison.relation,
    )


@means(t.Count, "different colors", "different types")
def kinds_among(run: DestinyLowering, figure: t.Figure) -> Term:
    if isinstance(figure.of, t.Either | t.Both):
        raise UnmodelledError("the model counts them among one kind of thing")
    return _variety(run, run.group(figure.of), figure.name.removeprefix("different ").removesuffix("s"))
