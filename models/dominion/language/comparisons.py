"""Comparing players, and the cards of one lot."""

from __future__ import annotations

from verifier import game as g
from verifier.game import H, Predicate, Term, amended
from verifier.game import tree as t

from ..rules.calls import WHO
from ..state import costs
from ..state.schema import is_a, zone
from ..state.seats import others
from .lexicon import IN_PLAY, LEXICON, entry, means, rule
from .lowering import DominionLowering
from .noun_binding import HAND_SIZE
from .properties import card_types

_EITHER = t.Either((H.one, H.two))

LEXICON.grammar.include("holding", "unit")
rule("holding", "cards in hand", HAND_SIZE)


@means(t.Figure, HAND_SIZE)
def hand_size(_run: DominionLowering, _name: str) -> Predicate:
    return lambda player: zone("hand", player).size


@means(t.Count, HAND_SIZE)
def hand_size_of(run: DominionLowering, figure: t.Figure) -> Term:
    return zone("hand", run.player(figure.of)).size


def _yours(kind: object, *where: object) -> t.Count:
    return t.Count(t.Pick(t.ALL, amended(kind, tests=(t.Of(t.YOU), *where))))


for _relation in ("more", "less"):
    rule(
        "player-belongings",
        f"{_relation} {{holding}} than {{player-known:rival}} (|does/do|has/have)",
        t.Has(H.holding, t.Quantity(_relation, t.Figure(H.holding, H.rival))),
    )
    _than = "{card-kind:one} than {card-kind:two}"
    rule(
        "fact",
        f"you have {_relation} {_than}",
        t.Compare(_yours(H.one), t.Quantity(_relation, _yours(H.two))),
    )
    rule(
        "fact",
        f"you have {_relation} ({_than} {{location}}|{{card-kind:one}} {{location}} than {{card-kind:two}})",
        t.Compare(_yours(H.one, H.location), t.Quantity(_relation, _yours(H.two, H.location))),
    )
    rule(
        "fact",
        f"you have {_relation} {{card-kind:kind}} {{location}} than {{location:other}}",
        t.Compare(_yours(H.kind, H.location), t.Quantity(_relation, _yours(H.kind, H.other))),
    )

rule("fact", "{term} is more than the like number of each other player", t.Fact("leads", (H.term, False)))
rule("fact", "{term} is at least the like number of each other player", t.Fact("leads", (H.term, True)))
rule("held", "{card-noun:noun}", _yours(H.noun))
rule("held", "{unit}", t.Figure(H.unit, t.YOU))
rule("fact", "{term} is less than the like number of each other player", t.Fact("trails", (H.term, False)))
for _relation, _name in (("more", "leads"), ("less", "trails")):
    rule(
        "fact", f"you have {_relation} {{held}} than (each|any) other player", t.Fact(_name, (H.held, False))
    )
rule("fact", "{term} is at most the like number of each other player", t.Fact("trails", (H.term, True)))
for _end, _name in (("most", "leads"), ("fewest", "trails")):
    _tied = f"or (are|) tied for {_end}"
    rule("fact", rf"you have the {_end} {{held}} (\( {_tied} \)|, {_tied})", t.Fact(_name, (H.held, True)))


@means(t.Fact, "leads", "trails")
def leads(run: DominionLowering, fact: t.Fact) -> Term:
    amount, ties = fact.arguments
    sign = 1 if fact.name == "leads" else -1
    mine = run.amount(amount) * sign + int(ties)

    def is_behind(rival: Term) -> Term:
        with run.setting(you=rival):
            return run.amount(amount) * sign < mine

    return others(WHO).all(is_behind)


rule(
    "fact",
    "no {player-noun:noun} {player-predicate:test}",
    t.Holds(t.Pick(t.Quantity("at most", t.Number(0)), H.noun), H.test),
)
_NO_OTHER = amended(H.kind, tests=(t.In(IN_PLAY), t.Of(t.YOU), t.Other(t.THIS)))
rule(
    "fact",
    "this is (the only {card-kind:kind} you have|your only {card-kind:kind}) in play",
    t.AllOf(
        (
            t.Holds(t.THIS, t.In(IN_PLAY)),
            t.Holds(t.THIS, t.IsA(H.kind)),
            t.Exists(t.Pick(t.Quantity("at most", t.Number(0)), _NO_OTHER)),
        )
    ),
)


rule("fact", "{card-known:cards} do not share a type", t.Not(t.Fact("one type", (H.cards,))))
rule("player-belongings", "neither {card-phrase:one} nor {card-phrase:two}", t.Not(t.Having(_EITHER)))


@entry("fact", "{card-known:cards} (share|all share) a type", t.Fact("one type", (H.cards,)))
@entry(
    "fact",
    "{card-known:cards} (have the same cost|all have the same cost|cost the same|all cost the same)",
    t.Fact("one cost", (H.cards,)),
)
@entry("fact", "{card-known:cards} (have|all have) different costs", t.Fact("no one cost", (H.cards,)))
def are_alike(run: DominionLowering, fact: t.Fact) -> Term:
    if not g.queries.is_plural(fact.arguments[0]):
        raise g.MisfitError("it needs several cards")
    cards = run.group(fact.arguments[0])
    if fact.name == "one type":
        shared = (cards.all(lambda card, kind=kind: is_a(card, kind)) for kind in card_types(run))  # type: ignore[misc]
        return (cards.size > 1) & g.any_of(*shared)
    run.needs.add("costs")

    def fits(one: Term, other: Term) -> Term:
        return one.eq(other) | costs.cost(one).same(costs.cost(other)).eq(fact.name == "one cost")

    return (cards.size > 1) & cards.all(lambda one: cards.all(lambda other: fits(one, other)))
