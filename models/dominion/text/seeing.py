"""Verbs that show, name or single out cards."""

from __future__ import annotations

from dataclasses import replace

from verifier.game import (
    TEXT,
    TRUE,
    Group,
    MisfitError,
    Predicate,
    Term,
    become,
    collect,
    let,
    may,
    pick,
    repeat,
    update,
    variable,
    when,
)

from ..rules import cards as verbs
from ..state.schema import Card, zone
from .nouns import Noun
from .scene import Cards, CardScene, rule
from .selection import Object, Top, Wanted, for_each_object, select


def _show(scene: CardScene, target: Object, to_all: bool) -> Term:
    chosen, enough = select(scene, target, "reveal" if to_all else "look at")
    done = let(enough)
    labels = ["revealed"] * to_all
    if isinstance(target, Cards) and target.group.only is None and not target.tracked:
        # A whole zone can be named again as a place.
        scene.mention(chosen, "place")
        chosen = chosen.kept()
    elif isinstance(target, Top) and chosen.group.only is None:
        chosen = _take_off(scene, chosen.group, target)
    elif not chosen.tracked:
        chosen = chosen.kept()
    if isinstance(target, Wanted):
        _set_apart(scene, chosen)
    if to_all:
        verbs.reveal(chosen.movable, scene.actor)
    else:
        verbs.look(chosen.movable, scene.actor)
    if isinstance(target, Cards) and target.group.only is not None:
        scene.mention(chosen, "cards", *labels)
    else:
        labels += target.noun.names if isinstance(target, Wanted) else ["rest"]
        scene.introduce(chosen, *labels)
    return done


def _set_apart(scene: CardScene, chosen: Cards) -> None:
    """Cards that were singled out are not among "the rest", although they have not moved."""
    if scene.knows("rest") and (rest := scene.recall("rest")):
        scene.mention(replace(rest, group=rest.group.without(chosen.group)), "rest")


def _take_off(scene: CardScene, cards: Group, top: Top) -> Cards:
    """Cards on show are in no deck, so that nothing draws or shuffles them meanwhile (M44)."""
    update(cards, lambda _: {Card.zone: "revealed"})
    scene.looked_at.append((cards, top.pile))
    return Cards.chosen(cards, "revealed", top.player)


@rule("clause", "reveal {objects}")
def reveal(scene: CardScene, target: Object) -> Term:
    return for_each_object(scene, target, lambda item: _show(scene, item, to_all=True))


@rule("clause", "reveal this from a hand of {number} or more cards")
def reveal_from_a_full_hand(scene: CardScene, size: int) -> Term:
    enough = let(zone("hand", scene.actor).size >= size)
    with when(enough):
        become(enough, reveal(scene, scene.this))
    return enough


@rule("clause", "look at {object}")
def look_at(scene: CardScene, target: Object) -> Term:
    return _show(scene, target, to_all=False)


@rule("clause", "look through ({place}|it)")
def look_through(scene: CardScene, place: Cards | None) -> Term:
    cards = place or scene.cards("place")
    verbs.look(cards.group, scene.actor)
    scene.mention(cards, "place")
    return TRUE


@rule("sought", "(a|an) {noun}", "{number} {noun}")
def sought(_scene: CardScene, *parts: Noun | int) -> tuple[int, Noun]:
    noun = parts[-1]
    assert isinstance(noun, Noun)
    return parts[0] if isinstance(parts[0], int) else 1, noun


@rule("sought", "one {quality}")
def one_sought(_scene: CardScene, quality: Predicate) -> tuple[int, Noun]:
    return 1, Noun((quality,))


@rule(
    "clause", "reveal cards from [the top of] {whose} deck until (you reveal|they reveal|revealing) {sought}"
)
def dig(scene: CardScene, player: Term, goal: tuple[int, Noun]) -> Term:
    """One card at a time (M44)."""
    count, noun = goal
    if noun.source or noun.distinct or noun.history or noun.destination or noun.chooser is not None:
        raise MisfitError("cards can be sought only by what is printed on them")
    members = variable(Card.set, "revealed")
    seen = Group.held_in(members)
    with repeat((seen.where(noun.fits).size < count) & verbs.can_draw(player)):
        card = verbs.top_of_deck(player, 1)
        update(card, lambda _: {Card.zone: "revealed"})
        collect(seen.union(card), into=members)
        verbs.reveal(card, player)
    scene.looked_at.append((seen, "deck"))
    found = Group.of(pick(seen.where(noun.fits), None, "")) if count == 1 else collect(seen.where(noun.fits))
    scene.mention(Cards.chosen(seen, "revealed", player), "revealed")
    scene.mention(Cards.chosen(collect(seen.without(found)), "revealed", player), "rest")
    scene.introduce(Cards.chosen(found, "revealed", player), *noun.names)
    return found.size >= count


@rule("clause", "name a card")
def name_a_card(scene: CardScene) -> Term:
    name = variable(TEXT, "name")
    with may(scene.actor, "whether to name a card that is in this game"):
        become(
            name, Card.title(pick(Card.sort.all.without(zone("returned")), scene.actor, "the card to name"))
        )
    scene.mention(name, "name")
    return TRUE


@rule("clause", "(choose|take) {object}")
def single_out(scene: CardScene, target: Object) -> Term:
    if not isinstance(target, Wanted) or target.low is None or not (target.noun.source or scene.within):
        raise MisfitError("there is nothing to choose from")
    chosen, enough = select(scene, target, "choose")
    chosen = chosen.kept()
    _set_apart(scene, chosen)
    scene.introduce(chosen, *target.noun.names)
    return enough
