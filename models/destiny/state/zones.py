"""Where things are. Card text and questions both use these, so the solver sees one condition for each zone."""

from __future__ import annotations

from dataclasses import replace

from verifier.game import Group, Term, ite, lift, note, otherwise, when

from . import schema as s

_RIVAL = ite(s.WHO.eq(s.YOU), s.OPPONENT, s.YOU)


def other(player: Term) -> Term:
    """An ability's opponent is always one term, so that its words alone can tell whose a thing is."""
    if player is s.WHO or player is _RIVAL:
        return _RIVAL if player is s.WHO else s.WHO
    return ite(player.eq(s.YOU), s.OPPONENT, s.YOU)


def battlefield_controller() -> Term:
    return ite(s.BATTLEFIELD().eq("you"), s.YOU, s.OPPONENT)


def controller(card: Term) -> Term:
    return ite(is_battlefield(card), battlefield_controller(), s.OWNER(card))


def is_battlefield(card: Term) -> Term:
    return s.TYPE(card).eq("battlefield") & s.ZONE(card).eq("play")


def mover() -> Term:
    """Who acts next (D86)."""
    return ite(s.OWED.all.any(), s.OWED_TO(s.OWED.all.least(s.OWED_SINCE)), s.TURN())


def owner(card: Term) -> Term:
    """Whose card it is, whoever controls it."""
    return ite(s.BORROWED(card), other(s.OWNER(card)), s.OWNER(card))


def player_name(player: Term) -> Term:
    return ite(player.eq(s.YOU), lift("you", s.BATTLEFIELD.type), "opponent")


def whose(player: Term) -> Term:
    """For traces."""
    return ite(player.eq(s.YOU), "your", "the opponent's")


def tell_lack(player: Term, lack: str, rule: str) -> None:
    """A reason for each player, since a proof can name only a reason whose words are the same in every run."""
    with when(player.eq(s.YOU)):
        note(f"your {lack}", rule=rule, kind="reason")
    with otherwise():
        note(f"the opponent's {lack}", rule=rule, kind="reason")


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


def subtypes(card: Term) -> Term:
    return s.SUBTYPES(card).union(s.GAINED_SUBTYPES(card))


def has_color(thing: Term, color: str) -> Term:
    """A die has the colours that its card gains too."""
    printed, card = (s.DIE_COLOR, s.DIE_CARD(thing)) if thing.type.of == "die" else (s.COLOR, thing)
    return printed(thing).eq(color) | s.GAINED_COLORS(card).has(color)


def keywords(card: Term) -> Term:
    return s.KEYWORDS(card).union(s.GAINED_KEYWORDS(card))


def has_keyword(card: Term, keyword: str) -> Term:
    """Losing one beats gaining it (D65)."""
    given = keyword == "ambush" and s.AMBUSH(card)
    return (keywords(card).has(keyword) | given) & ~has_trait(card, f"no {keyword}")


def has_trait(thing: Term, trait: str) -> Term:
    return s.TRAITS[thing.type.of](thing).has(trait)


def is_elite(card: Term) -> Term:
    return s.ELITE(card) | has_trait(card, "elite")


def is_unique(card: Term) -> Term:
    return s.UNIQUE(card) & ~has_trait(card, "non-unique")


def limit(card: Term, name: str) -> Term:
    usual = s.MOST_SHIELDS if name == "shield" else s.MOST_ATTACHED
    return usual + s.MODIFIED[f"{name} limit"].bonus(card)


def unique_copies(card: Term, player: Term) -> Group:
    """The player's other unique cards in play that have the card's title (D91)."""

    def is_copy(one: Term) -> Term:
        alike = s.TITLE(one).eq(s.TITLE(card)) & s.TITLE(card).ne("") & one.ne(card)
        return alike & in_play(one) & s.OWNER(one).eq(player) & is_unique(one)

    return s.CARD.all.where(is_copy)


def is_duplicated(card: Term) -> Term:
    return in_play(card) & is_unique(card) & unique_copies(card, s.OWNER(card)).any()
