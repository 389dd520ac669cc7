"""What can be said of one card or die, in a condition or after "that"."""

from __future__ import annotations

import re
from collections.abc import Callable

from verifier.game import Group, MisfitError, Predicate, Term

from ..state import schema as s
from ..state.zones import attached_to, dice_of, in_play, pilots_of, remaining_health
from .amounts import tokens_of
from .base import GRAMMAR, CardScene, rule
from .meanings import DECK_CARD, UNSTATED, Chosen, Noun, Pile, Quantity, SideKind, Target
from .picking import any_of_them, holds, mention_bearer, select
from .references import after_own_defeat, host, latest, may_lie_in, pronoun, recalled
from .sides import shows
from .traits import has_keyword


def plain(noun: Noun) -> Noun:
    if (
        noun.together
        or noun.alike
        or noun.like_the_last
        or noun.others
        or noun.done
        or noun.holder
        or noun.owner is not None
        or "random" in noun.labels
    ):
        raise MisfitError("the model cannot test one card for this")
    return noun


@rule("card-test", "is [a|an|the] {card-noun}", "is [a|an] {adjective}", "is [the] {title}")
def is_a(scene: CardScene, noun: Noun) -> Predicate:
    place = plain(noun).pile
    return lambda card: noun.fits(card) & (place is None or place.group.holds(card))


@rule("card-test", "is not [a|an|the] {card-noun}", "is not [a|an] {adjective}")
def is_not_a(scene: CardScene, noun: Noun) -> Predicate:
    test = is_a(scene, noun)
    return lambda card: ~test(card)


@rule("card-test", "is [<not>] (a|an) {card-kind} or {title}")
def is_either(scene: CardScene, negated: str | None, kind: Noun, title: Noun) -> Predicate:
    return (is_not_a if negated else is_a)(scene, Noun.either(plain(kind), title))


@rule("card-detail", "titled {title}")
def titled(scene: CardScene, title: Noun) -> Predicate:
    return title.fits


@rule("card-test", "is [<not>] (on|attached to) {some-cards} [or on {some-cards}]")
def is_on(scene: CardScene, negated: str | None, *carriers: Target | None) -> Predicate:
    groups = [any_of_them(scene, carrier) for carrier in carriers if carrier]
    of_this = re.search(r"(this \w+|\bit) ?$", scene.text[: scene.span[0]], re.IGNORECASE)
    if after_own_defeat(scene):
        raise MisfitError("the model forgets what was on a card that has left play")
    if carriers[0] is not None and not carriers[0].definite:
        labels = {*(scene.hosts or ["character"]), "implicit", *carriers[0].noun.labels}
        if of_this and scene.card_type in s.ATTACHED_TYPES:
            carrier = Chosen.single(s.HOST(scene.this), "attached", *labels)
            scene.mention(carrier, *carrier.labels)
        else:
            scene.mention(None, "card", "one", *labels)
    hosts = groups[0].union(groups[1]) if len(groups) > 1 else groups[0]
    if (
        of_this
        and of_this[1].casefold() != "it"
        and scene.card_type in s.ATTACHED_TYPES
        and scene.knows("moved itself")
    ):
        return lambda _: hosts.any(host(scene).group.holds).ne(bool(negated))
    return lambda card: ~hosts.contains(s.HOST(card)) if negated else hosts.contains(s.HOST(card))


@rule("card-test", "is [still] in play")
def is_in_play(scene: CardScene) -> Predicate:
    return in_play


@rule("condition", "{known-cards} is in {pile}")
def is_in(scene: CardScene, card: Target, pile: Pile) -> Term:
    may_lie_in(scene, card, pile)
    return holds(scene, card, pile.group.holds)


@rule("card-test", "is just defeated")
def just_defeated(scene: CardScene) -> Predicate:
    if not scene.knows("was dealt"):
        raise MisfitError("the model does not know what was defeated before the ability")
    return lambda card: s.DEFEATED(card) & (s.DEALT(card) > 0)


@rule("card-test", "is piloting {simple-card}")
@rule("card-detail", "piloting {simple-card}")
def is_piloting(scene: CardScene, vehicle: Target) -> Predicate:
    vehicles = any_of_them(scene, vehicle)
    return lambda card: vehicles.any(lambda v: pilots_of(v).holds(card))


@rule("card-test", "cost {comparison}", "have a cost [of] {comparison}")
@rule("card-detail", "with a cost [of] {comparison}")
def costs(scene: CardScene, compare: Predicate) -> Predicate:
    return lambda card: compare(s.COST(card)).because("its cost does not fit", "D32")


@rule("card-test", "is {comparison} <points>", "have {comparison} <health|remaining health>")
@rule("card-detail", "with {comparison} <health|remaining health>")
def has_figure(scene: CardScene, compare: Predicate, figure: str) -> Predicate:
    value: Predicate = {"points": s.POINTS, "health": s.HEALTH}.get(figure) or remaining_health
    return lambda card: compare(value(card))


@rule("card-test", "have {belongings} [(on|attached to) (it|them|him|her)]")
@rule("card-detail", "with {belongings} [(on|attached to) (it|them|him|her)]")
def has(scene: CardScene, test: Predicate) -> Predicate:
    return test


@rule("card-test", "do not have {belongings} [on it]")
def has_not(scene: CardScene, test: Predicate) -> Predicate:
    return lambda card: ~test(card)


@rule("belongings", "[{quantity}] {token}")
def has_tokens(scene: CardScene, quantity: Quantity | None, token: str) -> Predicate:
    count = tokens_of(scene, token)
    return lambda card: (quantity or UNSTATED).met_by(count(card))


