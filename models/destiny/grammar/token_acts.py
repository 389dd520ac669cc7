"""What is done with damage, shields and the resources on cards."""

from __future__ import annotations

import re

from verifier.game import (
    TRUE,
    Group,
    MisfitError,
    Term,
    all_of,
    assign,
    collect,
    increase,
    ite,
    let,
    lift,
    minimum,
    note,
    update,
    when,
)

from .. import state as s
from ..events import EVENT
from ..verbs import characters, players
from ..zones import alive, in_play, is_character
from .amounts import TOKENS, its_value
from .base import CardScene, Clause, Deferred, rule
from .doing import apply, perform
from .meanings import EVERY, UNSTATED, Chosen, Quantity, Target
from .measures import measure
from .picking import ANY, CHARACTER, Usual, candidates, select
from .references import interrupted
from .riders import stated_as

_DISTRIBUTED = ", (distributed|distributing the damage) as (you|they) wish"


def _amount(scene: CardScene, quantity: Quantity | None, unit: str, equal: Deferred | None = None) -> Term:
    if equal is not None:
        scene.riders.append(stated_as(equal))
    return measure(scene, quantity or UNSTATED, unit)


def _not_shared(scene: CardScene, target: Target) -> None:
    """ "2 damage to your characters" may be 2 each or 2 in all."""
    words = scene.words.casefold().split()
    if target.noun.plural and target.quantity is EVERY and {"each", "all"}.isdisjoint(words):
        raise MisfitError("it is not clear how the amount is shared")


def _characters(scene: CardScene, target: Target, purpose: str) -> Chosen:
    chosen = select(scene, target, CHARACTER, purpose)
    if chosen.labels & set(s.TYPES) and "character" not in chosen.labels:
        raise MisfitError(f"the model can {purpose} characters only")
    return chosen


@rule("act", "deal [{quantity}] [additional] [<unblockable>] damage [each] [equal to {amount}] to {cards}")
def deal(
    scene: CardScene,
    quantity: Quantity | None,
    unblockable: str | None,
    equal: Deferred | None,
    target: Target,
) -> Term:
    _not_shared(scene, target)
    chosen = _characters(scene, target, "deal damage to")
    amount = _amount(scene, quantity, "damage", equal)
    return _dealt(scene, chosen, amount, bool(unblockable))


def _dealt(scene: CardScene, chosen: Chosen, amount: Term, unblockable: bool) -> Term:
    if "blocked" in scene.text:
        scene.mention(
            let(chosen.group.any(lambda c: (s.SHIELDS(c) > 0) & (amount > 0) & (not unblockable))), "blocked"
        )
    pierces = lift(unblockable)
    return apply(
        scene,
        chosen,
        "dealt",
        lambda them: characters.deal(scene.actor, them, amount, pierces),
        alive,
    )


@rule("act", "deal {cards} [{quantity}] [<unblockable>] damage")
def deal_them(scene: CardScene, target: Target, quantity: Quantity | None, unblockable: str | None) -> Term:
    return deal(scene, quantity, unblockable, None, target)


@rule("act", "deal {quantity} damage to {some-cards} and {quantity} damage to {some-cards}")
def deal_twice(scene: CardScene, first: Quantity, one: Target, second: Quantity, other: Target) -> Term:
    return let(deal(scene, first, None, None, one)) & deal(scene, second, None, None, other)


@rule("act", "deal (that damage|half of that damage , rounded <up> ,) to {cards}")
def deal_that(scene: CardScene, halved: str | None, target: Target) -> Term:
    value = let(its_value(scene), "amount")
    return _dealt(
        scene, _characters(scene, target, "deal damage to"), (value + 1) // 2 if halved else value, False
    )


@rule("act", f"deal [{{quantity}}] [<unblockable>] damage [equal to {{amount}}] to {{cards}} {_DISTRIBUTED}")
def deal_distributed(
    scene: CardScene,
    quantity: Quantity | None,
    unblockable: str | None,
    equal: Deferred | None,
    target: Target,
) -> Term:
    among, amount = candidates(scene, target, CHARACTER), _amount(scene, quantity, "damage", equal)
    capped = "they wish" in scene.words
    return perform(
        scene,
        TRUE,
        lambda: characters.deal_distributed(
            scene.actor, scene.actor, among, amount, lift(bool(unblockable)), capped=capped
        ),
    )


