"""Triggers: the words from "after" or "before" to the comma."""

from __future__ import annotations

from dataclasses import replace

from verifier.game import TRUE, MisfitError, Predicate, Term, all_of

from ..rules.events import EVENT, OWN_DIE
from ..state import schema as s
from ..state.zones import other
from .base import GRAMMAR, CardScene, rule
from .meanings import (
    IN_PLAY,
    ONE,
    Chosen,
    Noun,
    Pile,
    Quantity,
    SideKind,
    Target,
    Trigger,
    anything,
    same_player,
)
from .picking import ANY, Usual, candidates, mention_bearer, select
from .sides import shows

_ANNOUNCED = {
    "before": {
        "activate",
        "play",
        "resolve",
        "deal",
        "take",
        "shield",
        "defeat",
        "draw",
        "discard from play",
    },
    "after": {
        *("activate", "play", "resolve", "deal", "take", "shield", "unshield", "defeat", "heal", "draw"),
        *(
            "roll",
            "roll in",
            "reroll",
            "turn",
            "remove",
            "exhaust",
            "ready",
            "gain",
            "lose",
            "control",
            "pilot",
        ),
        *(
            "discard from hand",
            "discard from deck",
            "discard from play",
            "indirect to self",
            "indirect to opponent",
        ),
    },
}
_BETWEEN_STEPS = {"claim", "setup", "upkeep begins", "action begins", "action ends", "round ends"}
"""These never happen inside an ability."""
_ANYWHERE = Usual(pooled=None, anywhere=True)


@rule("trigger", "<after|before|when> {happening}")
def timed(scene: CardScene, word: str, trigger: Trigger) -> Trigger:
    timing = "after" if word == "when" else word
    if word == "when" and trigger.events != ("play",):
        raise MisfitError('"when" does not say whether the ability comes before or after')
    if not set(trigger.events) <= _ANNOUNCED[timing] | _BETWEEN_STEPS:
        raise MisfitError(f"the model cannot act {timing} this")
    return replace(trigger, events=tuple(f"{timing} {event}" for event in trigger.events))


@rule("trigger", "before {some-cards} would be <defeated|dealt damage|discarded> [from play] [by {agent}]")
@rule("trigger", "before {some-dice} would be <removed|turned> [by {agent}]")
def would_be(scene: CardScene, target: Target, done: str, actor: Term | None) -> Trigger:
    """A replacement comes first of all, where a "cannot" does (D28)."""
    happening = {"dealt damage": "deal", "discarded": "discard"}.get(done) or _PASSIVES[done]
    return _about(scene, ["would defeat" if done == "defeated" else f"cannot {happening}"], actor, target)


@rule("trigger", "{trigger} for the first time each round")
def first_time(scene: CardScene, trigger: Trigger) -> Trigger:
    return replace(trigger, first_time=True)


@rule("trigger", "the first time each round {happening}")
def the_first_time(scene: CardScene, trigger: Trigger) -> Trigger:
    return first_time(scene, timed(scene, "after", trigger))


@rule("trigger", "{trigger} (during the action phase|except during setup)")
def in_the_action_phase(scene: CardScene, trigger: Trigger) -> Trigger:
    """The model takes every step to be in it."""
    return trigger


def _about(scene: CardScene, events: list[str], actor: Term | None, target: Target) -> Trigger:
    """Binds the subject, for the ability to refer to."""
    noun, sort = target.noun, target.noun.sort
    if noun.sort == "card" and (noun.pile not in (None, IN_PLAY) or (target.among and not target.definite)):
        raise MisfitError("the model cannot tell where the card was")
    if (
        events == ["play"]
        and noun.owner is not None
        and actor is not None
        and not same_player(noun.owner, actor)
    ):
        raise MisfitError("the model forgets whose a card was before it was played")
    known = target.among("") if target.among else None
    if known is not None and "this" in known.labels and sort == "die":
        scene.mention(known, *known.labels)
        fits: Predicate = lambda die: s.DIE_CARD(die).eq(scene.this) & noun.fits(die)  # noqa: E731
        return Trigger(tuple(events), actor, sort, fits, OWN_DIE)
    if target.definite:
        chosen = select(scene, target)
        return Trigger(tuple(events), actor, sort, chosen.group.holds, chosen.group.only)
    several = target.quantity.high is None and target.quantity.low == 1
    if target.least or target.also or target.end or noun.alike or not (several or target.quantity is ONE):
        raise MisfitError("the model triggers on one thing at a time")
    fits = candidates(scene, target, _ANYWHERE).holds
    if not several:
        chosen = replace(Chosen.single(EVENT.subject(sort), *noun.labels), owner=noun.owner)
        if {"die", "character"} <= chosen.labels and not (noun.holder and noun.holder.definite):
            mention_bearer(scene, EVENT.die)
        scene.mention(chosen, *chosen.labels)
    else:
        scene.after_unread = True
    return Trigger(tuple(events), actor, sort, fits, once=several)


