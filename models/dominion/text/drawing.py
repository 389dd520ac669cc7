"""Drawing cards."""

from __future__ import annotations

from verifier.game import (
    TRUE,
    Group,
    Term,
    assign,
    collect,
    increase,
    may,
    repeat,
    variable,
    when,
)

from ..rules import cards as verbs
from ..state.schema import Card, Player, zone
from .moving import put
from .nouns import Noun
from .objects import the_rest
from .places import Destination
from .scene import CardScene, rule


@rule("clause", "draw (a|{number}) card(s)")
def draw(scene: CardScene, count: int | None) -> Term:
    return verbs.draw(scene.actor, 1 if count is None else count)


@rule("clause", "draw that many [cards]")
def draw_that_many(scene: CardScene) -> Term:
    return verbs.draw(scene.actor, scene.earlier("amount"))


@rule("clause", "draw the rest")
def draw_the_rest(scene: CardScene) -> Term:
    return put(scene, the_rest(scene), Destination("hand", scene.actor))


@rule("clause", "draw {number} extra card(s) for your next hand")
def draw_extra(scene: CardScene, count: int) -> Term:
    increase(Player.extra_cards, scene.actor, count)
    return TRUE


@rule("clause", "draw until (you|they) have {number} card(s) in hand")
def draw_up_to(scene: CardScene, size: int) -> Term:
    player = scene.actor
    with when(zone("hand", player).size < size):
        assign(Player.minus_card, player, False)
        verbs.draw(player, size - zone("hand", player).size)
    return zone("hand", player).size >= size


@rule(
    "clause",
    "draw until you have {number} card(s) in hand ; you may set aside any {noun} drawn this way , as you draw them "
    "; discard the set aside cards after you finish drawing",
    "draw until you have {number} card(s) in hand , skipping any {noun} you choose to "
    "[; set those aside , discarding them afterwards]",
)
def draw_skipping(scene: CardScene, size: int, noun: Noun) -> Term:
    player, members = scene.actor, variable(Card.set, "skipped")
    hand, skipped = zone("hand", player), Group.held_in(members)
    with repeat((hand.size < size) & verbs.can_draw(player)):
        assign(Player.minus_card, player, False)
        card = verbs.top_of_deck(player, 1)
        verbs.draw(player, 1)
        with when(card.any(noun.fits)), may(player, "whether to set it aside"):
            collect(skipped.union(verbs.put(card, "aside", player)), into=members)
    verbs.discard(skipped, player, "aside")
    return hand.size >= size
