"""Verbs that move cards: discard, trash, put, set aside, Exile, shuffle, return, exchange."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from verifier.game import (
    TRUE,
    Const,
    Group,
    MisfitError,
    Term,
    Var,
    become,
    collect,
    each,
    let,
    maximum,
    pick,
    when,
)

from ..rules import cards as verbs
from ..rules.calls import THIS, expect_piles
from ..rules.supply import exchange, give_back, take_top
from ..state.schema import ALL_PILES, OPPONENT, YOU, other, zone
from .nouns import Noun, piles_for
from .places import Destination
from .scene import GRAMMAR, Cards, CardScene, rule
from .selection import Object, Wanted, exactly, for_each_object, select, source_of

GRAMMAR.constant("ordered", "[,] in (any|either) order [they choose]", None)


def move(
    scene: CardScene, target: Object, verb: str, label: str, to: str, act: Callable[[Cards], Group]
) -> Term:
    """Does `act` to the cards meant, which then lie in `to` and can be called "the LABEL cards"."""

    def one(item: Object) -> Term:
        if isinstance(item, Cards) and item.tracked and to in ("trash", "discard"):
            item = replace(item, group=item.group.without(zone(to)))
        chosen, enough = select(scene, item, verb)
        done = let(enough)
        moved = act(_off_the_pile(chosen.to_move()))
        if chosen.group.only is THIS and not chosen.tracked:
            follow_this(scene, moved.any(), to)
        if chosen.tracked and isinstance(chosen.at, Var) and not chosen.piles:
            with when(moved.any()):
                become(chosen.at, to)
            pronoun = ["it"] if chosen.at is scene.this.at and not scene.knows("it") else []
            scene.mention(replace(chosen, group=moved), label, *pronoun)
        elif isinstance(item, Cards) and item.group.only is None:
            scene.mention(Cards.chosen(moved, to, chosen.holder), label, *["them"] * (to == "aside"))
        else:
            _introduce(scene, item, Cards.chosen(moved, to, chosen.holder), label)
        if moved.only is None:
            scene.mention(moved.size, "amount")
        return done

    return for_each_object(scene, target, one)


def follow_this(scene: CardScene, moved: Term, to: str) -> None:
    """Text keeps track of its own card wherever it moves it (M47)."""
    if isinstance(scene.this.at, Var):
        with when(moved):
            become(scene.this.at, to)


def _introduce(scene: CardScene, item: Object, cards: Cards, label: str) -> None:
    """A part of some cards on show does not take the word "them" from the whole."""
    names = item.noun.names if isinstance(item, Wanted) else ()
    if (
        cards.group.only is None
        and isinstance(item, Wanted)
        and item.noun.source
        and item.noun.source.tracked
    ):
        scene.mention(cards, label)
    else:
        scene.introduce(cards, label, *names)


def _off_the_pile(chosen: Cards) -> Cards:
    if not chosen.piles:
        return chosen
    if chosen.group.only is None:
        raise MisfitError("cards leave the Supply one at a time")
    return replace(chosen, group=Group.of(take_top(chosen.group.only)), tracked=False)


@rule("clause", "discard {objects} [<, revealed|, revealing them>]")
def discard(scene: CardScene, target: Object, shown: str | None = None) -> Term:
    def act(cards: Cards) -> Group:
        chosen = verbs.reveal(cards.movable, scene.actor) if shown else cards.movable
        return verbs.discard(chosen, cards.holder, let(cards.at))

    return move(scene, target, "discard", "discarded", "discard", act)


@rule("clause", "discard down to {number} [card(s)] [in [your|their] hand]")
def discard_down(scene: CardScene, size: int) -> Term:
    return discard(scene, _surplus(scene, size))


def _surplus(scene: CardScene, size: int) -> Wanted:
    return exactly(Noun(), let(maximum(zone("hand", scene.actor).size - size, 0)))


@rule("clause", "trash {objects} [immediately]")
def trash(scene: CardScene, target: Object) -> Term:
    return move(
        scene,
        target,
        "trash",
        "trashed",
        "trash",
        lambda cards: verbs.trash(cards.movable, cards.holder, let(cards.at)),
    )


@rule("clause", "trash and / or discard {object}")
def trash_or_discard(scene: CardScene, target: Object) -> Term:
    if not (isinstance(target, Wanted) and target.high is None and target.low is not None):
        raise MisfitError("this needs any number of cards")
    return let(trash(scene, target)) & discard(scene, target)


@rule("clause", "(put|return) {objects} {destination} [{ordered}]")
def put(scene: CardScene, target: Object, to: Destination, _ordered: None = None) -> Term:
    if to.zone == "deck" and to.player is None and any(pile != "deck" for _, pile in scene.looked_at):
        raise MisfitError("the text does not say which deck")

    def act(cards: Cards) -> Group:
        player = cards.holder if to.player is None else to.player
        if to.zone not in ("deck", "black_market"):
            return verbs.put(cards.movable, to.zone, player)
        if to.spot != "anywhere":
            return verbs.stack(cards.movable, to.zone, player, bottom=to.spot == "bottom")
        moved = collect(cards.movable)
        with each(moved, player) as card:
            verbs.bury(card, player)
        return moved

    done = move(scene, target, "put there", "put", to.zone, act)
    if isinstance(target, Cards | Wanted) and _whole_zone(target):
        scene.mention(
            Cards.of_zone(to.zone, scene.actor if to.player is None else to.player), "place", "them", "rest"
        )
    return done


def _whole_zone(target: Cards | Wanted) -> bool:
    if isinstance(target, Wanted):
        source = target.noun.source
        return target.low is None and not target.noun.tests and source is not None and _whole_zone(source)
    return target.group.only is None and isinstance(target.at, Const)


@rule("clause", "put {object} {destination} , and another {destination}")
def put_two(scene: CardScene, target: Object, first: Destination, second: Destination) -> Term:
    return let(put(scene, target, first)) & put(scene, target, second)


@rule("clause", "put cards from their hand {destination} until they have {number} card(s) in [their] hand")
def put_down_to(scene: CardScene, to: Destination, size: int) -> Term:
    return put(scene, _surplus(scene, size), to)


@rule("clause", "set aside {objects} [face (up|down)]", "set {object} aside [face (up|down)]")
def set_aside(scene: CardScene, target: Object) -> Term:
    return move(
        scene, target, "set aside", "set aside", "aside", lambda c: verbs.put(c.movable, "aside", scene.actor)
    )


@rule("clause", "set this aside {source}")
def set_this_aside(scene: CardScene, source: Cards) -> Term:
    return set_aside(scene, replace(source, group=Group.of(THIS).where(source.group.holds)))


@rule("clause", "set aside {objects} [face (up|down)] on {whose} {zone}")
def set_on_a_mat(scene: CardScene, target: Object, player: Term, mat: str) -> Term:
    return put(scene, target, Destination(mat, player))


@rule("clause", "exile {objects}")
def exile(scene: CardScene, target: Object) -> Term:
    scene.needs.add("exile")
    return move(
        scene, target, "Exile", "exiled", "exile", lambda c: verbs.put(c.movable, "exile", scene.actor)
    )


@rule("clause", "call this")
def call(scene: CardScene) -> Term:
    ready = let(zone("tavern", scene.actor).contains(THIS))
    with when(ready):
        verbs.put(Group.of(THIS), "in_play", scene.actor)
    follow_this(scene, ready, "in_play")
    return ready


@rule("clause", "shuffle {objects} into {whose} deck")
def shuffle_in(scene: CardScene, target: Object, player: Term) -> Term:
    def act(cards: Cards) -> Group:
        moved = collect(cards.movable)
        verbs.shuffle_into_deck(moved, player)
        return moved

    return move(scene, target, "shuffle in", "shuffled", "deck", act)


@rule("clause", "return {object} to (its pile|their piles|their pile|<the supply>|the {name} pile)")
def return_to_pile(scene: CardScene, target: Object, supply: str | None, pile: Noun | None) -> Term:
    if pile and pile.names != {scene.card}:
        raise MisfitError("a card can return only to its own pile")
    scene.needs.add(f"title:{scene.card}")

    def act(cards: Cards) -> Group:
        leaving = collect(cards.movable)
        with each(leaving) as card:
            give_back(card, scene.actor, zone("supply") if supply else ALL_PILES)
        return collect(leaving.where(zone("returned").holds))

    done = let(move(scene, target, "return", "returned", "returned", act))
    return done & scene.cards("returned").group.any()


@rule("clause", "exchange {reference} for (a|an) {named}")
def exchange_for(scene: CardScene, cards: Cards, kind: Noun) -> Term:
    source = source_of(scene, kind, piles_for(kind))
    done = let(False)
    scene.needs.add(f"title:{scene.card}")
    with each(cards.to_move().movable) as card:
        expect_piles(kind.names if kind.outside else ())
        become(done, exchange(card, pick(source.group.where(kind.fits), scene.actor, ""), scene.actor))
    return done


@rule("clause", "each player with any cards in hand pass one to the next such player to their left , at once")
def pass_among_holders(scene: CardScene) -> Term:
    both = let(zone("hand", YOU).any() & zone("hand", OPPONENT).any())
    with when(both):
        pass_left(scene)
    return both


@rule("clause", "each player pass a card (in|from) their hand to the (player on their left|left) [, at once]")
def pass_left(_scene: CardScene) -> Term:
    passed = [(pick(zone("hand", player), player, "a card to pass"), player) for player in (YOU, OPPONENT)]
    for card, player in passed:
        verbs.put(Group.of(card), "hand", other(player))
    return TRUE