@rule("belongings", "{quantity} tokens")
def has_any_tokens(scene: CardScene, quantity: Quantity) -> Predicate:
    return lambda card: quantity.met_by(s.DAMAGE(card) + s.SHIELDS(card) + s.STORED(card))


@rule("belongings", "{quantity} {card-kind} [titled {title}]")
def has_attached(scene: CardScene, quantity: Quantity, kind: Noun, title: Noun | None) -> Predicate:
    noun = plain(kind) if title is None else plain(kind).qualified(title)
    return lambda card: quantity.met_by(attached_to(card).where(noun.fits).size)


@rule("belongings", "{keyword}")
def with_keyword(scene: CardScene, keyword: str) -> Predicate:
    return lambda card: has_keyword(card, keyword)


GRAMMAR.constant("belongings", "(dice|a die)", lambda card: dice_of(card).any())


@rule("card-test", "have {quantity} of (its|their) character dice {showing}")
def has_dice_showing(scene: CardScene, quantity: Quantity, kind: SideKind) -> Predicate:
    return lambda card: quantity.met_by(dice_of(card).where(s.IN_POOL).where(shows(kind)).size)


@rule("card-test", "have damage on it {relation} its cost")
@rule("card-detail", "with damage on it {relation} its cost")
def damage_against_cost(scene: CardScene, relation: Callable[[Term, Term], Term]) -> Predicate:
    return lambda card: relation(s.DAMAGE(card), s.COST(card))


@rule("card-test", "match the chosen <color>")
@rule("card-detail", "of the chosen <color|type>")
def matches_choice(scene: CardScene, what: str) -> Predicate:
    chosen = recalled(scene, what, hints=what)
    return lambda card: (s.COLOR if what == "color" else s.TYPE)(card).eq(chosen)


@rule("die-noun", "{die-noun} of the same color as {named-card}")
def die_of_same_color(scene: CardScene, noun: Noun, card: Target) -> Noun:
    cards = select(scene, card).group
    return noun.where(lambda die: cards.any(lambda c: s.COLOR(c).eq(s.DIE_COLOR(die))))


@rule("die-test", "is {showing}")
def is_showing(scene: CardScene, kind: SideKind) -> Predicate:
    return shows(kind)


@rule("die-test", "have {side}")
def has_side(scene: CardScene, kind: SideKind) -> Predicate:
    return shows(kind)


@rule("die-test", "[just] (rolled|roll) [a side showing] {side}")
def just_rolled(scene: CardScene, kind: SideKind) -> Predicate:
    if not any(not mention.labels.isdisjoint(["was rolled", "was rerolled"]) for mention in scene.mentions):
        raise MisfitError("the model does not know which dice were rolled before the ability")
    return lambda die: (s.ROLLED(die) > 0) & shows(kind)(die)


@rule("die-test", "is [<not>] [a|an] {die-kind}")
def is_a_die(scene: CardScene, negated: str | None, noun: Noun) -> Predicate:
    if (
        "character" in noun.labels
        and (die := latest(scene, {"die", "one"}.issubset))
        and die.group.only is not None
    ):
        mention_bearer(scene, die.group.only)
    fits = plain(noun).fits
    return lambda die: ~fits(die) if negated else fits(die)


@rule("die-test", "is {whose} die")
def is_owned(scene: CardScene, owner: Term) -> Predicate:
    return lambda die: s.DIE_OWNER(die).eq(owner)


@rule("die-test", "is in {whose} pool")
def is_in_pool(scene: CardScene, owner: Term) -> Predicate:
    return lambda die: s.IN_POOL(die) & s.DIE_OWNER(die).eq(owner)


@rule("card-test", "is played on {some-cards}")
def was_played_on(scene: CardScene, carrier: Target) -> Predicate:
    played: Group = recalled(scene, "card", "was played")
    hosts = any_of_them(scene, carrier)
    scene.forget()
    return lambda card: played.holds(card) & hosts.contains(s.HOST(card))


@rule("card-test", "is piloted by {simple-card}")
@rule("card-detail", "piloted by {simple-card}")
def is_piloted_by(scene: CardScene, pilot: Target) -> Predicate:
    pilots = any_of_them(scene, pilot)
    return lambda card: pilots_of(card).any(pilots.holds)


@rule("card-test", "have {quantity} of (its|their) character dice in a pool")
def has_dice_in_pool(scene: CardScene, quantity: Quantity) -> Predicate:
    return lambda card: quantity.met_by(dice_of(card).where(s.IN_POOL).size)


@rule("card-test", "have <more|less> health than {named-card}")
def has_more_health(scene: CardScene, which: str, rival: Target) -> Predicate:
    rivals, sign = select(scene, rival).group, 1 if which == "more" else -1
    return lambda card: rivals.any(lambda one: (s.HEALTH(card) - s.HEALTH(one)) * sign > 0)


@rule("card-detail", "with a <lower|higher> cost")
def with_other_cost(scene: CardScene, which: str) -> Predicate:
    last = pronoun(scene, "card", "it")
    assert last.among is not None
    rivals = last.among(DECK_CARD).group
    sign = 1 if which == "lower" else -1
    return lambda card: rivals.any(lambda rival: (s.COST(rival) - s.COST(card)) * sign > 0)


@rule("belongings", "{belongings} and {belongings}")
def has_both(scene: CardScene, first: Predicate, second: Predicate) -> Predicate:
    return lambda card: first(card) & second(card)