@rule("agent", "you")
def you(scene: CardScene) -> Term:
    return scene.you


@rule("agent", "(an|your) opponent", "an opponent 's [card] effect")
def an_opponent(scene: CardScene) -> Term:
    scene.mention(other(scene.you), "player")
    return other(scene.you)


@rule("agent", "one of your card effects")
def your_effect(scene: CardScene) -> Term:
    return scene.you


GRAMMAR.constant("agent", "a card effect", EVENT.actor)


@rule("agent", "(a|any) player")
def anyone(scene: CardScene) -> Term:
    scene.mention(EVENT.actor, "player")
    return EVENT.actor


@rule("happening", "{agent} <activate|play|exhaust|ready|heal|defeat> {cards}")
@rule("happening", "{agent} <resolve|remove|reroll|roll|turn|resolve or remove> {some-dice}")
def someone_does(scene: CardScene, actor: Term, verb: str, target: Target) -> Trigger:
    return _about(scene, verb.split(" or "), actor, target)


@rule("happening", "{agent} play {simple-card} from (your|their) <hand|discard pile>")
def plays_from(scene: CardScene, actor: Term, card: Target, zone: str) -> Trigger:
    return replace(_about(scene, ["play"], actor, card), origin=zone.split()[0])


@rule("happening", "resolving {some-dice}")
def resolving(scene: CardScene, target: Target) -> Trigger:
    return _about(scene, ["resolve"], scene.you, target)


@rule("happening", "{agent} roll {some-dice} into (your|their) pool")
def rolls_in(scene: CardScene, actor: Term, target: Target) -> Trigger:
    return _about(scene, ["roll in"], actor, target)


@rule("happening", "{agent} play {named-card} on {some-cards} [or on {some-cards}]")
def plays_on(scene: CardScene, actor: Term, card: Target, host: Target, other_host: Target | None) -> Trigger:
    hosts = candidates(scene, replace(host, or_else=(other_host,) if other_host else ()), ANY)
    trigger = _about(scene, ["play"], actor, card)
    if not host.definite:
        labels = {*(scene.hosts or ["character"]), "implicit", "attached", *host.noun.labels}
        carrier = Chosen.single(s.HOST(scene.this), *labels)
        scene.mention(carrier, *carrier.labels)
    return _also(trigger, lambda played: hosts.contains(s.HOST(played)))


def _also(trigger: Trigger, test: Predicate) -> Trigger:
    return replace(trigger, fits=lambda thing: (trigger.fits or anything)(thing) & test(thing))


_PASSIVES = {
    "activated": "activate",
    "defeated": "defeat",
    "exhausted": "exhaust",
    "healed": "heal",
    "played": "play",
    "discarded from play": "discard from play",
    "resolved": "resolve",
    "removed": "remove",
    "turned": "turn",
    "rerolled": "reroll",
    "rolled": "roll",
    "rolled into your pool": "roll in",
}


@rule(
    "happening",
    "{some-cards} is <activated|defeated|exhausted|healed|played|discarded from play> [by {agent}]",
)
@rule(
    "happening", "{some-dice} is <resolved|removed|turned|rerolled|rolled|rolled into your pool> [by {agent}]"
)
def is_done(scene: CardScene, target: Target, done: str, actor: Term | None) -> Trigger:
    return _about(scene, [_PASSIVES[done]], actor, target)


@rule("happening", "{some-dice} is <rolled|rerolled|turned|resolved|removed> or <turned|rerolled|removed>")
def is_done_or(scene: CardScene, target: Target, first: str, second: str) -> Trigger:
    return _about(scene, [_PASSIVES[first], _PASSIVES[second]], None, target)


@rule("happening", "{some-cards} enter play")
def enters_play(scene: CardScene, target: Target) -> Trigger:
    return _about(scene, ["play"], None, target)


@rule("happening", "{some-dice} roll [a side showing] {side}")
def rolls(scene: CardScene, target: Target, kind: SideKind) -> Trigger:
    return _also(_about(scene, ["roll"], None, target), shows(kind))


def _threshold(scene: CardScene, trigger: Trigger, quantity: Quantity | None, unit: str) -> Trigger:
    if quantity is not None and quantity is not ONE and (quantity.high is not None or not quantity.low):
        raise MisfitError("the model triggers on a least amount only")
    scene.mention(EVENT.amount, "amount", unit)
    return replace(trigger, at_least=quantity.low if quantity and isinstance(quantity.low, int) else 1)


