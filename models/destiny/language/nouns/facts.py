"""What can be true of a player, or of the game."""

from __future__ import annotations

from verifier.game import H, Predicate, Term
from verifier.game import tree as t

from ...state import schema as s
from ...state import zones as z
from ..lexicon import (
    entry,
    rule,
)
from ..lowering import DestinyLowering


@entry("player-verbal", "controls/control the battlefield", t.Property("in control"))
def controls_the_battlefield(_run: DestinyLowering, _said: t.Property, _noun: t.Noun) -> Predicate:
    return z.controls_battlefield


@entry("player-complement", "fighting on {whose} battlefield", t.Property("fighting on", H.whose))
def is_fighting_on(run: DestinyLowering, said: t.Property, _noun: t.Noun) -> Predicate:
    def brought_it(player: Term) -> Term:
        return player.eq(s.YOU).eq(s.OWN_BATTLEFIELD())

    if said.argument == t.itself("player"):
        return brought_it
    whose = run.player(said.argument)
    return lambda _: brought_it(whose)


rule("fact", "{player-known:player} is/are {card-whose:card} controller", t.Holds(H.card, t.Of(H.player)))
rule("card-complement", "controlled by {player-known:player}", t.Of(H.player))
rule("die-complement", "controlled by {player-known:player}", t.Of(H.player))
rule("fact", "you are resolving a {die-kind:noun}", t.Holds(t.it("die"), t.IsA(H.noun)))
_EMPTY = t.Exists(t.every("card", t.In(H.place)).but(quantity=t.Quantity("at most", t.Number(0))))
rule("fact", "{place} is empty", _EMPTY)
rule("fact", "{place} is not empty", t.Not(_EMPTY))
_POOL = t.every("die", t.Of(H.player))
rule(
    "fact",
    "{player-known:player} has/have dice showing a total value of {comparison}",
    t.Compare(t.Figure("value", _POOL, "total"), H.comparison),
)


@entry("fact", "it is the first round of the game", t.Fact("first round"))
def is_the_first_round(_run: DestinyLowering, _fact: t.Fact) -> Term:
    return s.FIRST_ROUND()
