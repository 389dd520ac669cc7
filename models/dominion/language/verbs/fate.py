"""Boons and Hexes."""

from __future__ import annotations

from verifier import game as g
from verifier.game import H, Term
from verifier.game import tree as t

from ...rules import playing
from ...state.schema import Card
from ..lexicon import LEXICON, entry, rule
from ..lowering import DominionLowering

verb = LEXICON.verb
FATE = "fate"
"""The result that is the Boon or Hex which a step turned over."""

for _kind in ("Boon", "Hex"):
    rule("fate", f"(the next|a|the top) {_kind}", _kind.lower())
rule("known-fate", "the Boon or Hex of step {label}", t.Result(FATE, target=H.label))
rule("known-fate", "(it|that Boon|that Hex)", t.Result(FATE))


@verb("take", "{fate:source}", name="take fate", gives=(FATE,))
@verb("discard", "{fate:source}", name="discard fate", gives=(FATE,))
def turn_over(run: DominionLowering, do: t.Do) -> Term:
    run.needs.add(f"type:{do.source}")
    card = run.results[do.label, FATE] = playing.turn_over(do.source)
    return card.present


@verb("receive", "{fate:source}", gives=(FATE,))
def receive(run: DominionLowering, do: t.Do) -> Term:
    done: Term = turn_over(run, do)
    playing.receive(run.actor, run.results[do.label, FATE])
    return done


for _form, _receive in (("base", "receive"), ("third", "receives")):
    for _kind, _several in (("boon", "Boons"), ("hex", "Hexes")):
        _each = t.Repeat(t.Do("receive", _form, source=_kind), t.Number(H.number))
        rule("closed", f"{_receive} {{number}} {_several}", _each)


@verb("receive", "{known-fate:source} [{repeats:goal}]", name="receive again")
def receive_known(run: DominionLowering, do: t.Do) -> Term:
    card = run.amount(do.source)
    with g.times(run.amount(do.goal or t.Number(1))):
        playing.receive(run.actor, card)
    return card.present


_GIVES = t.Fact("gives a coin", (H.known_fate,))
rule("fact", "{known-fate} does not give + 1 Coin/Coins", t.Not(_GIVES))


@entry("fact", "{known-fate} gives + 1 Coin/Coins", _GIVES)
def gives_a_coin(run: DominionLowering, fact: t.Fact) -> Term:
    return Card.gives_coins(run.amount(fact.arguments[0]))
