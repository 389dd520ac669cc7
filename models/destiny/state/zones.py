"""Where things are. Card text and questions both use these, so the solver sees one condition for each zone."""

from __future__ import annotations

from dataclasses import replace

from verifier.game import Group, Term, ite, lift

from . import schema as s


def other(player: Term) -> Term:
    return ite(player.eq(s.YOU), s.OPPONENT, s.YOU)


def owner(card: Term) -> Term:
    """Whose card it is, whoever controls it."""
    return ite(s.BORROWED(card), other(s.OWNER(card)), s.OWNER(card))


def player_name(player: Term) -> Term:
    return ite(player.eq(s.YOU), lift("you", s.BATTLEFIELD.type), "opponent")


def whose(player: Term) -> Term:
    """For traces."""
    return ite(player.eq(s.YOU), "your", "the opponent's")


def controls_battlefield(player: Term) -> Term:
    return s.BATTLEFIELD().eq(player_name(player))


def pile(player: Term, zone: str) -> Group:
    cards = s.CARD.all.where(lambda card: s.ZONE(card).eq(zone) & s.OWNER(card).eq(player))
    return replace(cards, order=s.POSITION) if zone == "deck" else cards


def on_table(player: Term, type_: str) -> Group:
    """A player's cards of one type in play, defeated characters included."""
    return pile(player, "play").where(lambda card: s.TYPE(card).eq(type_))


def in_play(card: Term) -> Term:
    return s.ZONE(card).eq("play") & ~s.DEFEATED(card)


def is_character(card: Term) -> Term:
    return s.TYPE(card).eq("character")


def alive(card: Term) -> Term:
    return in_play(card) & is_character(card)


def team(player: Term) -> Group:
    return on_table(player, "character").where(lambda card: ~s.DEFEATED(card))


def remaining_health(card: Term) -> Term:
    return s.HEALTH(card) - s.DAMAGE(card)


def attached_to(host: Term) -> Group:
    return s.CARD.all.where(lambda card: s.HOST(card).eq(host) & host.present)


def upgrades_on(host: Term, type_: str = "upgrade") -> Group:
    return attached_to(host).where(lambda card: s.TYPE(card).eq(type_))


def pilots_of(vehicle: Term) -> Group:
    return s.CARD.all.where(lambda card: alive(card) & s.PILOTING(card).eq(vehicle) & in_play(vehicle))


def pool(player: Term) -> Group:
    return s.DIE.all.where(lambda die: s.IN_POOL(die) & s.DIE_OWNER(die).eq(player))


def dice_of(card: Term) -> Group:
    return s.DIE.all.where(lambda die: s.DIE_CARD(die).eq(card) & card.present)


def bearer(die: Term) -> Term:
    """The card that rolls a die: its own, or the one that its upgrade is on."""
    card = s.DIE_CARD(die)
    return ite(s.TYPE(card).eq("upgrade"), s.HOST(card), card)


def die_kind(card: Term) -> Term:
    attached = ite(s.TYPE(card).among(*s.ATTACHED_TYPES), lift("upgrade", s.KIND.type), "support")
    return ite(is_character(card), "character", attached)


def can_hold(host: Term) -> Term:
    return in_play(host) & s.TYPE(host).among("character", "support")