@rule("happening", "{some-cards} <take|is dealt> [{quantity}] damage [<from this die>]")
def is_damaged(
    scene: CardScene, target: Target, verb: str, quantity: Quantity | None, own: str | None
) -> Trigger:
    trigger = _about(scene, ["take" if verb == "take" else "deal"], None, target)
    trigger = replace(trigger, from_own_die=bool(own))
    return _threshold(scene, trigger, quantity, "damage")


@rule("happening", "{agent} deal [{quantity}] damage to {some-cards}")
def deals(scene: CardScene, actor: Term, quantity: Quantity | None, target: Target) -> Trigger:
    return _threshold(scene, _about(scene, ["deal"], actor, target), quantity, "damage")


@rule("happening", "{some-cards} gain {quantity} shield(s)")
def gains_shields(scene: CardScene, target: Target, quantity: Quantity) -> Trigger:
    return _threshold(scene, _about(scene, ["shield"], None, target), quantity, "shields")


@rule("happening", "{quantity} shield(s) is removed from {some-cards}")
def loses_shields(scene: CardScene, quantity: Quantity, target: Target) -> Trigger:
    return _threshold(scene, _about(scene, ["unshield"], None, target), quantity, "shields")


@rule("happening", "you deal indirect damage to <yourself|an opponent>")
def deals_indirect(scene: CardScene, whom: str) -> Trigger:
    trigger = Trigger(("indirect to self" if whom == "yourself" else "indirect to opponent",), scene.you)
    return _threshold(scene, trigger, None, "damage")


@rule("happening", "{agent} <draw> {quantity} card(s)", "{agent} <gain|lose> {quantity} resource(s)")
def draws_or_earns(scene: CardScene, actor: Term, verb: str, quantity: Quantity) -> Trigger:
    return _threshold(scene, Trigger((verb,), actor), quantity, "cards" if verb == "draw" else "resources")


@rule("happening", "{agent} discard {quantity} {card-kind} from {pile}")
def discards(scene: CardScene, actor: Term | None, quantity: Quantity, noun: Noun, place: Pile) -> Trigger:
    target = Target(replace(noun, owner=place.owner), quantity)
    return _about(scene, [f"discard from {zone}" for zone in place.zones], actor, target)


@rule("happening", "{quantity} {card-kind} is discarded from {pile}")
def is_discarded(scene: CardScene, quantity: Quantity, noun: Noun, place: Pile) -> Trigger:
    return discards(scene, None, quantity, noun, place)


@rule("happening", "{agent} <claim|take control of|claim or take control of> (the|this) battlefield")
def claims(scene: CardScene, actor: Term | None, verb: str) -> Trigger:
    """Whoever claims it takes control of it, but that is no part of an ability."""
    return Trigger(tuple(event for event in ("claim", "control") if event in verb), actor)


@rule("happening", "the battlefield is claimed")
def is_claimed(scene: CardScene) -> Trigger:
    return claims(scene, None, "claim")


@rule("happening", "{named-card} become piloted [by {simple-card}]")
def becomes_piloted(scene: CardScene, vehicle: Target, pilot: Target | None) -> Trigger:
    vehicles = select(scene, vehicle).group
    trigger = _about(scene, ["pilot"], None, pilot or Target(Noun(), ONE))
    return _also(trigger, lambda card: vehicles.contains(s.PILOTING(card)))


@rule("happening", "{named-card} begin piloting a vehicle")
def begins_piloting(scene: CardScene, pilot: Target) -> Trigger:
    trigger = _about(scene, ["pilot"], None, pilot)
    vehicle = Chosen.single(s.PILOTING(EVENT.card), "vehicle", "named", "support")
    scene.mention(vehicle, *vehicle.labels)
    return trigger


for _words, _event in {
    "(setup|set - up)": "setup",
    "the upkeep phase begin": "upkeep begins",
    "the action phase begin": "action begins",
    "the action phase end": "action ends",
    "(the|this) round end": "round ends",
}.items():
    GRAMMAR.constant("happening", _words, Trigger((_event,)))


def condition_of(scene: CardScene, trigger: Trigger) -> Term:
    """That the event in `EVENT` is one that the trigger names."""
    return all_of(
        TRUE if trigger.actor is None or trigger.actor is EVENT.actor else EVENT.actor.eq(trigger.actor),
        TRUE if trigger.fits is None else trigger.fits(EVENT.subject(trigger.sort)),
        EVENT.amount >= trigger.at_least if trigger.at_least else TRUE,
        EVENT.amount.eq(s.ZONES.index(trigger.origin)) if trigger.origin else TRUE,
        s.DIE_CARD(EVENT.die).eq(scene.this) if trigger.from_own_die else TRUE,
    )
