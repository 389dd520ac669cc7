"""What narrows a noun from behind: where it is, whose it is, what it shows."""

from __future__ import annotations

import re
from dataclasses import replace

from verifier.game import Group, MisfitError, Predicate, Term

from ..state import schema as s
from ..state.zones import other
from .base import GRAMMAR, CardScene, rule
from .meanings import EVERY, IN_PLAY, ONE, Noun, Pile, Quantity, SideKind, Target
from .nouns import owned, possessed, some_of
from .sides import shows


def _marked(noun: Noun) -> Noun:
    return replace(noun, labels=noun.labels | {"qualified"}) if noun.sort == "card" else noun


@rule("card-noun", "{card-noun} (in|from) play")
def from_play(scene: CardScene, noun: Noun) -> Noun:
    return in_pile(scene, noun, IN_PLAY)


@rule("card-noun", "{card-noun} (in|from) {pile}", "{card-noun} from {pile-pronoun}")
def in_pile(scene: CardScene, noun: Noun, pile: Pile) -> Noun:
    if noun.pile is not None and noun.pile.zones != pile.zones:
        raise MisfitError("it names two places")
    return _marked(replace(noun, pile=pile))


@rule("card-noun", "{card-noun} (in|from) hand")
def in_hand(scene: CardScene, noun: Noun) -> Noun:
    return in_pile(scene, noun, Pile(None, ("hand",)))


@rule("card-noun", "{card-noun} {player} [<do not>] (control|have|own|[can] spot)")
@rule("die-noun", "{die-noun} {player} [<do not>] (control|have)")
def controlled(scene: CardScene, noun: Noun, player: Term, negated: str | None) -> Noun:
    if negated and scene.words.endswith("own"):
        raise MisfitError("the model takes a card's controller for its owner")
    return _marked(owned(noun, other(player) if negated else player))


@rule("card-noun", "{card-noun} (on|attached to|from) {holder}")
@rule("die-noun", "{die-noun} (on|belonging to|of) {holder}")
def held_by(scene: CardScene, noun: Noun, holder: Target) -> Noun:
    types = noun.labels & set(s.TYPES)
    if noun.sort == "card" and types and types.isdisjoint(s.ATTACHED_TYPES):
        raise MisfitError("only upgrades and downgrades are on other cards")
    if noun.sort == "card" and not noun.labels and scene.words.endswith("from it"):
        raise MisfitError("a plain card comes from a pile")
    return _marked(owned(noun, holder))


GRAMMAR.include("holder", "simple-card")
rule("holder", "{part} {whose} {card-kind} [in play]")(some_of)
rule("holder", "{whose} {card-kind}")(possessed)


@rule("holder", "(a|an) {card-kind} on {named-card}")
def on_a_card(scene: CardScene, noun: Noun, carrier: Target) -> Target:
    return Target(held_by(scene, noun, carrier), ONE)


@rule("card-noun", "{card-noun} that [each] {card-test}", "{card-noun} {card-detail}")
@rule("die-noun", "{die-noun} that {die-test}")
def such_that(scene: CardScene, noun: Noun, test: Predicate) -> Noun:
    if noun.sort == "die":
        return noun.where(lambda die: test(die).because("it does not fit the description", "D32"))
    return _marked(noun.where(test))


@rule("some-cards", "{part} {known-cards} that {card-test}")
@rule("some-dice", "{part} {known-dice} that {die-test}")
def those_that(scene: CardScene, quantity: Quantity, known: Target, test: Predicate) -> Target:
    every = scene.words.casefold().startswith("any of")
    return replace(known, noun=known.noun.where(test), quantity=EVERY if every else quantity)


@rule("some-dice", "{part} {known-dice} {showing}")
def those_showing(scene: CardScene, quantity: Quantity, known: Target, kind: SideKind) -> Target:
    return those_that(scene, quantity, known, shows(kind))


@rule("some-dice", "{named-die} {showing}")
def this_showing(scene: CardScene, known: Target, kind: SideKind) -> Target:
    return replace(known, noun=die_showing(scene, known.noun, kind), quantity=ONE)


