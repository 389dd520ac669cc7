"""Playing a card inside an effect. The card has figures but no text, so an event is only paid for."""

from __future__ import annotations

from verifier.game import (
    Group,
    Operand,
    Term,
    assign,
    become,
    emit,
    increase,
    ite,
    let,
    note,
    otherwise,
    pick,
    when,
)

from ..state import schema as s
from ..state.zones import alive, can_hold
from . import cards, players
from .events import announce, permitted


def play(actor: Term, card: Term, discount: Operand, free: Term, hosts: Group | None = None) -> Term:
    """`hosts` is what an upgrade must be played on, where the text says."""
    attaches = s.TYPE(card).among(*s.ATTACHED_TYPES)
    host = _host(actor, card, hosts)
    playable = s.TYPE(card).among(*s.DECK_TYPES) & s.ZONE(card).ne("play") & attaches.implies(host.present)
    played, origin = let(False), let(sum(ite(s.ZONE(card).eq(zone), n, 0) for n, zone in enumerate(s.ZONES)))
    with when(permitted("play", actor, Group.of(card).where(lambda _: playable)).any()):
        announce("before play", actor, card=card, amount=origin)
        become(played, players.spend(actor, ite(free, 0, s.COST(card) - discount - s.DISCOUNT(card))))
        assign(s.DISCOUNT, card, 0)
    with when(played):
        note("{} is played by {}", card, actor)
        increase(s.PLAYED, actor, 1)
        with when(attaches):
            cards.attach(card, host)
        with otherwise():
            cards.relocate(
                Group.of(card).where(lambda _: s.TYPE(card).eq("event")), "discard", from_play=False
            )
            cards.enter_play(actor, card)
        announce("enter", actor, card=card)
        with when(s.TYPE(card).ne("event")):
            announce("after enter", actor, card=card)
        announce("after play", actor, card=card, amount=origin)
        with when(s.KEYWORDS(card).has("ambush") | s.AMBUSH(card)):
            players.grant_actions(actor, 1)
    return played


def _host(actor: Term, card: Term, hosts: Group | None) -> Term:
    def suits(host: Term) -> Term:
        vehicle = can_hold(host) & s.SUBTYPES(host).has("vehicle")
        usual = (
            ite(s.SUBTYPES(card).has("mod"), vehicle, alive(host))
            if hosts is None
            else hosts.holds(host) & can_hold(host)
        )
        return usual & s.OWNER(host).eq(actor).eq(s.TYPE(card).eq("upgrade"))

    with when(s.TYPE(card).among(*s.ATTACHED_TYPES)):
        host = pick(s.CARD.all.where(suits), actor, "what to play it on")
        barred = emit("cannot host", card, host)
    return let(ite(barred, s.CARD.nothing, host))
