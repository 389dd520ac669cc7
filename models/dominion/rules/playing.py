"""Playing cards, and setting up abilities for later."""

from __future__ import annotations

from verifier.game import (
    Field,
    Group,
    Operand,
    Term,
    assign,
    emit,
    increase,
    ite,
    let,
    new,
    note,
    pick,
    step,
    update,
    when,
)

from ..state.schema import Card, Lasting, Player, is_a, other, stocked, zone
from .calls import announce, expect_piles, follow, occasion, shared
from .cards import relocate


def playable(player: Term) -> Group:
    """The hand, with the cards of the deck that can be played as if they were in it."""
    return zone("hand", player).union(zone("deck", player).where(Card.lurks))


@shared(Player.ref, Card.ref)
def resolve(player: Term, card: Term) -> None:
    """Plays a card where it is (M2)."""
    with when(card.present):
        note("{}: play {}", player, card, rule="M2")
        increase(Player.plays, player, 1)
        rival = let(other(player))
        spared_before = let(Player.spared(rival))
        assign(Player.spared, rival, False)
        announce("play", *occasion(player, card))
        with when(~emit("way", player, card)):
            follow(Card.title(card), player, card)
        assign(Player.spared, rival, spared_before)
        announce("played", *occasion(player, card))


def play(player: Term, card: Term) -> None:
    relocate(Group.of(card), "in_play", player)
    resolve(player, card)


def receive(player: Term, kind: str) -> Term:
    """A Boon or Hex from its shuffled pile, which is made anew when it runs out."""
    pile = zone("stock").where(lambda card: is_a(card, kind))
    with step("verb", f"turn over a {kind}"):
        with when(~pile.any(stocked)):
            update(pile, lambda _: {Card.count: 1})
        card = pick(pile.where(stocked), None, f"the next {kind.title()}")
        increase(Card.count, card, -1)
    expect_piles([kind])
    with when(card.present):
        increase(Player.plays, player, 1)
        follow(Card.title(card), player, card)
    return card


def set_up(key: str, player: Term, source: Term, values: dict[Field, Operand]) -> Term:
    return new(Lasting.sort, {Lasting.key: key, Lasting.owner: player, Lasting.source: source, **values})


def accompany(card: Term, escort: Term) -> None:
    alone = Lasting.sort.all.where(lambda e: Lasting.source(e).eq(card) & ~Lasting.escort(e).present)
    update(alone, lambda _: {Lasting.escort: escort})


def end(effects: Group) -> None:
    update(effects, lambda _: {Lasting.sort.exists: False})


def use_up(effect: Term) -> None:
    last = let(Lasting.uses(effect).eq(1))
    assign(Lasting.due, effect, False)
    increase(Lasting.uses, effect, ite(Lasting.uses(effect) > 0, -1, 0))
    end(Group.of(effect).where(lambda _: last))
