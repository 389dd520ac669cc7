"""The objects of verbs: "it", "the rest", "up to 2 cards from your hand", "the top card of your deck"."""

from __future__ import annotations

import re
from dataclasses import replace

from verifier.game import Group, MisfitError, Predicate, Term, lift

from ..rules.calls import THIS, WHO
from ..state.schema import Card, is_pile, one_of_each
from .nouns import Noun
from .scene import GRAMMAR, Cards, CardScene, rule
from .selection import NONE, ONE, Object, Several, Top, Wanted, exactly


@rule("reference", "it", "that card", "the card", "that one")
def it(scene: CardScene) -> Cards:
    return scene.cards("it")


@rule("reference", "them", "(those|these) cards", "all of them")
def them(scene: CardScene) -> Cards:
    return scene.cards("them")


@rule("reference", "this [card]")
def this(scene: CardScene) -> Cards:
    return scene.this


@rule("reference", "(the|these|those) <trashed|discarded|gained|revealed|set aside> card(s)")
def handled(scene: CardScene, how: str) -> Cards:
    return scene.cards(how)


@rule("reference", "(the|that|those) {named}")
def called(scene: CardScene, kind: Noun) -> Cards:
    if not scene.knows(*kind.names):
        raise MisfitError("no such card was mentioned")
    return scene.cards(*kind.names)


@rule("object", "{reference}", "{place}")
def mentioned(_scene: CardScene, cards: Cards) -> Cards:
    return cards


@rule("object", "this [card] {source}")
def this_from(scene: CardScene, source: Cards) -> Cards:
    return replace(source, group=Group.of(THIS).where(source.group.holds))


@rule("object", "the rest", "the (other|unbought) [revealed] [card(s)|one]", "the others")
def the_rest(scene: CardScene) -> Cards:
    seen = scene.cards("rest")
    return replace(seen, group=seen.movable, tracked=False)


@rule("object", "the {noun}")
def those_that_fit(scene: CardScene, noun: Noun) -> Wanted:
    if not noun.names or (len(noun.tests) == 1 and noun.source is None and scene.knows(*noun.names)):
        raise MisfitError("these words name no new kind of card")
    return Wanted(noun if noun.source else noun.within(scene.cards("them")), None, None)


@rule("object", "the ones {quality}")
def the_ones(scene: CardScene, quality: Predicate) -> Wanted:
    return Wanted(Noun((quality,), source=scene.cards("them")), None, None)


@rule("object", "the matches")
def the_matches(scene: CardScene) -> Wanted:
    name = scene.earlier("name")
    return the_ones(scene, lambda card: Card.title(card).eq(name))


@rule("object", "all [of] [the|your] {noun}")
def every(_scene: CardScene, noun: Noun) -> Wanted:
    return Wanted(noun, None, None)


@rule("object", "all but {quantity} [{noun}]")
def all_but(_scene: CardScene, spare: Wanted, noun: Noun | None) -> Wanted:
    return Wanted(noun or Noun(), None, None, spare)


@rule("object", "one of each differently named card")
def one_of_each_name(scene: CardScene) -> Wanted:
    seen = scene.cards("them")
    return Wanted(Noun(source=Cards(one_of_each(seen.movable), seen.at, seen.holder)), None, None)


@rule("quantity", "{number}")
def a_number(_scene: CardScene, count: int) -> Wanted:
    return exactly(Noun(), lift(count))


@rule("quantity", "(from {number} to|up to) {number}")
def a_range(_scene: CardScene, low: int | None, high: int) -> Wanted:
    return Wanted(Noun(), lift(low) if low else NONE, lift(high))


@rule("quantity", "[<up to>] that many")
def that_many(scene: CardScene, up_to: str | None) -> Wanted:
    count = scene.earlier("amount")
    return Wanted(Noun(), NONE if up_to else count, count)


GRAMMAR.constant("quantity", "(any number|any or all)", Wanted(Noun(), NONE, None))


@rule("object", "{quantity} [of [your]] {noun}")
def some(_scene: CardScene, quantity: Wanted, noun: Noun) -> Wanted:
    return replace(quantity, noun=noun)


@rule("object", "(a|an|any) {noun}")
def one(_scene: CardScene, noun: Noun) -> Wanted:
    return exactly(noun, ONE)


@rule("object", "another {noun}")
def another(scene: CardScene, noun: Noun) -> Wanted:
    """Neither this card nor the one mentioned last. A pile always has another."""
    known = scene.cards("it").group.union(Group.of(THIS)) if scene.knows("it") else Group.of(THIS)
    return exactly(noun.that(lambda card: is_pile(card) | ~known.holds(card)), ONE)


@rule("object", "(a|an) {noun} {times}")
def one_per(scene: CardScene, noun: Noun, count: Term) -> Wanted:
    if re.search(r"costing .*(\d coins?|\$\d+) (per|for) ", scene.text[slice(*scene.span)], re.IGNORECASE):
        raise MisfitError('"per" belongs to the cost')
    return exactly(noun, count)


@rule("object", "a number of {noun} equal to {amount}")
def a_number_of(_scene: CardScene, noun: Noun, count: Term) -> Wanted:
    return exactly(noun, count)


@rule(
    "object",
    "{quantity} [of {reference}] [{quality}] [[that] <you choose>]",
    "{quantity} of those [<you choose>]",
)
def some_of_them(scene: CardScene, quantity: Wanted, *parts: Cards | Predicate | str | None) -> Wanted:
    source = next((part for part in parts if isinstance(part, Cards)), None)
    tests = tuple(part for part in parts if callable(part))
    if source is None and scene.knows("them"):
        source = scene.cards("them")
    return replace(quantity, noun=Noun(tests, source=source, chooser=WHO if "you choose" in parts else None))


@rule("object", "the <top|bottom> [{number}] card(s) of {whose} deck")
def top_of_a_deck(_scene: CardScene, end: str, count: int | None, player: Term) -> Top:
    if end == "bottom" and count is not None:
        raise MisfitError("only one card can be taken from the bottom")
    return Top("deck", player, ONE if count is None else lift(count), end == "bottom")


@rule("object", "the top {number} card(s) of the black market deck")
def top_of_the_market(scene: CardScene, count: int) -> Top:
    return Top("black_market", scene.actor, lift(count))


@rule("object", "(a|the) number of cards from [the top of] {whose} deck equal to {amount}")
def top_by_amount(_scene: CardScene, player: Term, count: Term) -> Top:
    return Top("deck", player, count)


@rule("item", "{object}")
def item(scene: CardScene, target: Object) -> tuple[str, Object]:
    return scene.text[slice(*scene.span)], target


@rule("objects", "{object}")
def single(_scene: CardScene, target: Object) -> Object:
    return target


@rule("objects", "{item} <and|or> {item}", "{item} , {item} [,] <and|or> {item}")
def several(_scene: CardScene, *parts: tuple[str, Object] | str) -> Several:
    return Several(tuple(part for part in parts if isinstance(part, tuple)), "or" in parts)
