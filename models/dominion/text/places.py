"""Players, the places that cards come from, and the places that they go to."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from verifier.game import Group, MisfitError, Term

from ..rules.calls import WHO
from ..state.schema import owned, stocked, zone
from .scene import GRAMMAR, Cards, CardScene, rule

if TYPE_CHECKING:
    from .nouns import Noun


@dataclass(frozen=True)
class Destination:
    zone: str
    player: Term | None = None
    """None for whoever the cards came from."""
    spot: str = "top"


def piles(group: Group) -> Cards:
    return replace(Cards.of_zone("supply", None), group=group.where(stocked), piles=True)


def they(scene: CardScene) -> Term:
    player: Term = scene.actor if scene.actor is not WHO else scene.earlier("player")
    return player


@rule("who", "<you|they>")
def who(scene: CardScene, word: str) -> Term:
    scene.owner = WHO if word == "you" else they(scene)
    return scene.owner


@rule("whose", "<your|their>")
def whose(scene: CardScene, word: str) -> Term:
    return WHO if word == "your" else they(scene)


GRAMMAR.constant("zone", "hand", "hand")
GRAMMAR.constant("zone", "deck", "deck")
GRAMMAR.constant("zone", "discard pile", "discard")
GRAMMAR.constant("zone", "tavern mat", "tavern")


@rule("zone", "[{name}] mat")
def own_mat(scene: CardScene, name: Noun | None) -> str:
    if name is not None and name.names != {scene.card}:
        raise MisfitError("it is another card's mat")
    return "mat"


@rule("place", "{whose} {zone}")
def place(scene: CardScene, player: Term, name: str) -> Cards:
    cards = Cards.of_zone(name, player)
    return replace(cards, group=owned(player)) if scene.scoring and name == "deck" else cards


@rule("place", "{whose} {zone} and [{whose}] {zone}")
@rule("source", "(from|in|on) {whose} {zone} or [{whose}] {zone}")
def two_places(_scene: CardScene, player: Term, one: str, second_player: Term | None, two: str) -> Cards:
    if second_player is not None and second_player is not player:
        raise MisfitError("the places are those of different players")
    both = zone(one, player).union(zone(two, player))
    return replace(Cards.of_zone(one, player), group=both, zones=(one, two))


@rule("source", "(from|in|on) {place}")
def from_a_place(_scene: CardScene, cards: Cards) -> Cards:
    return cards


@rule("source", "(from|in) you hand")
def from_you_hand(scene: CardScene) -> Cards:
    scene.slip('"you hand" was read as "your hand"')
    return Cards.of_zone("hand", WHO)


@rule("source", "[[that] {who} have] (in|from) <play|hand|exile>")
def held(scene: CardScene, player: Term | None, name: str) -> Cards:
    if name == "exile":
        scene.needs.add("exile")
    return Cards.of_zone("in_play" if name == "play" else name, scene.owner if player is None else player)


@rule("source", "(from|in) the <trash|supply>")
def shared_place(scene: CardScene, name: str) -> Cards:
    return replace(
        Cards.of_zone("trash", None) if name == "trash" else piles(zone("supply")), holder=scene.actor
    )


@rule("source", "(from|in) it", "there")
def from_it(scene: CardScene) -> Cards:
    return scene.cards("place")


@rule("source", "from (them|those|among them)")
def from_them(scene: CardScene) -> Cards:
    return scene.cards("them")


@rule("gain-destination", "(to|into|in) [{whose}] hand")
def to_hand(_scene: CardScene, player: Term | None) -> Destination:
    return Destination("hand", player)


@rule("gain-destination", "(onto|on|on top of) {whose} deck")
def onto_deck(_scene: CardScene, player: Term) -> Destination:
    return Destination("deck", player)


GRAMMAR.include("destination", "gain-destination")
GRAMMAR.constant("destination", "(back|back on top|on top)", Destination("deck"))
GRAMMAR.constant("destination", "on the bottom", Destination("deck", spot="bottom"))
GRAMMAR.constant(
    "destination", "on the bottom of the black market deck", Destination("black_market", spot="bottom")
)


@rule("destination", "back (onto|on|on top of) {whose} deck")
def back_on_deck(_scene: CardScene, player: Term) -> Destination:
    return Destination("deck", player)


@rule("destination", "<on the bottom of|anywhere in> {whose} deck")
def into_deck(_scene: CardScene, spot: str, player: Term) -> Destination:
    return Destination("deck", player, "anywhere" if spot.startswith("anywhere") else "bottom")


@rule("destination", "(into|in|to|on|onto) {whose} {zone}")
def onto_a_pile(_scene: CardScene, player: Term, name: str) -> Destination:
    if name in ("hand", "deck"):
        raise MisfitError("the text does not say where in it they go")
    return Destination(name, player)
