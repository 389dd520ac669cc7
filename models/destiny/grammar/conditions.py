"""Conditions."""

from __future__ import annotations

import re
from dataclasses import replace

from verifier.game import MisfitError, Predicate, Term, all_of, any_of, ite

from ..state import schema as s
from ..state.zones import controls_battlefield, in_play, other, pile, pilots_of, pool, team
from .amounts import different_symbols, how_many, worked_out
from .base import CardScene, Deferred, rule
from .meanings import EVERY, IN_PLAY, UNSTATED, Noun, Pile, Quantity, Target
from .nouns import owned
from .picking import Usual, holds
from .players import must_be
from .properties import has_tokens, plain
from .references import pronoun, recalled, shows_a_side, still_there


@rule("condition", "{some-cards} {card-test}", "{some-dice} {die-test}")
def that_is_so(scene: CardScene, target: Target, test: Predicate) -> Term:
    if target.noun.sort == "die" and target.definite and re.search(r"showing|\bha(s|ve)\b", scene.words):
        return holds(scene, target, lambda die: test(die) & shows_a_side(scene, die))
    if target.noun.sort == "card" and re.search(r"\bha(s|ve)\b", scene.words):
        still_there(scene, target)
    return holds(scene, target, test)


@rule("condition", "{player} (have|control|[can] spot) {cards}", "{player} (have|control) {dice}")
def player_has(scene: CardScene, player: Term, target: Target) -> Term:
    if target.definite:
        raise MisfitError("that is a question of who controls it")
    return holds(scene, _theirs(target, player), usual=Usual(owner=player))


def _theirs(target: Target, player: Term) -> Target:
    noun = target.noun
    if noun.pile is not None and noun.pile.owner is None and noun.owner is None:
        noun = owned(noun, player)
    others = {key: tuple(_theirs(t, player) for t in getattr(target, key)) for key in ("also", "or_else")}
    return replace(target, noun=noun, also=others["also"], or_else=others["or_else"])


@rule("condition", "{player} have {some-cards} and {some-dice}")
def player_has_both(scene: CardScene, player: Term, cards: Target, dice: Target) -> Term:
    return player_has(scene, player, cards) & player_has(scene, player, dice)


@rule("condition", "{player} have {title} in play")
def player_has_title(scene: CardScene, player: Term, title: Noun) -> Term:
    return player_has(scene, player, Target(title, UNSTATED))


@rule("condition", "{player} do not (have|control|spot) {cards}")
def player_lacks(scene: CardScene, player: Term, target: Target) -> Term:
    return ~player_has(scene, player, target)


@rule("condition", "{player} have dice showing {symbols} [and {symbols}]")
def has_symbols(scene: CardScene, player: Term, *kinds: tuple[str, ...] | None) -> Term:
    def showing(names: tuple[str, ...]) -> Term:
        return pool(player).any(lambda die: s.shown(die).symbol.among(*names))

    return all_of(*map(showing, filter(None, kinds)))


@rule("condition", "{player} have dice showing a combined value of {comparison}")
def has_combined_value(scene: CardScene, player: Term, compare: Predicate) -> Term:
    return compare(pool(player).sum(lambda die: s.shown(die).value))


@rule("condition", "{player} have {quantity} resource(s)")
def has_resources(scene: CardScene, player: Term, quantity: Quantity) -> Term:
    return quantity.met_by(s.RESOURCES(player))


@rule("condition", "{whose} <hand|deck|discard pile> is [<not>] empty")
def is_empty(scene: CardScene, player: Term, zone: str, negated: str | None) -> Term:
    size = pile(player, zone.split()[0]).size
    return size >= 1 if negated else size.eq(0)


@rule("condition", "{player} have [at least {number}] <more|fewer> resources than {player} [have|do]")
def has_more_resources(scene: CardScene, one: Term, lead: int | None, which: str, rival: Term) -> Term:
    return _leads(s.RESOURCES(one), which, s.RESOURCES(rival), lead)


@rule(
    "condition",
    "{player} have <more|fewer> {card-noun} than {player} [have|do] [in <play>|in {pile}]",
)
def has_more_cards(
    scene: CardScene, one: Term, which: str, noun: Noun, rival: Term, play: str | None, place: Pile | None
) -> Term:
    must_be(scene, place.owner if place else None, rival)
    place = IN_PLAY if play else place
    if place is not None and noun.pile is not None and place.zones != noun.pile.zones:
        raise MisfitError("the model compares one pile of each player")
    return has_more(
        scene, one, which, replace(noun, pile=noun.pile or (place and Pile(None, place.zones))), rival
    )


@rule("condition", "{player} have <more|fewer> {die-noun} than {player} [have|do] [in {whose} pool]")
def has_more(
    scene: CardScene, one: Term, which: str, noun: Noun, rival: Term, pool_of: Term | None = None
) -> Term:
    pile_owner = noun.pile.owner if noun.pile else None
    for named, player in ((pool_of, rival), (noun.owner, one), (pile_owner, one)):
        must_be(scene, named, player)
    anyones = replace(noun, pile=noun.pile and Pile(None, noun.pile.zones))
    mine, theirs = (how_many(scene, replace(anyones, owner=player)) for player in (one, rival))
    return _leads(mine, which, theirs, None)


