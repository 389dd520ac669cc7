"""What is done to cards in piles: drawing, discarding, looking, searching and moving between piles."""

from __future__ import annotations

import re
from dataclasses import replace

from verifier.game import (
    FALSE,
    TRUE,
    Group,
    MisfitError,
    Term,
    become,
    collect,
    let,
    maximum,
    may,
    note,
    subset,
    update,
    when,
)

from ..rules import cards
from ..rules.events import announce
from ..rules.telling import tell
from ..state import schema as s
from ..state.zones import pile, whose
from .amounts import TOKENS
from .base import CardScene, Clause, Deferred, rule
from .doing import apply, perform
from .meanings import (
    DECK_CARD,
    EVERY,
    ONE,
    UNSTATED,
    Chosen,
    Noun,
    Pile,
    Quantity,
    Target,
    anything,
    same_player,
)
from .measures import measure
from .picking import NO_CHARACTER, Usual, select
from .players import must_be
from .references import recalled

_HAND_SIZE = 5


def _remember(scene: CardScene, group: Group, *labels: str) -> Chosen:
    chosen = Chosen(group, frozenset(["card", DECK_CARD, *labels]), maybe_in_play=False, owner=scene.actor)
    scene.mention(chosen, *chosen.labels)
    return chosen


@rule("act", "draw [{quantity}] card(s)")
def draw(scene: CardScene, quantity: Quantity | None) -> Term:
    deck = pile(scene.actor, "deck")
    count = measure(scene, quantity or UNSTATED, "cards")

    def do() -> Term:
        drawn = cards.draw(scene.actor, count)
        full = let(drawn.size >= count)
        with when(~full):
            note("{} deck has too few cards", whose(scene.actor), rule="D47", kind="reason")
        _remember(scene, drawn, "one" if quantity is ONE else "many")
        return full

    return perform(scene, deck.size >= count, do)


@rule("act", "draw cards up to {whose} hand size")
def draw_up(scene: CardScene, player: Term) -> Term:
    must_be(scene, player, scene.actor)
    announce("hand size", scene.actor)
    lacking = let(maximum(_HAND_SIZE - pile(scene.actor, "hand").size, 0))
    return draw(scene, Quantity(lacking, lacking))


@rule("act", "draw {known-cards}")
def draw_those(scene: CardScene, target: Target) -> Term:
    chosen = select(scene, target, NO_CHARACTER)
    _own(chosen, Pile(scene.actor, ("hand",)))
    return apply(scene, chosen, "drawn", lambda them: cards.draw_these(scene.actor, them))


def _placed(scene: CardScene, target: Target) -> Usual:
    """With no place named, a bare "card" is in hand and a typed one in play, unless a pile was just named."""
    noun = target.noun
    if target.among or noun.pile or noun.holder or noun.done:
        return NO_CHARACTER
    bare = noun.labels <= {"random", "qualified"}
    typed = not noun.labels.isdisjoint([*s.TYPES, "named", "exhausted", "ready", "damaged"])
    if (scene.knows("pile") and noun.owner is None) or not (typed or (bare and noun.owner is None)):
        raise MisfitError("it does not say where the card is")
    return NO_CHARACTER if typed else replace(NO_CHARACTER, pile=Pile(scene.actor, ("hand",)))


def _to_move(scene: CardScene, target: Target, purpose: str) -> Chosen:
    chosen = select(scene, target, _placed(scene, target), purpose, counted=True)
    types = chosen.labels & set(s.TYPES)
    if types and types.isdisjoint([*s.DECK_TYPES, *(["plot"] if purpose == "set aside" else [])]):
        raise MisfitError(f"the model cannot {purpose} a {min(types)}")
    chosen = replace(chosen, maybe_in_play=chosen.maybe_in_play or scene.knows("was played"))
    if "this" in chosen.labels:
        scene.mention(True, "moved itself")
    if chosen.maybe_in_play and re.search(r"damage|shield|resource", scene.text[scene.span[1] :]):
        if (card := chosen.group.only) is None:
            scene.mention(True, "left play")
        else:
            scene.departed.append((let(card), {token: let(column(card)) for token, column in TOKENS.items()}))
    return chosen


@rule("some-cards", "{named-card} from play")
def from_play(scene: CardScene, card: Target) -> Target:
    return card


