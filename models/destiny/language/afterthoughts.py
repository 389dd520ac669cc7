"""Words that come after an order and change it: another way to do it, a price for more, or a limit."""

from __future__ import annotations

from verifier import game as g
from verifier.game import H, Term, UnmodelledError, amended
from verifier.game import queries as q
from verifier.game import tree as t

from .lexicon import LEXICON, means, rule
from .lowering import DestinyLowering

N = t.Number(H.number)

# "A, or B instead if C".

LEXICON.grammar.include("stand-in", "act")
rule("stand-in", "to {facing}", t.Do("", goal=H.facing))
rule("stand-in", "{direct-damage:measure}", t.Do("", measure=H.measure))
rule("stand-in", "{tokens} from {cards}", t.Do("", object=H.cards, measure=H.tokens))


def _is_more_than_a_number(do: t.Do) -> bool:
    """English has "or 2 dice instead"."""
    return isinstance(do.object, t.Pick) and do.object.quantity.relation not in ("", "the")


rule("stand-in", "{things}", t.Do("", object=H.things), _is_more_than_a_number)
rule("closed", "{act} , or {stand-in} instead if {condition}", t.Rather(H.act, H.condition, H.stand_in))
rule("closed", "{act} , or [,] if {condition} , {stand-in} instead", t.Rather(H.act, H.condition, H.stand_in))
rule("closed", "{act} . if {condition} , {stand-in} instead", t.Rather(H.act, H.condition, H.stand_in))
for _verb, _unit in (("deal", "direct-damage"), ("give", "shields")):
    rule("stand-in", f"{_verb} {{{_unit}:measure}}", t.Do("", measure=H.measure))
rule(
    "act",
    "{act} , or {number} [{unit}] if {condition}",
    amended(H.act, resizings=(t.Modifier("instead", (N, H.unit, H.condition)),)),
    lambda do: isinstance(do.measure, t.Measure) and isinstance(do.measure.quantity.amount, t.Number),
)
_GUARDED = t.Rather(t.If(H.first, H.act, True), H.condition, H.stand_in)
rule("covered", "{act} if {condition:first} , or {stand-in} instead if {condition}", _GUARDED)

# "A or B. If C, you may do both in any order": those are two more options, for as long as C holds.

_BOTH = tuple(t.If(H.condition, t.And(parts)) for parts in ((H.one, H.two), (H.two, H.one)))
rule(
    "whole",
    "(either {closed-chain:one}|{closed-chain:one}) [,] or {last-option:two} . if {condition} , "
    "you may do both in any order",
    t.Or((H.one, H.two, *_BOTH)),
)

# A later sentence that says how a die is resolved.

for _name, _manner, _sentence in (
    ("unblockable", "as unblockable", "that damage is unblockable"),
    ("keep", "without removing it", "that die is resolved without removing it"),
    ("free", "for free", "you do not have to pay its cost"),
):
    _provided = (t.Modifier(_name, H.condition),)
    LEXICON.ending(["resolve"], f", {_manner} provided that {{condition}}", manners=_provided)
    LEXICON.ending(["resolve"], f". if {{condition}} , {_sentence}", manners=_provided)

# "If you spend 1 resource", where it is up to you.

rule(
    "bargain",
    "you {act}",
    t.Fact("pays", (t.By(t.YOU, H.act),)),
    lambda said: said.arguments[0].body.verb in ("spend", "remove tokens"),
)
_OR_SPOT = t.AnyOf((H.bargain, t.Holds(t.YOU, t.Having(H.cards))))
rule("bargain", "{bargain} or {fact}", t.AnyOf((H.bargain, H.fact)))
rule("bargain", "{bargain} or spot {cards}", _OR_SPOT)
rule("change", "{number} if {bargain}", t.Depending(t.Number(0), H.bargain, N))
rule(
    "act",
    "{act} , or {number} [{unit}] instead if {bargain}",
    amended(H.act, resizings=(t.Modifier("instead", (N, H.unit, H.bargain)),)),
    lambda do: isinstance(do.measure, t.Measure) and isinstance(do.measure.quantity.amount, t.Number),
)


@means(t.Fact, "pays")
def chooses_to_pay(run: DestinyLowering, fact: t.Fact) -> Term:
    if run.kind == "constant" or run.bill is not None:
        raise UnmodelledError("nothing can be paid here")
    paid, payment = g.let(False, "paid"), fact.arguments[0]
    with g.may(run.you, run.may_prompt(payment.body)):
        g.become(paid, run.pay(payment, "D19")[0])
    return paid


# A limit on the whole of "2 for each ...".

rule(
    "act",
    "{act} , to a maximum of {number}",
    amended(H.act, resizings=(t.Modifier("at most", N),)),
    lambda do: [one.name for one in do.resizings] == ["for each", "at most"],
)
_UP_TO = t.Pick(t.Quantity("at most"), H.noun)
rule(
    "act",
    "reroll any number of {die-noun:noun} up to {term}",
    t.Do("reroll", object=_UP_TO, resizings=(t.Modifier("equal to", H.term),)),
    lambda do: q.is_plural(do.object),
)

# Two verbs with one object.

for _sort, _verbs in {
    "cards": ("ready", "exhaust", "discard"),
    "dice": ("reroll", "remove", "resolve"),
}.items():
    rule(
        "plain-or",
        f"{{verb:one}} or {{verb:two}} {{{_sort}:things}}",
        t.Or(tuple(t.Do(verb, object=H.things) for verb in (H.one, H.two))),
        lambda made, verbs=_verbs: all(do.verb in verbs for do in made.options),  # type: ignore[misc]
    )


def _place_or_remove(placed: object, removed: object) -> t.Or:
    options = (("place tokens", placed), ("remove tokens", removed))
    return t.Or(tuple(t.Do(verb, object=H.cards, measure=tokens) for verb, tokens in options))


rule(
    "place-or-remove",
    "place {tokens:one} on or remove {tokens:two} from {cards}",
    _place_or_remove(H.one, H.two),
)
rule("place-or-remove", "place or remove {tokens} on {cards}", _place_or_remove(H.tokens, H.tokens))
for _category in ("plain-or", "benefit-or"):
    LEXICON.grammar.include(_category, "place-or-remove")

# One verb with two objects.

for _verb, _unit in (("deal", "direct-damage"), ("give", "shields")):
    _parts = (t.Do(_verb, object=H.one, measure=H.first), t.Do(_verb, object=H.two, measure=H.second))
    _pattern = f"{_verb} {{{_unit}:first}} to {{cards:one}} and {{{_unit}:second}} to {{cards:two}}"
    rule("closed", _pattern, t.And(_parts))

# One amount for two verbs.

_DEAL, _GIVE = (
    t.Do(
        verb,
        object=H.cards,
        measure=t.Measure(unit, t.UNSTATED),
        resizings=(t.Modifier("equal to", H.amount),),
    )
    for verb, unit in (("deal", "damage"), ("give", "shields"))
)
for _category in ("plain-or", "benefit-or"):
    rule(_category, "deal damage or give shields to {cards} equal to {amount}", t.Or((_DEAL, _GIVE)))
