"""What makes a state legal, and what more is true whenever an ability begins."""

from __future__ import annotations

from collections.abc import Callable

from verifier.game import Lemma, Predicate, Term, all_of, ite

from . import schema as s
from .zones import can_hold, die_kind, is_character, team


def _characters(claim: Predicate) -> Term:
    return s.CARD.all.where(is_character).all(claim)


def _sides(claim: Callable[[s.Side], Term]) -> Term:
    return s.DIE.all.all(
        lambda die: all_of(*(claim(s.Side(*(f(die) for f in side))) for side in (s.SHOWN, *s.SIDES)))
    )


def _defeat(card: Term) -> Term:
    spent = s.DAMAGE(card).eq(s.HEALTH(card))
    return ite(s.DEFEATED(card), is_character(card) & spent, ~is_character(card) | ~spent | s.DYING(card))


def _suits_zone(card: Term) -> Term:
    zone, type_ = s.ZONE(card), s.TYPE(card)
    return ite(zone.eq("play"), type_.ne("event"), zone.eq("set_aside") | type_.among(*s.DECK_TYPES))


def _attachment(card: Term) -> Term:
    host = s.HOST(card)
    held = (
        s.CARD.exists(host) & can_hold(host) & s.OWNER(host).eq(s.OWNER(card)).eq(s.TYPE(card).eq("upgrade"))
    )
    return ite(s.ZONE(card).eq("play") & s.TYPE(card).among(*s.ATTACHED_TYPES), held, ~host.present)


def _is_with_its_owner(card: Term) -> Term:
    return s.BORROWED(card).implies(s.ZONE(card).eq("play"))


def _none_negative(column: Predicate) -> Term:
    return s.CARD.all.all(lambda card: column(card) >= 0)


def _matches_card(die: Term) -> Term:
    card = s.DIE_CARD(die)
    matches = s.CARD.exists(card) & s.KIND(die).eq(die_kind(card)) & s.DIE_OWNER(die).eq(s.OWNER(card))
    return ite(card.present, matches, s.KIND(die).ne("character"))


def _is_printable(side: s.Side) -> Term:
    valueless = side.symbol.among("blank", "special").implies(side.value.eq(0) & ~side.modifier)
    return (side.value >= 0) & (side.cost >= 0) & valueless & side.symbol.eq("blank").implies(side.cost.eq(0))


INVARIANTS = [
    Lemma(s.PLAYER.all.all(lambda p: s.RESOURCES(p) >= 0), "no player has fewer than 0 resources", "D44"),
    *(
        Lemma(_none_negative(column), f"no card has negative {name}")
        for column, name in (
            (s.COST, "cost"),
            (s.POINTS, "points"),
            (s.DAMAGE, "damage"),
            (s.SHIELDS, "shields"),
            (s.STORED, "resources"),
        )
    ),
    Lemma(s.CARD.all.all(lambda c: s.HEALTH(c) >= 1), "health is at least 1"),
    Lemma(_characters(lambda c: s.SHIELDS(c) <= s.MOST_SHIELDS), "a character has at most 3 shields", "D33"),
    Lemma(_characters(lambda c: s.DAMAGE(c) <= s.HEALTH(c)), "damage does not exceed health", "D34"),
    Lemma(
        s.CARD.all.all(_defeat), "a character is defeated exactly when its damage equals its health", "D38"
    ),
    Lemma(
        s.CARD.all.all(_suits_zone),
        "no event is in play, and no character, plot or battlefield is in a hand, deck or discard pile",
    ),
    Lemma(
        s.CARD.all.all(_attachment),
        "an upgrade in play is on its player's undefeated character or support, a downgrade on an opponent's",
        "D38",
    ),
    Lemma(s.CARD.all.all(_is_with_its_owner), "only a card in play is borrowed"),
    Lemma(s.DIE.all.all(_matches_card), "a die has the kind and the player of its card", "D57"),
    Lemma(
        s.DIE.all.all(lambda d: ~(s.IN_POOL(d) & s.DEFEATED(s.DIE_CARD(d)))),
        "no die of a defeated character is in a pool",
        "D38",
    ),
    Lemma(
        _sides(_is_printable), "no side has a negative figure, and blanks and specials have no value", "D51"
    ),
    Lemma(s.TRIGGER_AMOUNT() >= 1, "a trigger's amount is at least 1", "D35"),
]


def at_the_start() -> Term:
    """An ability may end the game, so these are no invariants."""
    players = (team(player).any() for player in (s.YOU, s.OPPONENT))
    lone = s.CARD.all.where(lambda card: s.ZONE(card).eq("resolving") | s.TYPE(card).eq("battlefield"))
    return all_of(~s.GAME_OVER(), *players, lone.all(s.THIS().eq))
