"""What happened earlier this turn or this round."""

from __future__ import annotations

from verifier import game as g
from verifier.game import Group, Predicate, Term, UnmodelledError
from verifier.game import tree as t

from ..state import schema as s
from ..state.zones import controls_battlefield, other
from .lexicon import entry, means, rule
from .lowering import DestinyLowering

_OPPONENTS, _THEIRS = "during an opponent 's last turn this round", "during their last turn this round"
_YOURS = "during your last turn this round"
_OF_DICE = ("roll", "reroll", "turn", "remove", "resolve")

_IN_THE_PHASE = "during the action phase this round"

for _period in ("this turn", "this round", _IN_THE_PHASE, _OPPONENTS, _THEIRS, _YOURS):
    rule("period", _period, _period)


def _turns_ago(run: DestinyLowering, period: str, by: Term | None) -> Predicate:
    if period == "this turn":
        return lambda ago: ago.eq(0)
    player = {_OPPONENTS: other(run.you), _THEIRS: by, _YOURS: run.you}.get(period, g.TRUE)
    if player is None:
        raise UnmodelledError("it is not clear whose turn is meant")
    if player is g.TRUE:
        return g.anything
    # Turns alternate, and a pass is one.
    return lambda ago: ago.eq(g.ite(s.TURN().eq(player), 2, 1))


@means(t.Done, "")
def done_earlier(run: DestinyLowering, noun: t.Noun, done: t.Done) -> Group:
    if done.verb not in s.DEEDS or (noun.sort == "die") != (done.verb in _OF_DICE) or noun.sort == "player":
        raise UnmodelledError("the model keeps no history of this")
    by = None if done.by is None else run.player(done.by)
    deeds, subject = (
        s.HISTORY.deeds(done.verb, by, _turns_ago(run, done.period, by)),
        s.HISTORY.things[noun.sort],
    )
    if done.period == _IN_THE_PHASE:
        deeds = deeds.where(lambda deed: ~s.DONE_IN_UPKEEP(deed))
    return run.everything(noun.sort).where(lambda thing: deeds.any(lambda deed: subject(deed).eq(thing)))


_DAMAGED = t.Done("damage", g.H.player, g.H.period)
rule(
    "card-qualifier",
    "(that {player-known:player} dealt damage to|that was/were dealt damage) {period}",
    _DAMAGED,
)
rule(
    "fact",
    "{player-known:player} (dealt|has/have dealt) damage to {cards} {period}",
    t.Happened(g.H.cards, _DAMAGED),
)
rule("fact", "{cards} was/were dealt damage {period}", t.Happened(g.H.cards, _DAMAGED))


def _actions(by: Term | None, turns_ago: Predicate) -> Term:
    """In a period that includes the action that is being taken."""
    return s.HISTORY.deeds("act", by, turns_ago).size + g.ite(s.ACTING(), 0, 1)


rule("fact", "you took {comparison} actions this turn", t.Fact("actions taken", (g.H.comparison,)))


@means(t.Fact, "actions taken")
def took_actions(run: DestinyLowering, fact: t.Fact) -> Term:
    asked = fact.arguments[0]
    compare = run.comparison(asked if asked.relation else asked.but(relation="at least"))
    return compare(_actions(run.you, lambda ago: ago.eq(0)))


for _number, _ordinal in enumerate(("first", "second", "third"), 1):
    _exactly = t.Quantity("exactly", t.Number(_number))
    rule("fact", f"(it|this) is your {_ordinal} action this turn", t.Fact("actions taken", (_exactly,)))


@entry("fact", "(it|this) is the first action of (the|this) round", t.Fact("first action"))
def is_the_first_action(_run: DestinyLowering, _fact: t.Fact) -> Term:
    return _actions(None, g.anything).eq(1)


rule("fact", "it is not the first turn of (the|this) round", t.Not(t.Fact("first turn")))


@entry("fact", "it is the first turn of (the|this) round", t.Fact("first turn"))
def is_the_first_turn(_run: DestinyLowering, _fact: t.Fact) -> Term:
    """An earlier turn was a pass or has left an action in the history."""
    return ~s.PASSED() & ~s.HISTORY.deeds("act", None, lambda ago: ago > 0).any()


rule(
    "counted",
    f"additional actions {{player-known:of}} took {_THEIRS}",
    t.Figure("additional actions", g.H.of),
)


@means(t.Count, "additional actions")
def additional_actions(run: DestinyLowering, figure: t.Figure) -> Term:
    player = run.player(figure.of)
    return g.maximum(s.HISTORY.deeds("act", player, _turns_ago(run, _THEIRS, player)).size - 1, 0)


rule(
    "fact",
    "{player-known:player} (has/have claimed|claimed) the battlefield this round",
    t.Fact("claimed", (g.H.player,)),
)


rule(
    "fact",
    "{player-known:player} has/have not claimed the battlefield this round",
    t.Not(t.Fact("claimed", (g.H.player,))),
)


@means(t.Fact, "claimed")
def has_claimed(run: DestinyLowering, fact: t.Fact) -> Term:
    return s.CLAIMED() & controls_battlefield(run.player(fact.arguments[0]))
