"""Amounts and comparisons."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from verifier.game import (
    Group,
    MisfitError,
    Predicate,
    Term,
    ite,
    let,
    lift,
    minimum,
)

from ..state import schema as s
from ..state.zones import in_play, remaining_health
from .base import GRAMMAR, CardScene, Deferred, rule
from .meanings import EVERY, ONE, Noun, SideKind, Target
from .nouns import owned
from .picking import ANY, CHARACTER, NO_CHARACTER, Usual, candidates, select
from .references import pronoun, recalled, recalled_amount, shows_a_side, still_there, the_ones

TOKENS = {"damage": s.DAMAGE, "shields": s.SHIELDS, "resources": s.STORED}
GRAMMAR.constant("token", "damage", "damage")
GRAMMAR.constant("token", "shield(s)", "shields")
GRAMMAR.constant("token", "resource(s)", "resources")


def things(scene: CardScene, target: Target, usual: Usual = ANY) -> Group:
    """What an amount is read from. The actor picks "a die"; "your dice" are all of them."""
    if target.quantity is EVERY and not target.definite:
        return candidates(scene, target, usual)
    return select(scene, target, usual).group


def _read_from(scene: CardScene, target: Target, usual: Usual = ANY) -> Group:
    """For a figure, which is missing and not 0 where there is nothing to read it from (D20)."""
    if target.quantity is EVERY and not target.definite:
        return candidates(scene, target, usual)
    chosen = select(scene, target, usual)
    group = chosen.group
    if {"die", "this"} <= chosen.labels:
        group = group.where(lambda die: shows_a_side(scene, die))
    if not {"card", "this"} <= chosen.labels:
        scene.sources.append(group.any())
    return group


def tokens_of(scene: CardScene, token: str) -> Predicate:
    """A card that the text has taken out of play counts with the tokens that it last had."""
    departed = list(scene.departed)

    def count(card: Term) -> Term:
        value = TOKENS[token](card)
        for gone, tokens in departed:
            value = ite(card.eq(gone) & ~in_play(card), tokens[token], value)
        return value

    return count


def worked_out(scene: CardScene, amount: Callable[[], Term]) -> tuple[Term, Term]:
    """An amount, and whether it has a value."""
    known = len(scene.sources)
    return amount(), scene.valued(known)


@rule("amount", "{number}")
def a_number(scene: CardScene, number: int) -> Term:
    return lift(number)


@rule("amount", "the (number|amount) of {tally}")
@rule("change", "{amount}")
def as_it_is(scene: CardScene, amount: Deferred) -> Term:
    return amount()


@rule("amount", "(that|the same) (number|amount)")
def that_amount(scene: CardScene) -> Term:
    return recalled_amount(scene)


@rule("amount", "half [of] {amount} [,] rounded <up|down>")
def half(scene: CardScene, amount: Deferred, direction: str) -> Term:
    return (amount() + int(direction == "up")) // 2


@rule("amount", "{amount} , to a maximum of {number}")
def at_most(scene: CardScene, amount: Deferred, limit: int) -> Term:
    return minimum(amount(), limit)


@rule("amount", "{amount} <plus|minus> {number}")
def plus(scene: CardScene, amount: Deferred, sign: str, number: int) -> Term:
    return amount() + (number if sign == "plus" else -number)


@rule("amount", "twice {amount}")
def twice(scene: CardScene, amount: Deferred) -> Term:
    return amount() * 2


def _summed(scene: CardScene, target: Target, value: Predicate, combined: bool, usual: Usual = ANY) -> Term:
    one = target.quantity is ONE or (
        target.among and target.definite and "one" in target.among(usual.type).labels
    )
    if not one and not combined:
        raise MisfitError("several things have no one value")
    return _read_from(scene, target, usual).sum(value)


@rule("amount", "the [<combined|total>] <value|resource cost> ([showing] on|of) {some-dice}")
def die_value(scene: CardScene, combined: str | None, what: str, dice: Target) -> Term:
    part = "value" if what == "value" else "cost"
    return _summed(scene, dice, lambda die: getattr(s.shown(die), part), bool(combined))


@rule("amount", "its value", "{named-die} 's value")
def its_value(scene: CardScene, die: Target | None = None) -> Term:
    return die_value(scene, None, "value", die or pronoun(scene, "die", "its"))


@rule("amount", "the <highest|lowest> value showing on {some-dice}")
def extreme_value(scene: CardScene, which: str, dice: Target) -> Term:
    group = things(scene, dice)
    scene.sources.append(group.any())
    return (group.highest if which == "highest" else group.lowest)(lambda die: s.shown(die).value)


_FIGURES: dict[str, Predicate] = {
    "cost": s.COST,
    "health": s.HEALTH,
    "remaining health": remaining_health,
    "point value": s.POINTS,
}


@rule("amount", "the [<combined|total>] <cost|health|remaining health|point value> of {some-cards}")
def card_figure(scene: CardScene, combined: str | None, figure: str, cards: Target) -> Term:
    if figure == "remaining health":
        still_there(scene, cards)
    return _summed(
        scene, cards, _FIGURES[figure], bool(combined), NO_CHARACTER if figure == "cost" else CHARACTER
    )


@rule("amount", "{card-owner} <cost|health|remaining health|point value>")
def its_figure(scene: CardScene, card: Target, figure: str) -> Term:
    return card_figure(scene, None, figure, card)


@rule("amount", "the <damage> on {holder}")
@rule("tally", "{token} on {holder}")
def tokens_on(scene: CardScene, token: str, cards: Target) -> Term:
    still_there(scene, cards)
    return _read_from(scene, cards).sum(tokens_of(scene, token))


@rule("tally", "resource(s) {player} have")
def resources_held(scene: CardScene, player: Term) -> Term:
    return s.RESOURCES(player)


@rule("tally", "{token} [you] [just] <removed|healed|spent> [this way]")
def tokens_moved(scene: CardScene, token: str, done: str) -> Term:
    amount: Term = recalled(scene, token, f"were {done}")
    return amount


@rule("tally", "resource(s) (your|that) opponent just lost")
def resources_lost(scene: CardScene) -> Term:
    return tokens_moved(scene, "resources", "lost")


@rule("tally", "{card-noun}", "{die-noun}")
def how_many(scene: CardScene, noun: Noun) -> Term:
    if noun.alike is not None:
        raise MisfitError("the model cannot count things that match each other")
    settle = noun.holder is not None and not scene.testing
    return candidates(scene, Target(noun, EVERY), ANY, settle).size


@rule("tally", "[of] {owner} {card-noun}", "[of] {owner} {die-noun}")
def how_many_of(scene: CardScene, owner: Term | Target, noun: Noun) -> Term:
    return how_many(scene, owned(noun, owner))


@rule("tally", "{type} and {type} [you] [just] {participle}")
def how_many_of_both(scene: CardScene, first: Noun, second: Noun, done: str) -> Term:
    return how_many(scene, replace(Noun.either(first, second), done=done))


@rule("tally", "{symbols} showing on {some-dice}")
def symbols_showing(scene: CardScene, names: tuple[str, ...], dice: Target) -> Term:
    return things(scene, dice).where(lambda die: s.shown(die).symbol.among(*names)).size


@rule("tally", "different [<damage>] symbol(s) showing on {some-dice}")
def different_symbols(scene: CardScene, damage: str | None, dice: Target) -> Term:
    group = things(scene, dice)

    def one_if_shown(symbol: str) -> Term:
        return ite(group.any(lambda die: s.shown(die).symbol.eq(symbol)), 1, 0)

    return sum(map(one_if_shown, s.DAMAGE_SYMBOLS if damage else s.SYMBOLS), lift(0))


@rule("change", "{number} for each {tally}")
def for_each(scene: CardScene, number: int, tally: Deferred) -> Term:
    return tally() * number


@rule("change", "{number} [,] if {condition}")
def only_if(scene: CardScene, number: int, condition: Deferred) -> Term:
    return ite(scene.test(condition), number, 0)


@rule("change", "{change} , or [by] {number} instead if {condition}")
def changed_instead(scene: CardScene, usual: Deferred, number: int, condition: Deferred) -> Term:
    value = usual()
    return ite(scene.test(condition), number, value)


_RELATIONS: dict[str, Callable[[Term, Term], Term]] = {
    "(equal to|the same as)": Term.eq,
    "not equal to": Term.ne,
    "(equal to or (less|lower) than|(less|lower) than or equal to)": Term.__le__,
    "(equal to or (more|greater|higher) than|(more|greater|higher) than or equal to)": Term.__ge__,
    "(less|lower) than": Term.__lt__,
    "(more|greater|higher) than": Term.__gt__,
}
for _words, _relation in _RELATIONS.items():
    GRAMMAR.constant("relation", _words, _relation)


@rule("comparison", "{relation} {amount}")
def compared(scene: CardScene, relation: Callable[[Term, Term], Term], amount: Deferred) -> Predicate:
    limit, valued = worked_out(scene, amount)
    return lambda value: valued & relation(value, limit)


@rule("comparison", "[exactly] {number} [or <more|higher|greater|less|lower|fewer>]")
def bounded_by(scene: CardScene, number: int, side: str | None) -> Predicate:
    if side is None:
        return lambda value: value.eq(number)
    return lambda value: value >= number if side in ("more", "higher", "greater") else value <= number


@rule("comparison", "an <odd|even> number", "<odd|even>")
def parity(scene: CardScene, which: str) -> Predicate:
    return lambda value: (value % 2).eq(int(which == "odd"))


@rule("act", "count the number of {tally}")
def count(scene: CardScene, tally: Deferred) -> Term:
    scene.mention(let(tally(), "amount"), "amount")
    return scene.valued()


@rule("amount", "that damage")
def that_damage(scene: CardScene) -> Term:
    amount: Term = recalled(scene, "amount", "damage")
    return amount


@rule("amount", "the removed one 's value")
def removed_value(scene: CardScene) -> Term:
    return die_value(scene, None, "value", the_ones(scene, Noun("die", done="removed")))


@rule("side", "a value {relation} {the-dice}")
def compared_with_die(scene: CardScene, relation: Callable[[Term, Term], Term], die: Target) -> SideKind:
    value, valued = worked_out(scene, lambda: die_value(scene, None, "value", die))
    return SideKind(lambda _, side: valued & relation(side.value, value))