@rule("act", f"deal damage to {{cards}} equal to {{amount}} {_DISTRIBUTED}")
def deal_amount_distributed(scene: CardScene, target: Target, amount: Deferred) -> Term:
    return deal_distributed(scene, None, None, amount, target)


@rule("act", "deal [{quantity}] indirect damage [equal to {amount}] to {players} [, starting with you]")
def deal_indirect(
    scene: CardScene, quantity: Quantity | None, equal: Deferred | None, targets: tuple[Term, ...]
) -> Term:
    amount = _amount(scene, quantity, "damage", equal)

    def do() -> Term:
        return all_of(*[let(characters.deal_indirect(scene.actor, player, amount)) for player in targets])

    return perform(scene, TRUE, do)


@rule("act", "defeat {cards}")
def defeat(scene: CardScene, target: Target) -> Term:
    chosen = _characters(scene, target, "defeat")
    return apply(scene, chosen, "defeated", lambda them: characters.defeat(scene.actor, them), alive)


@rule("act", "return {cards} to the game [<exhausted|ready|with no damage on it>]")
def revive(scene: CardScene, target: Target, how: str | None) -> Term:
    def verb(them: Group) -> Group:
        back = characters.revive(them)
        update(back, lambda _: {s.EXHAUSTED: how == "exhausted"})
        return back

    return apply(scene, _characters(scene, target, "return to the game"), "returned", verb, s.DEFEATED)


@rule("act", "give {cards} [{quantity}] shield(s) [each]")
def give_shields(scene: CardScene, target: Target, quantity: Quantity | None) -> Term:
    usual = CHARACTER if target.definite and "this" not in scene.words else ANY
    chosen = select(scene, target, usual, "give shields to")
    amount, fails = _amount(scene, quantity, "shields"), scene.readings["shield-at-cap"] == "fails"
    return apply(
        scene,
        chosen,
        "shielded",
        lambda them: characters.give_shields(scene.actor, them, amount, fails),
        in_play,
    )


@rule("act", "give [{quantity}] shield(s) to {cards}")
def give_shields_to(scene: CardScene, quantity: Quantity | None, target: Target) -> Term:
    _not_shared(scene, target)
    return give_shields(scene, target, quantity)


@rule("act", f"give {{quantity}} shield(s) to {{cards}} {_DISTRIBUTED}")
def distribute_shields(scene: CardScene, quantity: Quantity, target: Target) -> Term:
    among = collect(candidates(scene, target, CHARACTER))
    characters.distribute(scene.actor, among, _amount(scene, quantity, "shields"), "shield")
    done = characters.give_shields(scene.actor, among, s.ASSIGNED, scene.readings["shield-at-cap"] == "fails")
    update(among, lambda _: {s.ASSIGNED: 0})
    return let(among.any() & among.all(done.holds))


def _take_off_several(scene: CardScene, quantity: Quantity, token: str, among: Group, healing: bool) -> Term:
    column = TOKENS[token]
    total = measure(scene, quantity, token, among.sum(column))
    characters.distribute(scene.actor, among, total, token, lambda card: s.ASSIGNED(card) < column(card))
    characters.remove_tokens(scene.actor, among, column, s.ASSIGNED, healing)
    update(among, lambda _: {s.ASSIGNED: 0})
    scene.mention(total, "amount", token, "were healed" if healing else "were removed")
    return TRUE


def _take_off(scene: CardScene, quantity: Quantity | None, token: str, chosen: Chosen, healing: bool) -> Term:
    """Removes tokens from each card, and remembers how many came off in all."""
    column, group = TOKENS[token], chosen.group
    if quantity is EVERY:
        count: characters.Amount = column
    elif quantity is None or quantity.exact or group.only is not None:
        if "many" in chosen.labels and not re.search(r"\b(each|all)\b", scene.words):
            raise MisfitError("it is not clear how the amount is shared")
        count = measure(scene, quantity or UNSTATED, token, group.sum(column))
    else:
        return _take_off_several(scene, quantity, token, collect(group), healing)

    def amount(card: Term) -> Term:
        return count if isinstance(count, Term) else count(card)

    taken = let(group.where(in_play).sum(lambda card: minimum(amount(card), column(card))), "amount")
    scene.mention(taken, "amount", token, "were healed" if healing else "were removed")
    return apply(
        scene,
        chosen,
        "healed" if healing else "stripped",
        lambda them: characters.remove_tokens(scene.actor, them, column, count, healing),
        lambda card: column(card) >= amount(card),
    )


