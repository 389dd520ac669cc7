"""Text that stands: keywords, play restrictions and constant abilities. Each handles the events that it bears on."""

from __future__ import annotations

from dataclasses import replace

from verifier import game as g
from verifier.game import Group, H, Term, UnmodelledError
from verifier.game import tree as t

from ..rules import cards, characters, dice
from ..rules.events import BEGIN, CHANGED, EVENT, announce
from ..state import schema as s
from ..state.zones import in_play, on_table, other, pile, pool, team
from . import between_steps
from .lexicon import KEYWORDS, OPPONENT, THIS_DIE, TOKENS, entry, means, rule
from .lowering import HOST_TO_BE, QUEUED, DestinyLowering
from .triggers import matches, occasion_of

_FORBIDDEN = {
    **{verb: verb for verb in ("shield", "heal", "gain", "draw", "turn", "remove", "reroll", "resolve")},
    **{verb: verb for verb in ("ready", "exhaust", "play", "activate", "deal")},
    **{"gain actions": "act", "take actions": "act", "discard from play": "discard"},
}
"""The events that the model lets a "cannot" stop, each with what it is announced as."""


@means(t.While, "")
def while_so(run: DestinyLowering, said: t.While, condition: Term) -> None:
    name = getattr(said.body, "name", "")
    # What bears on no step has no program, and nor has its condition.
    held = g.TRUE if name in between_steps.KINDS else run.condition(said.condition)
    run.meaning(said.body, name)(run, said.body, condition & held)


def _all_of(run: DestinyLowering, things: t.Things) -> Group:
    if isinstance(things, t.Both) or (
        isinstance(things, t.Pick) and things.quantity not in (t.ALL, t.THE, t.UNSTATED, t.ONE)
    ):
        raise UnmodelledError("a constant ability picks nothing")
    return run.group(things)


# Play restrictions (D31).


def _restrict(run: DestinyLowering, test: Term) -> None:
    run.kind = run.heading = "restriction"
    run.applies = test


@entry("standing", "play only if {condition}", t.Constant("restriction", (H.condition,)))
def play_only_if(run: DestinyLowering, said: t.Constant, _condition: Term) -> None:
    _restrict(run, run.condition(said.arguments[0]))


rule("standing", "to play , spot {cards}", t.Constant("restriction", (t.Holds(t.YOU, t.Having(H.cards)),)))
rule(
    "standing",
    "(play only on a {card-kinds:kind}|{card-kinds:kind} only)",
    t.Constant("attaches", (t.IsA(H.kind),)),
)
rule("standing", "modify {card-kinds:kind}", t.Constant("modifies", (t.IsA(H.kind),)))

rule("standing", "modify opponent 's {card-kinds:kind}", t.Constant("modifies", (t.IsA(H.kind), OPPONENT)))


@means(t.Constant, "attaches", "modifies")
def attaches_to(run: DestinyLowering, said: t.Constant, _condition: Term) -> None:
    _restrict(run, run.test(said.arguments[0], t.Noun("card"))(s.HOST(run.this)))


@entry(
    "standing",
    "limit {number} {card-kind:kind} per character",
    t.Constant("limit", (H.number, t.IsA(H.kind))),
)
def limit(run: DestinyLowering, said: t.Constant, _condition: Term) -> None:
    fits = run.test(said.arguments[1], t.Noun("card"))
    with run.handler("cannot host", g.TRUE):
        g.unread(run.quote(said), run.card)
    _restrict(
        run, s.CARD.all.where(lambda c: s.HOST(c).eq(s.HOST(run.this)) & fits(c)).size <= said.arguments[0]
    )


# Keywords (D65, D66).

for _keyword in KEYWORDS:
    rule("standing", _keyword, t.Constant("keyword", (_keyword, 1)))
rule("standing", "detect {number}", t.Constant("keyword", ("detect", H.number)))


@means(t.Constant, "keyword")
def own_keyword(run: DestinyLowering, said: t.Constant, _condition: Term) -> None:
    keyword, number = said.arguments
    run.kind, run.heading = "keyword", keyword if number == 1 else f"{keyword} {number}"
    _grant(run, keyword, Group.of(run.this), g.TRUE, number)


@entry("constant", "{cards} (has/have|gains/gain) {keyword}", t.Constant("has keyword", (H.cards, H.keyword)))
def has_keyword(run: DestinyLowering, said: t.Constant, condition: Term) -> None:
    _grant(run, said.arguments[1], _all_of(run, said.arguments[0]), condition)