def _leads(mine: Term, which: str, theirs: Term, lead: int | None) -> Term:
    return (mine - theirs if which == "more" else theirs - mine) >= (lead or 1)


@rule("condition", "{player} [<do not>] control the battlefield")
def controls(scene: CardScene, player: Term, negated: str | None) -> Term:
    scene.mention(True, "battlefield")
    return controls_battlefield(other(player) if negated else player)


@rule("condition", "there is {some-cards}", "there is {some-dice}")
def there_is(scene: CardScene, target: Target) -> Term:
    return holds(scene, target)


@rule("condition", "{quantity} {card-noun} is in {pile}")
def lie_in(scene: CardScene, quantity: Quantity, noun: Noun, place: Pile) -> Term:
    return holds(scene, Target(replace(noun, pile=place), quantity))


@rule("condition", "there is {quantity} {token} on {simple-card}", "{quantity} {token} is on {simple-card}")
def tokens_are_on(scene: CardScene, quantity: Quantity, token: str, card: Target) -> Term:
    return holds(scene, card, has_tokens(scene, quantity, token))


@rule("condition", "{amount} is {comparison}")
def amount_is(scene: CardScene, amount: Deferred, compare: Predicate) -> Term:
    value, valued = worked_out(scene, amount)
    return valued & compare(value)


@rule("condition", "{player} have {comparison} different symbols showing on {whose} dice")
def has_variety(scene: CardScene, player: Term, compare: Predicate, owner: Term) -> Term:
    must_be(scene, owner, player)
    return compare(different_symbols(scene, None, Target(Noun("die", owner=player), EVERY)))


@rule("condition", "{named-card} is your only character in play")
def only_character(scene: CardScene, card: Target) -> Term:
    return holds(scene, card, team(scene.you).holds) & team(scene.you).size.eq(1)


@rule("condition", "it is the first round (of the game|of play)")
def first_round(scene: CardScene) -> Term:
    return s.FIRST_ROUND()


@rule("condition", "you is resolving (a|an) {die-kind}")
def resolving_a(scene: CardScene, noun: Noun) -> Term:
    return holds(scene, pronoun(scene, "die", "it"), plain(noun).fits)


@rule("condition", "{quantity} {token} is <removed|healed> this way")
def were_removed(scene: CardScene, quantity: Quantity, token: str, done: str) -> Term:
    return quantity.met_by(recalled(scene, token, f"were {done}"))


@rule("condition", "{quantity} {card-kind} is {participle} this way")
def were_done(scene: CardScene, quantity: Quantity, noun: Noun, done: str) -> Term:
    return holds(scene, Target(replace(noun, done=done), quantity))


@rule("condition", "you {participle} {some-dice}")
def you_have_done(scene: CardScene, done: str, dice: Target) -> Term:
    return holds(scene, replace(dice, noun=replace(dice.noun, done=done, by_you=True)))


@rule("condition", "(any of (this|that) damage is|<that damage is not>) blocked [<by shields>]")
def was_blocked(scene: CardScene, negated: str | None, by_shields: str | None) -> Term:
    blocked: Term = recalled(scene, "shielded off" if by_shields else "blocked")
    return ~blocked if negated else blocked


@rule("condition", "you do [<not>]")
def you_did(scene: CardScene, negated: str | None) -> Term:
    opens = re.search(r"[.\n]\s*(Then,? )?if $", scene.text[: scene.span[0]], re.IGNORECASE)
    if scene.last_done is None or not opens:
        raise MisfitError("there is no earlier effect for it to ask about")
    return ~scene.last_done if negated else scene.last_done


@rule("condition", "{condition} <and|or> {condition}")
def joined(scene: CardScene, first: Deferred, word: str, second: Deferred) -> Term:
    return first() & second() if word == "and" else first() | second()


@rule("condition", "you is fighting on your battlefield")
def at_home(scene: CardScene) -> Term:
    return ite(scene.you.eq(s.YOU), s.OWN_BATTLEFIELD(), ~s.OWN_BATTLEFIELD())


@rule("condition", "{title} is not piloting {named-card}")
def not_piloting(scene: CardScene, pilot: Noun, vehicle: Target) -> Term:
    return ~holds(scene, vehicle, lambda card: pilots_of(card).any(pilot.fits))


@rule("condition", "{player} is {card-owner} controller", "{player} control {known-cards}")
def controls_card(scene: CardScene, player: Term, card: Target) -> Term:
    return holds(scene, card, lambda thing: in_play(thing) & s.OWNER(thing).eq(player))


@rule("condition", "a player have {quantity} <die|dice|card|cards> in their <pool|hand>")
def someone_has(scene: CardScene, quantity: Quantity, what: str, where: str) -> Term:
    if (what in ("die", "dice")) != (where == "pool"):
        raise MisfitError("dice are in pools, and cards in hands")
    groups = (pool(p) if where == "pool" else pile(p, "hand") for p in (s.YOU, s.OPPONENT))
    return any_of(*(quantity.met_by(group.size) for group in groups))
