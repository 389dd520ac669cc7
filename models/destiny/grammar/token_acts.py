"""What is done with damage, shields and the resources on cards."""

from __future__ import annotations

import re
from dataclasses import replace

from verifier.game import (
    BOOL,
    INT,
    TRUE,
    Group,
    MisfitError,
    Term,
    all_of,
    assign,
    become,
    collect,
    increase,
    ite,
    let,
    lift,
    minimum,
    note,
    update,
    variable,
    when,
)

from ..rules import characters, players
from ..rules.events import EVENT
from ..state import schema as s
from ..state.zones import alive, in_play, is_character
from .amounts import TOKENS, its_value
from .base import CardScene, Clause, Deferred, rule
from .doing import apply, perform
from .meanings import EVERY, UNSTATED, Chosen, Quantity, Target, same_player
from .measures import how_stated, measure
from .picking import ANY, CHARACTER, Usual, candidates, select
from .references import interrupted
from .riders import stated_as

_DISTRIBUTED = ", (distributed|distributing the damage) as {player} wish"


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
    typed = "character" in target.noun.labels and len(target.noun.labels & set(s.TYPES)) == 1
    chosen = select(scene, target, CHARACTER if typed else replace(CHARACTER, able=is_character), purpose)
    types = chosen.labels & set(s.TYPES) or {"support" if "vehicle" in chosen.labels else "character"}
    if "character" not in types or chosen.labels.isdisjoint(["character", "named"]):
        raise MisfitError(f"the model can {purpose} characters only")
    if not target.definite and not typed:
        chosen = replace(chosen, labels=chosen.labels | {"character"})
        scene.mention(chosen, *chosen.labels)
    return chosen


def _shared_among(scene: CardScene, target: Target) -> Group:
    if target.quantity.low == 0 and target.quantity.high is None and not target.definite:
        return candidates(scene, target, CHARACTER).where(is_character)
    return _characters(scene, target, "share it among").group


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
    blocked = (variable(BOOL), variable(BOOL)) if "blocked" in scene.text else None
    if blocked is not None:
        scene.mention(blocked[0], "shielded off")
        scene.mention(blocked[1], "blocked")

    def verb(them: Group) -> Group:
        return characters.deal(scene.actor, them, amount, lift(unblockable), blocked=blocked)

    return apply(scene, chosen, "dealt", verb, alive)


@rule("act", "deal {cards} [{quantity}] [<unblockable>] damage")
def deal_them(scene: CardScene, target: Target, quantity: Quantity | None, unblockable: str | None) -> Term:
    return deal(scene, quantity, unblockable, None, target)


@rule("act", "deal {quantity} damage to {some-cards} and {quantity} damage to {some-cards}")
def deal_twice(scene: CardScene, first: Quantity, one: Target, second: Quantity, other: Target) -> Term:
    if scene.riders:
        raise MisfitError("its last words could change either amount")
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
    who: Term,
) -> Term:
    among, amount = _shared_among(scene, target), _amount(scene, quantity, "damage", equal)
    # Only a player who shares it among their own characters must fill each before any gets more (D40).
    capped = same_player(target.noun.owner, who)
    return perform(
        scene,
        TRUE,
        lambda: characters.deal_distributed(
            scene.actor, who, among, amount, lift(bool(unblockable)), capped=capped
        ),
    )


@rule("act", f"deal damage to {{cards}} equal to {{amount}} {_DISTRIBUTED}")
def deal_amount_distributed(scene: CardScene, target: Target, amount: Deferred, who: Term) -> Term:
    return deal_distributed(scene, None, None, amount, target, who)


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
    replacing = scene.trigger is not None and "would defeat" in scene.trigger.events
    if (
        replacing
        and "this" in chosen.labels
        and not re.search(r"\b(an)?other\b", scene.text[: scene.span[0]])
    ):
        raise MisfitError("this would set off the same ability again")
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
    _not_shared(scene, target)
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
    return give_shields(scene, target, quantity)


@rule("act", f"give {{quantity}} shield(s) to {{cards}} {_DISTRIBUTED}")
def distribute_shields(scene: CardScene, quantity: Quantity, target: Target, who: Term) -> Term:
    among, amount = collect(_shared_among(scene, target)), _amount(scene, quantity, "shields")

    def do() -> Term:
        characters.distribute(who, among, amount, "shield")
        fails = scene.readings["shield-at-cap"] == "fails"
        done = characters.give_shields(scene.actor, among, s.ASSIGNED, fails)
        update(among, lambda _: {s.ASSIGNED: 0})
        return let(among.any() & among.all(done.holds))

    return perform(scene, among.any(), do)


def _take_off(scene: CardScene, quantity: Quantity | None, token: str, chosen: Chosen, healing: bool) -> Term:
    """Removes tokens from each card, and remembers how many came off in all."""
    column, group, taken = TOKENS[token], chosen.group, variable(INT, "amount")
    apiece = re.search(r"\b(each|all)\b", scene.words)
    shared = quantity is not None and quantity is not EVERY and not quantity.exact and group.only is None
    if "many" in chosen.labels and quantity is not EVERY and shared == bool(apiece):
        raise MisfitError("it is not clear how the amount is shared")
    count: characters.Amount = column
    if quantity is not EVERY:
        count = measure(scene, quantity or UNSTATED, token, group.sum(column))
    scene.mention(taken, "amount", token, "were healed" if healing else "were removed", *how_stated(quantity))

    def amount(card: Term) -> Term:
        return count if isinstance(count, Term) else count(card)

    def verb(them: Group) -> Group:
        before = let(them.sum(column))
        if shared:
            assert isinstance(count, Term)
            characters.distribute(scene.actor, them, count, token, lambda c: s.ASSIGNED(c) < column(c))
        done = characters.remove_tokens(scene.actor, them, column, s.ASSIGNED if shared else count, healing)
        if shared:
            update(them, lambda _: {s.ASSIGNED: 0})
        become(taken, before - them.sum(column))
        return done

    def able(card: Term) -> Term:
        return (group.sum(column) if shared else column(card)) >= amount(card)

    full = apply(scene, chosen, "healed" if healing else "stripped", verb, able)
    return full & (taken >= count) if shared and isinstance(count, Term) else full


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
    _not_shared(scene, target)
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
            characters.place_tokens(scene.actor, Group.of(taker), column, moved, moved=True)
        return legal & moved.eq(asked)

    return perform(scene, legal & moved.eq(asked), do)


@rule("act", "block [{quantity}] [of that] damage")
def block(scene: CardScene, quantity: Quantity | None) -> Term:
    card = interrupted(scene, "before take")
    amount = measure(scene, quantity or UNSTATED, "damage", EVENT.amount if quantity is EVERY else None)
    increase(s.BLOCK, card, amount)
    note("{} damage to {} is blocked", amount, card, rule="D34")
    return scene.valued()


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
        scene.replaced = let(True, "replaced")
    else:
        assign(s.FORBIDDEN[subject.type.of], subject, True)
    return full