def _grant(run: DestinyLowering, keyword: str, holders: Group, condition: Term, number: int = 1) -> None:
    card, player = EVENT.card, s.OWNER(EVENT.card)
    own = condition & holders.contains(card)
    if keyword == "ambush":
        with run.handler("before play", own):
            g.assign(s.AMBUSH, card, True)
    elif keyword == "guardian":
        with run.handler("before activate", own), g.may(player, "use Guardian"):
            threats = pool(other(player)).where(lambda die: s.shown(die).symbol.among(*s.DAMAGE_SYMBOLS))
            removed = dice.remove(player, Group.of(g.pick(threats, player, "a die to remove")))
            characters.deal(player, Group.of(card), g.let(removed.sum(lambda die: s.shown(die).value)))
    elif keyword == "redeploy":
        leaving = holders.where(lambda upgrade: in_play(upgrade) & s.HOST(upgrade).eq(card))
        with (
            run.handler("before defeat", condition),
            g.each(leaving) as upgrade,
            g.may(player, "use Redeploy"),
        ):
            survivors = team(player).where(lambda character: ~s.DYING(character))
            cards.attach(upgrade, g.pick(survivors, player, "a character to move it to"))
    elif keyword == "piloting":
        with run.handler(QUEUED + "after activate", own), g.may(player, "pilot a vehicle"):
            vehicles = on_table(player, "support").where(lambda c: s.SUBTYPES(c).has("vehicle"))
            vehicle = g.pick(vehicles.where(dice.can_activate), player, "a vehicle to activate")
            with g.when(dice.activate(player, Group.of(vehicle))[0].any()):
                g.assign(s.PILOTING, card, vehicle)
                announce("after pilot", player, card=card)
    else:
        with run.handler(QUEUED + "after activate", own):
            hidden = pile(other(player), "hand").where(lambda c: ~s.DETECTED(c))
            found = g.subset(hidden, None, "cards to detect", number, number)
            cards.show(found, s.YOU, s.OPPONENT)
            g.update(found, lambda _: {s.DETECTED: True})


# Constant abilities.

rule("player-phrase", "players", t.every("player"))


@means(t.Cannot, "")
def cannot(run: DestinyLowering, said: t.Cannot, condition: Term) -> None:
    do = said.event.body
    if do.verb == "play" and do.goal is not None:
        # Whoever plays it, an upgrade goes on its own player's card.
        hosts, found = _all_of(run, do.goal), occasion_of(run, said.event.but(body=do.but(goal=None)))
        yours = found.actor is None or s.TYPE(EVENT.card).eq("upgrade").eq(
            s.OWNER(HOST_TO_BE).eq(found.actor)
        )
        _forbid(
            run,
            said,
            "host",
            "",
            condition & matches(replace(found, actor=None)) & hosts.contains(HOST_TO_BE) & yours,
        )
        return
    if do.verb == "take actions" and do.measure.unit == "actions":
        raise UnmodelledError("the model can forbid only additional actions")
    found = occasion_of(run, said.event)
    if found.at_least > 1 or found.also is not g.TRUE or not set(found.events) <= set(_FORBIDDEN):
        raise UnmodelledError("the model cannot forbid this")
    for event in found.events:
        _forbid(
            run,
            said,
            _FORBIDDEN[event],
            found.sort if found.fits else "",
            condition & matches(replace(found, at_least=0)),
        )


def _forbid(run: DestinyLowering, said: t.Cannot, happening: str, sort: str, test: Term) -> None:
    with run.handler(f"cannot {happening}", test, result=g.lift(not sort)):
        if sort:
            g.assign(s.FORBIDDEN[sort], EVENT.subject(sort), True)
        g.note('{} forbids it: "{}"', run.card, run.quote(said), rule="D30", kind="reason")


rule("constant", "damage dealt by this die is unblockable", t.Constant("unblockable", (False,)))
rule(
    "constant",
    "damage dealt by this die or by dice it modifies is unblockable",
    t.Constant("unblockable", (True,)),
)


@means(t.Constant, "unblockable")
def unblockable(run: DestinyLowering, said: t.Constant, condition: Term) -> None:
    own = condition & run.things(THIS_DIE).group.holds(EVENT.die)
    with run.handler("unblockable", own, result=g.TRUE):
        pass
    if said.arguments[0]:
        with run.handler("before resolve", own & s.shown(EVENT.die).modifier):
            g.unread(run.quote(said), run.card)


def _require_this(things: t.Things) -> None:
    if things != t.THIS:
        raise UnmodelledError("the model applies this only to the card itself")


@entry("standing", "{card-named} can be activated", t.Constant("activatable", (H.card_named,)))
def can_be_activated(run: DestinyLowering, said: t.Constant, _condition: Term) -> None:
    _require_this(said.arguments[0])
    with run.handler(BEGIN, g.TRUE):
        g.assign(s.ACTIVATABLE, run.this, True)


rule(
    "constant", "{card-named} enters play with {tokens} on it", t.Constant("enters", (H.card_named, H.tokens))
)


@entry("constant", "{card-named} enters play exhausted", t.Constant("enters", (H.card_named, None)))
def enters_with(run: DestinyLowering, said: t.Constant, condition: Term) -> None:
    card, tokens = said.arguments
    if tokens is not None and (tokens.quantity.relation or not isinstance(tokens.quantity.amount, t.Number)):
        raise UnmodelledError("a constant ability cannot make a choice")
    with run.handler("enter", condition & _all_of(run, card).contains(EVENT.card)):
        if tokens is None:
            g.assign(s.EXHAUSTED, EVENT.card, True)
        else:
            characters.place_tokens(
                EVENT.actor, Group.of(EVENT.card), TOKENS[tokens.unit], run.amount(tokens.quantity.amount)
            )


_DISCARDED = t.Constant("discarded", (H.card_named,))
rule("standing", "discard {card-named} from play if {condition}", t.While(H.condition, _DISCARDED))
rule("standing", "discard {card-named} if {condition}", t.While(H.condition, _DISCARDED))


@means(t.Constant, "discarded")
def discarded_if(run: DestinyLowering, said: t.Constant, condition: Term) -> None:
    going = _all_of(run, said.arguments[0])
    with run.handler(CHANGED, condition):
        cards.discard(run.you, going, ("play",))
