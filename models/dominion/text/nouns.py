"""Kinds of card: "a non-Victory card costing up to $4", "Treasure you have in play"."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from verifier.game import Group, MisfitError, Phrases, Predicate, Term, Terminal, Token, all_of, any_of

from ..cards.vocabulary import Vocabulary, bundled_words, landscape_zone
from ..rules.calls import THIS, WHO
from ..state import costs
from ..state.schema import (
    ALL_PILES,
    Card,
    Deed,
    copies,
    deeds,
    is_a,
    one_of_each,
    other,
    owned,
    stocked,
    titled,
    zone,
)
from .places import Destination, piles
from .scene import GRAMMAR, Cards, CardScene, rule


@dataclass(frozen=True)
class Noun:
    tests: tuple[Predicate, ...] = ()
    names: frozenset[str] = frozenset()
    """The titles and types by which it is called."""
    source: Cards | None = None
    history: Group | None = None
    """The deeds whose cards it means, as in "you've gained this turn"."""
    distinct: bool = False
    outside: bool = False
    """It names a pile outside the Supply."""
    keepsake: bool = False
    """It names an Artifact or a State."""
    chooser: Term | None = None
    destination: Destination | None = None
    original: Noun | None = None
    """What it is a copy of, where that is yet to be chosen."""
    needs: tuple[str, ...] = ()

    def fits(self, card: Term) -> Term:
        return all_of(*(test(card) for test in self.tests))

    def that(self, test: Predicate) -> Noun:
        return replace(self, tests=(*self.tests, test))

    def within(self, source: Cards) -> Noun:
        if self.source is not None or self.history is not None:
            raise MisfitError("the cards are said to be in two places")
        return replace(self, source=source)

    def during(self, history: Group) -> Noun:
        if self.source is not None or self.history is not None:
            raise MisfitError("the cards are said to be in two places")
        return replace(self, history=history)

    @property
    def by_title(self) -> bool:
        return any(not name.islower() for name in self.names)

    @property
    def shuffled(self) -> bool:
        return not self.names.isdisjoint(bundled_words()["shuffled"])

    def members(self) -> Group:
        if self.source is None or self.chooser is not None or self.destination:
            raise MisfitError("the text does not say where these cards are")
        found = self.source.group.where(self.fits)
        return one_of_each(found) if self.distinct else found

    def count(self) -> Term:
        if self.history is not None and not self.distinct:
            return self.history.where(lambda deed: self.fits(Deed.card(deed))).size
        in_piles = self.source is not None and self.source.piles and not self.distinct
        return self.members().sum(Card.count) if in_piles else self.members().size


def names_terminal(vocabulary: Vocabulary) -> Terminal:
    def title(name: str) -> Noun:
        test = (lambda card: Card.title(card).eq(name),)
        outside, keepsake = name in vocabulary.outside, name in vocabulary.keepsakes
        return Noun(test, frozenset([name]), outside=outside, keepsake=keepsake, needs=(f"title:{name}",))

    def type_(name: str) -> Noun:
        test = (lambda card: is_a(card, name),)
        return Noun(test, frozenset([name]), outside=name in vocabulary.outside, needs=(f"type:{name}",))

    # A Curse is called by its title; any other word that is both means the type.
    entries = [("Curse", title("Curse"))]
    entries += [(name, type_(name)) for name in vocabulary.types]
    entries += [(name, title(name)) for name in vocabulary.titles]
    phrases = Phrases((form, noun) for name, noun in entries for form in (name, _plural(name)))

    def names(tokens: Sequence[Token], start: int) -> Iterable[tuple[int, Noun]]:
        """A title that is also an ordinary word of the grammar needs its capital letter."""
        ordinary = tokens[start].raw.islower() and tokens[start].word in GRAMMAR.words
        return [found for found in phrases(tokens, start) if not (ordinary and found[1].by_title)]

    return names


def _plural(name: str) -> str:
    if name.endswith(("sh", "ch", "x", "ss")):
        return name + "es"
    return name[:-1] + "ies" if name.endswith("y") and name[-2:-1] not in "aeo" else name + "s"


@rule("named", "{name} [card|cards]")
def named(scene: CardScene, noun: Noun) -> Noun:
    scene.needs.update(noun.needs)
    return noun


GRAMMAR.include("kind", "named")


@rule("kind", "[{named} ,] [{named} ,] {named} [,] <or|and> {named}")
def any_of_kinds(scene: CardScene, *parts: Noun | str | None) -> Noun:
    """Of plurals, "and" is the same as "or"; "a Silver and Gold" is not one of them."""
    if "and" in parts and not re.match(r"(?i)s|. (supply )?piles", scene.text[scene.span[1] - 1 :]):
        raise MisfitError('it is not clear whether "and" means one card or several')
    found = [part for part in parts if isinstance(part, Noun)]
    names = frozenset().union(*(kind.names for kind in found))
    outside, keepsake = any(kind.outside for kind in found), all(kind.keepsake for kind in found)
    test = (lambda card: any_of(*(kind.fits(card) for kind in found)),)
    return Noun(test, names, outside=outside, keepsake=keepsake)


@rule("head", "card(s)")
def any_card(_scene: CardScene) -> Noun:
    return Noun()


@rule("head", "{kind}", "(copy|copies) of {named}")
def of_a_kind(_scene: CardScene, kind: Noun) -> Noun:
    return kind


@rule("head", "(copy|copies) [of {reference}]", "duplicate of {reference}")
def copy_of(scene: CardScene, original: Cards | None) -> Noun:
    cards = (original or scene.cards("it")).group
    return Noun((lambda card: copies(cards, card).any(),), frozenset(["copy"]))


@rule("head", "(copy|duplicate) of (a|an) {noun}")
def copy_of_any(_scene: CardScene, original: Noun) -> Noun:
    def is_copy(card: Term) -> Term:
        return original.that(lambda model: Card.title(model).eq(Card.title(card))).count() > 0

    if original.source is None and original.history is None:
        raise MisfitError("the text does not say where the copied card is")
    return Noun((is_copy,), frozenset(["copy"]), original=original)


@rule("head", "non - {name} [,] {head}")
def excluding(_scene: CardScene, excluded: Noun, noun: Noun) -> Noun:
    return noun.that(lambda card: ~excluded.fits(card))


@rule("head", "cheaper {head}")
def cheaper(scene: CardScene, noun: Noun) -> Noun:
    limit = cost_of(scene, scene.cards("it"))
    return noun.that(lambda card: costs.cost(card).less(limit))


@rule("head", "differently named {head}", "different {head}")
def differently_named(_scene: CardScene, noun: Noun) -> Noun:
    return replace(noun, distinct=True)


@rule("head", "other {head}")
def other_than_this(_scene: CardScene, noun: Noun) -> Noun:
    return noun.that(lambda card: card.ne(THIS))


@rule("head", "revealed {head}")
def revealed(scene: CardScene, noun: Noun) -> Noun:
    return noun.within(scene.cards("revealed"))


def cost_of(scene: CardScene, cards: Cards) -> costs.Cost:
    if cards.group.only is THIS and not scene.has_cost:
        raise MisfitError("the card has no cost to compare with")
    scene.needs.add("costs")
    if cards.group.only is THIS and landscape_zone(scene.types):
        return costs.printed_cost(THIS)  # M11
    return costs.total_cost(cards.group)


@rule("noun", "{head}")
def bare(_scene: CardScene, noun: Noun) -> Noun:
    return noun


@rule("noun", "{noun} [each] {quality}")
def qualified(_scene: CardScene, noun: Noun, quality: Predicate) -> Noun:
    return noun.that(quality)


@rule("noun", "{noun} {gain-destination} {quality}")
def bound_for(_scene: CardScene, noun: Noun, destination: Destination, quality: Predicate) -> Noun:
    return replace(noun.that(quality), destination=destination)


@rule("noun", "{noun} {source}")
def located(_scene: CardScene, noun: Noun, source: Cards) -> Noun:
    return noun.within(source)


@rule("noun", "{noun} from (its|their) pile", "{noun} from [one of] the {name} (pile|piles)")
def from_its_pile(_scene: CardScene, noun: Noun, pile: Noun | None = None) -> Noun:
    if not noun.names or (pile and pile.names != noun.names):
        raise MisfitError("the pile is not that of the card named")
    return noun.within(piles_for(noun))


def piles_for(noun: Noun) -> Cards:
    """A pile outside the Supply is open only to text that names it."""
    return piles(ALL_PILES if noun.outside else zone("supply"))


@rule("noun", "{noun} [that] you choose", "{noun} of your choice")
def of_your_choice(_scene: CardScene, noun: Noun) -> Noun:
    return replace(noun, chooser=WHO)


@rule("noun", "{noun} [that] {who} have")
def owned_by(scene: CardScene, noun: Noun, player: Term) -> Noun:
    if not scene.scoring:
        raise MisfitError('"have" means all of a player\'s cards only in scoring')
    return noun.within(replace(Cards.of_zone("deck", player), group=owned(player)))


@rule("noun", "{noun} [you] <discarded|trashed|revealed> [this way|the second time]")
def handled(scene: CardScene, noun: Noun, how: str) -> Noun:
    return noun.within(scene.cards(how))


@rule("noun", "{noun} [that] {who} ['ve|have] <gained|played|bought|trashed> this turn")
def this_turn(_scene: CardScene, noun: Noun, player: Term, kind: str) -> Noun:
    return noun.during(deeds(kind, player))


@rule("noun", "{noun} [that] the player to your (right|left) <gained|trashed> (in|on) their last turn")
def last_turn(_scene: CardScene, noun: Noun, kind: str) -> Noun:
    return noun.during(deeds(kind, other(WHO), last_turn=True))


@rule("noun", "{noun} [that] you have {how-many-copies} [copy|copies] of [<in play>]")
def by_copies(scene: CardScene, noun: Noun, enough: Predicate, in_play: str | None) -> Noun:
    if not (in_play or scene.scoring):
        raise MisfitError("the text does not say where the copies are")
    held = zone("in_play", WHO) if in_play else owned(WHO)
    found = noun.that(lambda card: enough(copies(held, card).size))
    return found if noun.source else found.within(replace(Cards.of_zone("in_play", WHO), group=held))


@rule("how-many-copies", "<exactly|at least> {number}", "{number} <or more>")
def how_many_copies(_scene: CardScene, *parts: int | str) -> Predicate:
    count = next(part for part in parts if isinstance(part, int))
    return (lambda size: size.eq(count)) if "exactly" in parts else (lambda size: size >= count)


@rule("quality", "[that] you don't have (a copy|copies) of in play")
def not_in_play(_scene: CardScene) -> Predicate:
    return lambda card: ~copies(zone("in_play", WHO), card).any()


@rule("quality", "(other than|that (is|are) not|that isn't|that aren't|that's not) [a|an] {kind}")
def other_than(_scene: CardScene, kind: Noun) -> Predicate:
    return lambda card: ~kind.fits(card)


@rule("quality", "that (is|are) not the named card", "that isn't the named card")
def not_named(scene: CardScene) -> Predicate:
    name = scene.earlier("name")
    return lambda card: Card.title(card).ne(name)


@rule("quality", "(sharing|that shares) a type with {reference}")
def sharing_a_type(scene: CardScene, cards: Cards) -> Predicate:
    known = scene.known_types
    return lambda card: cards.group.any(lambda one: any_of(*(is_a(card, t) & is_a(one, t) for t in known)))


@rule("quality", "that's still in play", "that is still in play")
def still_in_play(scene: CardScene) -> Predicate:
    return zone("in_play", scene.owner).holds


@rule("quality", "from an empty supply pile")
def from_an_empty_pile(_scene: CardScene) -> Predicate:
    return lambda card: titled(zone("supply"), Card.title(card)).any(lambda pile: ~stocked(pile))