@rule("die-noun", "{die-noun} [each] {showing}")
def die_showing(scene: CardScene, noun: Noun, kind: SideKind) -> Noun:
    narrowed = noun.where(lambda die: shows(kind)(die).because("it shows another side", "D32"))
    return replace(narrowed, symbols=tuple(name for name in noun.symbols if name in kind.symbols))


@rule("die-noun", "{die-noun} showing the same symbol")
def dice_alike(scene: CardScene, noun: Noun) -> Noun:
    if not noun.plural:
        raise MisfitError("one die has nothing to match")
    return replace(noun, alike=lambda die: s.shown(die).symbol)


@rule("card-noun", "{card-noun} that <have the same title|share a color>")
def cards_alike(scene: CardScene, noun: Noun, what: str) -> Noun:
    return replace(noun, alike=s.TITLE if "title" in what else s.COLOR)


@rule("die-noun", "{die-noun} (in|from) {whose} [dice] pool(s)")
def in_pool(scene: CardScene, noun: Noun, owner: Term) -> Noun:
    return replace(noun, owner=owner, pooled=True)


@rule("die-noun", "{die-noun} in (a pool|play)")
def in_any_pool(scene: CardScene, noun: Noun) -> Noun:
    if noun.holder is not None and re.search(r"\bon .* in play$", scene.words):
        raise MisfitError('"in play" is said of the card that it is on')
    return replace(noun, pooled=True)


@rule("card-noun", "{card-noun} [[that] <you>] [just] {participle} [this way]")
@rule("die-noun", "{die-noun} [[that] <you>] [just] {participle} [this way]")
def just_done(scene: CardScene, noun: Noun, you: str | None, done: str) -> Noun:
    return replace(noun, done=done, by_you=bool(you))


@rule("card-noun", "{card-noun} of your choice")
def of_your_choice(scene: CardScene, noun: Noun) -> Noun:
    if scene.actor is not scene.you:
        raise MisfitError("the model has one player make all the choices of a clause")
    return noun


@rule("card-noun", "{card-noun} controlled by {player}")
def controlled_by(scene: CardScene, noun: Noun, player: Term) -> Noun:
    return controlled(scene, noun, player, None)


@rule("card-noun", "{card-noun} controlled by the same player")
def same_controller(scene: CardScene, noun: Noun) -> Noun:
    return replace(noun, like_the_last=s.OWNER)


@rule("card-noun", "{card-noun} of the same <type|color>")
def same_as_the_last(scene: CardScene, noun: Noun, what: str) -> Noun:
    return replace(noun, like_the_last=s.TYPE if what == "type" else s.COLOR)


@rule("die-noun", "{die-noun} (showing|with) a combined value of {comparison}")
def with_combined_value(scene: CardScene, noun: Noun, compare: Predicate) -> Noun:
    return replace(noun, together=lambda dice: compare(dice.sum(s.SHOWN.value)))


@rule("card-noun", "{card-noun} with a combined cost of {comparison}")
def with_combined_cost(scene: CardScene, noun: Noun, compare: Predicate) -> Noun:
    return replace(noun, together=lambda cards: compare(cards.sum(s.COST)))


@rule("die-noun", "{die-noun} (each showing a different symbol|[each] showing different symbols)")
def all_different(scene: CardScene, noun: Noun) -> Noun:
    def differ(dice: Group) -> Term:
        return dice.all(
            lambda one: dice.all(lambda two: one.eq(two) | s.SHOWN.symbol(one).ne(s.SHOWN.symbol(two)))
        )

    return replace(noun, together=differ)


@rule("some-dice", "{some-dice} (with|showing) the <lowest|highest> value")
@rule("some-cards", "{some-cards} with the <lowest|highest> cost")
def extreme(scene: CardScene, target: Target, which: str) -> Target:
    if target.quantity is not ONE:
        raise MisfitError("it does not say what happens in a tie")
    figure = s.SHOWN.value if target.noun.sort == "die" else s.COST
    return replace(target, least=figure if which == "lowest" else lambda thing: -figure(thing))


@rule("some-cards", "the <cheapest|most expensive> {card-noun}")
def cheapest(scene: CardScene, which: str, noun: Noun) -> Target:
    return extreme(scene, Target(noun, ONE), "lowest" if which == "cheapest" else "highest")
