"""Puts the text of some cards in force."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from verifier.game import (
    Block,
    Group,
    Library,
    Procedure,
    Term,
    any_of,
    assign,
    become,
    each,
    increase,
    let,
    may,
    new,
    pick,
    procedure,
    update,
    when,
)

from ..state.schema import OPPONENT, STANDING, YOU, Card, Deed, Player, Turn, copies, is_a, titled, zone
from . import calls
from .calls import ACTOR, INSTRUCTIONS, SUBJECT, WHO, follow
from .cards import discard
from .parts import Script, Standing
from .triggers import SEVERAL, SHARED_ZONES, add_triggers, handler, held, in_force

DEEDS = {"play": "played", "gain": "gained", "buy": "bought", "trash": "trashed"}
"""What each event is remembered as."""


def library_of(
    scripts: Sequence[Script], readings: Mapping[str, str], alone: bool = False, exile: bool = False
) -> Library:
    """With `alone`, the one script is only the text of the card asked about, not of its copies."""
    library = Library()
    library.tables.update(calls.procedures())
    played = [(s.title, part) for s in scripts for part in s.parts if part.kind == "play" and not alone]
    library.tables[INSTRUCTIONS] = {title: part.procedure for title, part in played}
    if keeps_deeds(scripts):
        _keep_deeds(library)
    if exile or any("exile" in script.needs for script in scripts):
        library.handlers["gain"].append(handler(_release_from_exile))
    if not alone and any("way" in script.types for script in scripts):
        library.handlers["way"].append(procedure([Player.ref, Card.ref], _follow_a_way))
    add_triggers(library, scripts, Group.of(Turn.asked()) if alone else Card.sort.all, readings)
    if any(script.standing("discount") or script.standing("rebate") for script in scripts):
        library.handlers["reprice"].append(procedure([], lambda: _reprice(scripts)))
    if titles := [script.title for script in scripts if script.standing("gained to hand") and not alone]:
        library.handlers["gained to hand"].append(
            procedure([Card.ref], lambda c: Card.title(c).among(*titles))
        )
    bans = [(script.title, ban.value) for script in scripts for ban in script.standing("ban")]
    bans += [(script.title, Card.used(SUBJECT)) for script in scripts if script.standing("once")]
    if bans:
        banned = any_of(*(Card.title(SUBJECT).eq(title) & value for title, value in bans))
        library.handlers["ban"].append(Procedure((WHO, SUBJECT), Block(), banned))
    return library


def keeps_deeds(scripts: Sequence[Script]) -> bool:
    return any(Deed.sort.exists.name in script.names[0] for script in scripts)


def remember(kind: str, player: Term, card: Term) -> None:
    in_buy_phase = Turn.phase().eq("buy") & Turn.player().eq(player)
    new(Deed.sort, {Deed.kind: kind, Deed.player: player, Deed.card: card, Deed.in_buy_phase: in_buy_phase})


def _keep_deeds(library: Library) -> None:
    def trashed_together(player: Term, members: Term, *_places: Term) -> None:
        with each(held(members)) as card:
            remember("trashed", player, card)

    def noting(kind: str) -> Procedure:
        return handler(lambda: remember(kind, ACTOR, SUBJECT))

    for event, kind in DEEDS.items():
        library.handlers[event].append(noting(kind))
    library.handlers["trash several"].append(procedure(SEVERAL, trashed_together))


def _release_from_exile() -> None:
    exiled = copies(zone("exile", ACTOR), SUBJECT).without(Group.of(SUBJECT))
    with when(exiled.any()), may(ACTOR, "whether to discard its copies from Exile"):
        discard(exiled, ACTOR, "exile")


def _follow_a_way(player: Term, card: Term) -> Term:
    followed = let(False)
    ways = zone("landmarks").where(lambda way: is_a(way, "way"))
    with when(is_a(card, "action") & ways.any()), may(player, "whether to follow a Way instead"):
        follow(Card.title(pick(ways, player, "the Way")), player, card)
        become(followed, True)
    return followed


def _reprice(scripts: Sequence[Script]) -> None:
    for column in STANDING.values():
        assign(column, None, 0)
    for script in scripts:
        for discount in script.standing("discount"):
            _add_discount(script, discount)
        if script.standing("rebate"):
            _set_rebate(script)


def _add_discount(script: Script, discount: Standing) -> None:
    sources = titled(Card.sort.all, script.title).where(lambda card: in_force(card, discount.source, WHO))
    shared = discount.source in SHARED_ZONES
    for player in [Turn.player()] if shared else [YOU, OPPONENT]:
        become(WHO, player)
        with when(script.awake):
            increase(STANDING[discount.about], None, sources.sum(lambda _: discount.value))


def _set_rebate(script: Script) -> None:
    become(WHO, Turn.player())
    total = let(sum(rebate.value for rebate in script.standing("rebate")))
    update(titled(Card.sort.all, script.title), lambda _: {Card.rebate: total})