@rule("act", "heal [{quantity}] damage from {cards}")
def heal(scene: CardScene, quantity: Quantity | None, target: Target) -> Term:
    return _take_off(scene, quantity, "damage", _characters(scene, target, "heal"), healing=True)


@rule("act", "remove {quantity} {token} (from|on) {cards}")
def remove_tokens(scene: CardScene, quantity: Quantity, token: str, target: Target) -> Term:
    return _take_off(
        scene, quantity, token, select(scene, target, ANY, f"remove {token} from"), healing=False
    )


@rule("act", "remove {part} {card-owner} {token}")
def remove_its_tokens(scene: CardScene, quantity: Quantity, card: Target, token: str) -> Term:
    return remove_tokens(scene, quantity, token, card)


@rule("act", "take {quantity} resource(s) from {simple-card}")
def take_stored(scene: CardScene, quantity: Quantity, target: Target) -> Term:
    full = remove_tokens(scene, quantity, "resources", target)
    taken = scene.recall("were removed")
    return full & perform(scene, TRUE, lambda: players.gain(scene.actor, taken))


@rule("act", "place [{quantity}] {token} on {cards}")
def place(scene: CardScene, quantity: Quantity | None, token: str, target: Target) -> Term:
    chosen = select(scene, target, ANY, f"place {token} on")
    amount = _amount(scene, quantity, token)
    return apply(
        scene,
        chosen,
        "marked",
        lambda them: characters.place_tokens(scene.actor, them, TOKENS[token], amount),
        in_play,
    )


@rule("act", "move {quantity} {token} from {some-cards} to {some-cards}")
def move(scene: CardScene, quantity: Quantity, token: str, source: Target, destination: Target) -> Term:
    """A move needs a different card with room for it (D33, D42)."""
    column = TOKENS[token]
    giver = select(scene, source, ANY, f"move {token} from").group.only
    if giver is None:
        raise MisfitError("the model moves tokens from one card only")

    def room(card: Term) -> Term:
        return s.MOST_SHIELDS - s.SHIELDS(card)

    def able(card: Term) -> Term:
        space = ~is_character(card) | (room(card) > 0) if token == "shields" else TRUE
        return card.ne(giver).because("a move needs another card", "D42") & space.because(
            "it has 3 shields", "D33"
        )

    taker = select(scene, destination, Usual(able=able), f"move {token} to").group.only
    if taker is None:
        raise MisfitError("the model moves tokens to one card only")
    asked = measure(scene, quantity, token, column(giver))
    possible = minimum(asked, column(giver))
    if token == "shields":
        possible = ite(is_character(taker), minimum(possible, room(taker)), possible)
    legal = let(in_play(giver) & in_play(taker) & able(taker))
    moved = let(ite(legal, possible, 0), "amount")

    def do() -> Term:
        with when(moved > 0):
            characters.remove_tokens(scene.actor, Group.of(giver), column, moved)
            characters.place_tokens(scene.actor, Group.of(taker), column, moved)
        return legal & moved.eq(asked)

    return perform(scene, legal & moved.eq(asked), do)


@rule("act", "block [{quantity}] [of that] damage")
def block(scene: CardScene, quantity: Quantity | None) -> Term:
    card = interrupted(scene, "before take")
    amount = measure(scene, quantity or UNSTATED, "damage", EVENT.amount if quantity is EVERY else None)
    increase(s.BLOCK, card, amount)
    note("{} damage to {} is blocked", amount, card, rule="D34")
    return TRUE


@rule("act", "block it")
def block_all(scene: CardScene) -> Term:
    return block(scene, EVERY)


@rule("effect", "instead [,] {effect}")
@rule("act", "{act} instead")
def instead(scene: CardScene, replacement: Clause) -> Term:
    """The replaced event never happens (D28). A character whose damage still reaches its health is not saved."""
    subject = interrupted(
        scene, "would defeat", "cannot remove", "cannot turn", "cannot deal", "cannot discard"
    )
    full = let(replacement(), "full")
    if scene.trigger is not None and scene.trigger.events == ("would defeat",):
        characters.spare(Group.of(subject))
    else:
        assign(s.FORBIDDEN[subject.type.of], subject, True)
    return full