@rule("act", "discard {cards}", "discard {card-pronoun} from play")
def discard(scene: CardScene, target: Target) -> Term:
    chosen = _to_move(scene, target, "discard")
    place = target.noun.pile
    zones = place.zones if place and not target.also and not target.or_else else ("hand", "deck")
    zones = tuple(dict.fromkeys([*zones, *(["play"] if chosen.maybe_in_play else [])]))
    return apply(
        scene,
        chosen,
        "discarded",
        lambda them: cards.discard(scene.actor, them, zones),
        lambda c: s.ZONE(c).among(*zones),
    )


@rule("act", "discard {whose} hand")
def discard_hand(scene: CardScene, player: Term) -> Term:
    return discard(scene, Target(Noun(pile=Pile(player, ("hand",))), EVERY))


@rule("act", "discard cards from {pile} down to {amount}")
def discard_down(scene: CardScene, place: Pile, amount: Deferred) -> Term:
    excess = let(maximum(place.group.size - amount(), 0))
    return discard(scene, Target(Noun(pile=place), Quantity(excess, excess)))


def _relocate(scene: CardScene, chosen: Chosen, zone: str, participle: str) -> Term:
    def verb(them: Group) -> Group:
        going = them.where(lambda card: s.ZONE(card).ne(zone))
        tell(f"{participle}: {{}}", going)
        return cards.relocate(going, zone, chosen.maybe_in_play)

    return apply(scene, chosen, participle, verb)


@rule("act", "set {cards} aside", "set aside {cards}")
def set_aside(scene: CardScene, target: Target) -> Term:
    return _relocate(scene, _to_move(scene, target, "set aside"), "set_aside", "set aside")


def _own(chosen: Chosen, place: Pile | None) -> Chosen:
    """The model has no card in another player's hand or deck."""
    if place is not None and not same_player(chosen.owner, place.owner):
        raise MisfitError("the card may be another player's, and the model keeps it among its owner's")
    return chosen


@rule("destination", "{pile}")
def a_pile(scene: CardScene, place: Pile) -> tuple[Pile | None, str]:
    return place, "/".join(place.zones)


@rule("destination", "(its|their) (owner 's|owners ') <hand|hands|deck|decks>")
def owners_pile(scene: CardScene, zone: str) -> tuple[Pile | None, str]:
    return None, zone.removesuffix("s")


@rule("act", "(add|return) {cards} to {destination}")
def to_hand(scene: CardScene, target: Target, destination: tuple[Pile | None, str]) -> Term:
    if destination[1] != "hand":
        raise MisfitError("it does not say where in the pile the card goes")
    return _relocate(
        scene, _own(_to_move(scene, target, "put in hand"), destination[0]), "hand", "put in hand"
    )


@rule(
    "act",
    "(place|put) {cards} on [the] <top|bottom|top or bottom|top and / or bottom> of {destination} [from play] "
    "[{order}]",
)
def to_deck(
    scene: CardScene, target: Target, end: str, destination: tuple[Pile | None, str], _order: None
) -> Term:
    if destination[1] != "deck":
        raise MisfitError("only a deck has a top and a bottom")
    chosen = _own(_to_move(scene, target, "put in the deck"), destination[0])

    def verb(them: Group) -> Group:
        if end in ("top", "bottom"):
            return cards.put_in_deck(scene.actor, them, end == "top", chosen.maybe_in_play)
        if "/" not in end and "one" not in chosen.labels:
            raise MisfitError("it is not clear whether the cards may be split")
        above = subset(them, scene.actor, "cards for the top", 0, None)
        top = cards.put_in_deck(scene.actor, above, True, chosen.maybe_in_play)
        return top.union(cards.put_in_deck(scene.actor, them.without(above), False, chosen.maybe_in_play))

    return apply(scene, chosen, "put in the deck", verb)


@rule("act", "rearrange {known-cards} [{order}]")
def rearrange(scene: CardScene, target: Target, _order: None) -> Term:
    if re.findall(r"\b(top|bottom)\b", scene.text[: scene.span[0]]) != ["top"]:
        raise MisfitError("the model rearranges only the top cards of a deck")
    return to_deck(scene, target, "top", (None, "deck"), None)


@rule("act", "shuffle {cards} [back] into {destination}")
def shuffle_in(scene: CardScene, target: Target, destination: tuple[Pile | None, str]) -> Term:
    if destination[1] != "deck":
        raise MisfitError("only a deck is shuffled")
    chosen = _own(_to_move(scene, target, "shuffle in"), destination[0])

    def verb(them: Group) -> Group:
        moved = cards.relocate(them, "deck", chosen.maybe_in_play)
        for player in (s.YOU, s.OPPONENT):
            named = (
                FALSE
                if destination[0] is None or destination[0].owner is None
                else destination[0].owner.eq(player)
            )
            with when(named | moved.any(lambda card, p=player: s.OWNER(card).eq(p))):  # type: ignore[misc]
                cards.shuffle(player)
        return moved

    return apply(scene, chosen, "shuffled in", verb)


