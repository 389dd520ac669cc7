"""Gaining and buying cards."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from verifier.game import (
    BOOL,
    TRUE,
    Group,
    MisfitError,
    Term,
    become,
    branch,
    collect,
    each,
    emit,
    let,
    lift,
    may,
    note,
    pick,
    repeat,
    times,
    variable,
    when,
)

from ..rules import money, supply
from ..rules.calls import expect_piles
from ..rules.cards import relocate
from ..rules.playing import play, playable
from ..state import costs
from ..state.schema import ZONE, Card, Player, copies, is_a, zone
from .nouns import Noun, piles_for
from .places import Destination
from .scene import GRAMMAR, Cards, CardScene, rule
from .selection import (
    NONE,
    ONE,
    Object,
    Several,
    Wanted,
    exactly,
    for_each_object,
    perhaps,
    select,
    source_of,
    unlike,
)

GRAMMAR.include("gain-ending", "gain-destination")
GRAMMAR.constant("gain-ending", ", setting (it|them) aside", Destination("aside"))


@rule("gain-ending", ", putting (it|them) {gain-destination}")
def putting(_scene: CardScene, to: Destination) -> Destination:
    return to


@rule("clause", "gain {objects} [<, in either order>] [{gain-ending}]")
def gain(scene: CardScene, target: Object, any_order: str | None, to: Destination | None) -> Term:
    def in_order(items: Object) -> Term:
        return for_each_object(scene, items, lambda item: _gain(scene, item, to))

    if not any_order:
        return in_order(target)
    if not isinstance(target, Several) or target.one_of or len(target.items) != 2:
        raise MisfitError("only two gains can come in either order")
    done, since = variable(BOOL, "done"), len(scene.mentions)
    with branch(scene.actor, "which to gain first") as choice:
        for items in (target.items, target.items[::-1]):
            with choice.option(items[0][0]):
                become(done, in_order(replace(target, items=items)))
    scene.obscure(since)
    return done


@rule("clause", "gain {gain-destination} {object}")
def gain_to(scene: CardScene, to: Destination, target: Object) -> Term:
    return _gain(scene, target, to)


@rule("clause", "gain {object} , putting one {gain-destination}")
def gain_putting_one(scene: CardScene, target: Object, to: Destination) -> Term:
    if not isinstance(target, Wanted) or not target.exact or target.low is None:
        raise MisfitError("the number of cards is not fixed")
    first = let(_gain(scene, exactly(target.noun, ONE), to))
    return first & _gain(scene, exactly(target.noun, target.low - 1), None)


def _gain(scene: CardScene, target: Object, to: Destination | None) -> Term:
    if isinstance(target, Wanted) and target.noun.destination:
        to, target = target.noun.destination, replace(target, noun=replace(target.noun, destination=None))
    if to and to.player is not None and to.player is not scene.actor:
        raise MisfitError("a player gains only to their own cards")
    place = to.zone if to else "discard"
    from_piles = isinstance(target, Wanted) and source_of(scene, target.noun, piles_for(target.noun)).piles
    if isinstance(target, Wanted) and from_piles:
        gained, done = _from_piles(scene, target, place)
    else:
        chosen, enough = select(scene, target, "gain")
        if chosen.piles and chosen.group.only is None:
            raise MisfitError("cards leave the Supply one at a time")
        done, taken = let(enough), collect(chosen.to_move().movable)
        if taken.only is not None:
            gained = Group.of(supply.gain(scene.actor, taken.only, place))
        else:
            with each(taken, scene.actor) as card:
                supply.gain(scene.actor, card, place)
            gained = collect(taken.where(lambda _: ~Player.possessed(scene.actor)))
    named = isinstance(target, Wanted) and target.noun.by_title
    labels = [*(target.noun.names if isinstance(target, Wanted) else ()), *["by name"] * named]
    arrived = let(lift(place, ZONE), "place")
    if place == "discard" and gained.only is not None:
        with when(emit("gained to hand", gained.only)):
            become(arrived, "hand")
    cards = Cards(gained, arrived, scene.actor, tracked=True)
    scene.introduce(cards, "gained", *labels, *["set aside"] * (place == "aside"))
    return done


def _from_piles(scene: CardScene, wanted: Wanted, place: str) -> tuple[Group, Term]:
    """One at a time, and compulsory where anything fits (M45)."""
    noun = wanted.noun
    if wanted.single and wanted.exact:
        card = _gain_one(scene, noun, place, lambda piles: unlike(scene, piles) if noun.distinct else piles)
        return Group.of(card), card.present
    if wanted.low is None or wanted.high is None:
        raise MisfitError("the number of cards to gain is not given")
    members, count = variable(Card.set, "gained"), let(wanted.high)
    gained = Group.held_in(members)

    def allowed(piles: Group) -> Group:
        return piles.where(lambda pile: ~copies(gained, pile).any()) if noun.distinct else piles

    if not wanted.exact and wanted.low is not NONE:
        raise MisfitError("a number of gains is either fixed or an upper limit")
    with times(count), perhaps(scene.actor, "gain another card", not wanted.exact):
        collect(gained.union(Group.of(_gain_one(scene, noun, place, allowed))), into=members)
    return gained, gained.size >= count if wanted.exact else TRUE


def _gain_one(scene: CardScene, noun: Noun, place: str, allowed: Callable[[Group], Group]) -> Term:
    chooser = scene.actor if noun.chooser is None else noun.chooser
    piles = allowed(source_of(scene, noun, piles_for(noun)).group.where(noun.fits))
    if noun.original is not None:
        models = source_of(scene, noun.original).group.where(noun.original.fits)
        piles = copies(piles, pick(models, chooser, "a card to copy"))
    by_name = len(noun.tests) == 1 and (noun.by_title or "copy" in noun.names)
    pile = pick(
        piles,
        None if noun.shuffled else chooser,
        "" if by_name and len(noun.names) == 1 else "a card to gain",
    )
    with when(~pile.present):
        expect_piles(noun.names if noun.outside else ())
        note("no pile has such a card to gain", rule="M45", kind="reason")
    return supply.gain(scene.actor, pile, place)


@rule("clause", "gain a copy of each [of them]")
def gain_copies(scene: CardScene) -> Term:
    with each(scene.cards("them").group, scene.actor) as card:
        supply.gain(scene.actor, pick(copies(piles_for(Noun()).group, card), scene.actor, ""))
    return TRUE


@rule("clause", "buy {object} [immediately]")
def buy(scene: CardScene, target: Object) -> Term:
    """A purchase that a card offers uses no Buy, and Treasures may be played first (M8)."""
    if not (isinstance(target, Wanted) and target.single and target.exact):
        raise MisfitError("cards are bought one at a time")
    player, going, done = scene.actor, let(True), let(False)
    treasures = playable(player).where(lambda card: is_a(card, "treasure"))
    with repeat(going & treasures.any()):
        become(going, False)
        with may(player, "whether to play a Treasure first"):
            play(player, pick(treasures, player, "a Treasure to play"))
            become(going, True)
    money.before_spending(scene.readings, player)
    with when(~supply.out_of_debt(player)):
        note("a player with Debt cannot buy", rule="M15", kind="reason")
    on_offer = source_of(scene, target.noun, piles_for(target.noun)).to_move().movable.where(target.noun.fits)
    buyable = on_offer.where(lambda card: supply.out_of_debt(player) & costs.affordable(player, card))
    with when(buyable.any()), perhaps(player, "buy", scene.optional):
        become(done, supply.purchase(player, pick(buyable, player, "a card to buy")))
    return done


@rule("clause", "take [the] {kind}")
def take_artifact(scene: CardScene, kind: Noun) -> Term:
    """An Artifact or State, from wherever it is."""
    if not kind.keepsake:
        raise MisfitError("only an Artifact or a State can be taken")
    places = zone("stock").union(zone("projects"))
    thing = pick(places.where(kind.fits), scene.actor, "which" * (len(kind.names) > 1))
    note("{}: take {}", scene.actor, thing)
    relocate(Group.of(thing), "projects", scene.actor)
    return thing.present