@rule("act", "shuffle {piles}")
def shuffle(scene: CardScene, places: tuple[Pile, ...]) -> Term:
    for place in places:
        if "deck" not in place.zones or place.owner is None:
            raise MisfitError("only a deck is shuffled")
        cards.shuffle(place.owner)
    return TRUE


@rule("act", "{act} instead of discarding it")
def instead_of_discarding(scene: CardScene, act: Clause) -> Term:
    """An event that has gone elsewhere is not discarded after it resolves (D48)."""
    if scene.card_type != "event" or "this" not in act.text:
        raise MisfitError("only an event is discarded after it resolves")
    return act()


def _viewers(scene: CardScene, verb: str) -> tuple[Term, ...]:
    return (s.YOU, s.OPPONENT) if verb == "reveal" else (scene.actor,)


@rule("act", "<look at|reveal> {cards}")
def look_at(scene: CardScene, verb: str, target: Target) -> Term:
    usual = replace(NO_CHARACTER, pile=Pile(scene.actor, ("hand",)))
    chosen = select(scene, target, usual, verb, counted=True)

    def seen(them: Group) -> Group:
        cards.show(them, *_viewers(scene, verb))
        if target.end:
            # They are now known to be at that end, whatever chance has yet to settle of the rest.
            update(them, lambda card: {s.POSITION: s.POSITION(card) + (-1 if target.end == "top" else 1)})
        return them

    return apply(scene, chosen, "revealed" if verb == "reveal" else "looked at", seen)


@rule("act", "<look at|reveal> {piles}")
def look_at_pile(scene: CardScene, verb: str, places: tuple[Pile, ...]) -> Term:
    if any(place.zones != ("hand",) for place in places):
        raise MisfitError("the model can show a whole hand, but no other pile")
    shown = collect(places[0].group.union(places[-1].group))
    cards.show(shown, *_viewers(scene, verb))
    scene.mention(
        shown,
        "card",
        "was revealed" if verb == "reveal" else "was looked at",
        *["by you"] * (scene.actor is scene.you),
    )
    return TRUE


def _find(scene: CardScene, target: Target) -> Term:
    """A search for a described card may fail on purpose (D49)."""
    described = bool(target.noun.labels) or target.noun.fits is not anything
    if described and target.quantity is not ONE and target.quantity.low != 0:
        raise MisfitError("the model cannot let such a search find only some of its cards")
    if target.quantity is not ONE or not described:
        return select(scene, target, purpose="find").complete
    with may(scene.actor, "find a card"):
        found = select(scene, target, purpose="find")
    return found.complete


@rule("act", "search {pile} for {some-cards}")
def search(scene: CardScene, place: Pile, target: Target) -> Term:
    if target.among or target.noun.pile:
        raise MisfitError("it names two places")
    searched = let(len(place.zones) == 1)
    if len(place.zones) > 1:
        with may(scene.actor, "search the deck"):
            become(searched, True)
        scene.mention(searched, "searched")
        target = replace(target, noun=target.noun.where(lambda card: searched | s.ZONE(card).ne("deck")))
    cards.show(place.group.where(lambda card: s.ZONE(card).ne("deck") | searched), scene.actor)
    return _find(scene, replace(target, noun=replace(target.noun, pile=place)))


@rule("condition", "you (search|searched) your deck")
def searched_deck(scene: CardScene) -> Term:
    searched: Term = recalled(scene, "searched")
    return searched


@rule("act", "look at {some-cards} for {some-cards}")
def look_for(scene: CardScene, seen: Target, target: Target) -> Term:
    full = let(look_at(scene, "look at", seen))
    among = scene.recall("card", "many")
    return full & _find(scene, replace(target, among=lambda _: among))


@rule("act", "switch {some-cards} with {some-cards}")
def switch(scene: CardScene, first: Target, second: Target) -> Term:
    zones = [t.noun.pile.zones if t.noun.pile and t.quantity is ONE else () for t in (first, second)]
    if sorted(zones) != [("discard",), ("hand",)]:
        raise MisfitError("the model switches only a card in hand with one in a discard pile")
    one, two = (select(scene, target, purpose="switch") for target in (first, second))
    with when(one.complete & two.complete):
        cards.relocate(one.group, zones[1][0], from_play=False)
        cards.relocate(two.group, zones[0][0], from_play=False)
    return one.complete & two.complete
