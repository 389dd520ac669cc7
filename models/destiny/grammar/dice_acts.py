"""What is done to dice: removing, rolling, turning and resolving."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from verifier.game import (
    TEXT,
    TRUE,
    MisfitError,
    Phrase,
    Predicate,
    Term,
    assign,
    become,
    branch,
    increase,
    let,
    lift,
    minimum,
    note,
    variable,
)

from ..rules import dice, resolving
from ..rules.events import OWN_DIE
from ..rules.resolving import RESOLVABLE, Manner
from ..state import schema as s
from .base import GRAMMAR, CardScene, Clause, Deferred, rule
from .doing import apply
from .meanings import EVERY, ONE, SideKind, Target
from .picking import CHARACTER, Usual, select
from .references import after_own_defeat, interrupted, recalled, still_there, this_die

Change = Callable[[Manner], Manner]


@rule("act", "remove {dice}")
def remove(scene: CardScene, target: Target) -> Term:
    chosen = select(scene, target, purpose="remove", counted=True)
    return apply(scene, chosen, "removed", lambda them: dice.remove(scene.actor, them), s.IN_POOL)


@rule("act", "reroll {dice} [again]")
def reroll(scene: CardScene, target: Target) -> Term:
    chosen = select(scene, target, purpose="reroll", counted=True)
    return apply(scene, chosen, "rerolled", lambda them: dice.reroll(scene.actor, them), s.IN_POOL)


@rule("act", "roll {dice} [back] into {whose} pool")
def roll_in(scene: CardScene, target: Target, player: Term) -> Term:
    def theirs(die: Term) -> Term:
        return s.DIE_OWNER(die).eq(player)

    holder = target.noun.holder
    if scene.card_type == "downgrade" and holder and holder.definite and player is scene.you:
        raise MisfitError("the model keeps a die in its own player's pool")
    if holder is not None:
        still_there(scene, holder)
    if target.definite and after_own_defeat(scene):
        raise MisfitError("the model keeps a defeated character's dice out of play")
    chosen = select(scene, target, Usual(pooled=False, able=theirs), "roll", counted=True)
    if target.noun.pile is not None or "titled" in target.noun.labels:
        scene.mention(True, "set-aside dice")
    return apply(
        scene,
        chosen,
        "rolled",
        lambda them: dice.roll_in(scene.actor, them.where(theirs)),
        lambda d: ~s.IN_POOL(d),
    )


@rule("act", "roll {dice}")
def roll(scene: CardScene, target: Target) -> Term:
    return roll_in(scene, target, scene.actor)


@rule(
    "act",
    "set (aside {known-dice}|{known-dice} aside) after [it is|they is|they have been] resolved or removed",
)
def set_aside_later(scene: CardScene, *named: Target | None) -> Term:
    """A die that leaves a pool goes back to its card, and so is out of play wherever its card is."""
    if not any(m.labels & {"set-aside dice", "was discarded", "was set aside"} for m in scene.mentions):
        raise MisfitError("the model sets aside only a die whose card is out of play")
    return TRUE


@rule("act", "turn {dice} to {facing}")
def turn(scene: CardScene, target: Target, facing: SideKind) -> Term:
    chosen = select(scene, target, purpose="turn", counted=True)
    return apply(
        scene,
        chosen,
        "turned",
        lambda them: dice.turn(scene.actor, them, facing.test, facing.chooser),
        s.IN_POOL,
    )


@rule("act", "{act} instead of removing (it|this die) [from your pool]")
def instead_of_removing(scene: CardScene, act: Clause) -> Term:
    if "this" not in act.text:
        raise MisfitError("it is not clear what stays in the pool")
    full = let(act(), "full")
    return keep(scene, full)


@rule("act", "do not remove this die [from your pool] [after resolving this ability]")
def keep(scene: CardScene, kept: Term = TRUE) -> Term:
    if scene.kind != "special":
        raise MisfitError("only a special ability has a die to keep in the pool")
    this_die(scene)
    assign(s.KEPT, OWN_DIE, kept | s.KEPT(OWN_DIE))
    return kept


@rule("act", "resolve {dice} [{manners}]")
def resolve(scene: CardScene, target: Target, manners: tuple[Phrase[Change], ...] | None) -> Term:
    if target.definite and scene.knows("kept in the pool"):
        raise MisfitError("the model resolves a die only once in an action")
    if not target.definite and scene.knows("die", "one") and any("that die" in m.text for m in manners or ()):
        raise MisfitError('"that die" could be the one that is resolved, or an earlier one')
    chosen = select(scene, target, Usual(able=resolving.unresolved), "resolve")
    manner = Manner(shows=s.SYMBOLS if target.definite else chosen.symbols)
    for phrase in manners or ():
        manner = phrase()(manner)
    if manner.keep:
        scene.mention(True, "kept in the pool")
    if manner.against is not None and not set(manner.becomes or manner.shows) <= {"melee", "ranged"}:
        raise MisfitError("the model resolves only melee and ranged damage against a named character")
    return apply(
        scene, chosen, "resolved", lambda them: resolving.resolve(scene.actor, them, manner), s.IN_POOL
    )


@rule("manners", "[,] {manner}")
def a_manner(scene: CardScene, manner: Phrase[Change]) -> tuple[Phrase[Change], ...]:
    return (manner,)


@rule("manners", "{manners} [,] {manner}")
def more_manners(
    scene: CardScene, earlier: tuple[Phrase[Change], ...], manner: Phrase[Change]
) -> tuple[Phrase[Change], ...]:
    return (*earlier, manner)


@rule("manner", "<increasing|decreasing> (its value|[each of] their values) by {change}")
def changing_value(scene: CardScene, direction: str, change: Deferred) -> Change:
    amount = let(change() * (1 if direction == "increasing" else -1), "amount")
    return lambda manner: replace(manner, value=lambda value: manner.value(value) + amount)


@rule("manner", "treating its value as equal to {amount}", "with a value of {amount}")
def with_value(scene: CardScene, amount: Deferred) -> Change:
    value = let(amount(), "amount")
    return lambda manner: replace(manner, value=lambda _: value)


@rule("manner", "doubling its value [, to a maximum [value] of {number}]")
def doubling(scene: CardScene, limit: int | None) -> Change:
    return lambda manner: replace(manner, value=lambda v: v * 2 if limit is None else minimum(v * 2, limit))


@rule("manner", "decreasing its [resource] cost by {number}")
def cheaper(scene: CardScene, less: int) -> Change:
    return lambda manner: replace(manner, cost=lambda cost: cost - less)


@rule("manner", "as [if (it|they) is [showing]] {symbol}")
def as_symbol(scene: CardScene, symbols: tuple[str, ...]) -> Change:
    if len(symbols) != 1 or symbols[0] in ("blank", "special"):
        raise MisfitError("it must name one symbol that has a value")
    return lambda manner: replace(manner, symbol=lift(symbols[0]), becomes=symbols)


def _shows_other_than(symbol: str) -> Predicate:
    return lambda die: s.SHOWN.symbol(die).ne(symbol)


@rule("manner", "as if it is showing a different symbol")
def as_another_symbol(scene: CardScene) -> Change:
    die = recalled(scene, "die", "one").group
    symbol = variable(TEXT)
    with branch(scene.actor, "the symbol to resolve it as") as choice:
        for name in RESOLVABLE:
            with choice.option(name, die.any(_shows_other_than(name))):
                become(symbol, name)
    return lambda manner: replace(manner, symbol=symbol, becomes=RESOLVABLE)


@rule("manner", "against {some-cards}")
def against(scene: CardScene, target: Target) -> Change:
    if target.quantity is not EVERY and target.quantity is not ONE:
        raise MisfitError("it is not clear how the damage is shared")
    characters = select(scene, target, CHARACTER, "deal damage to").group
    return lambda manner: replace(manner, against=characters)


_PLAIN_MANNERS: dict[str, Change] = {
    "for free": lambda manner: replace(manner, cost=lambda _: lift(0)),
    "(as unblockable|treating (this|that|its) damage as unblockable)": lambda m: replace(m, unblockable=TRUE),
    "without removing (it|them) [from (your|their) pool]": lambda manner: replace(manner, keep=True),
    "as if (it|they) (is not (modified|[showing] a modifier)|did not have a modifier)": lambda manner: (
        replace(manner, unmodified=True)
    ),
    # Whoever resolves a die does so as their own (D55).
    "as if (it|they) is (your (die|dice|own)|yours|in your pool)": lambda manner: manner,
}
for _words, _change in _PLAIN_MANNERS.items():
    GRAMMAR.constant("manner", _words, _change)


@rule("manner", "{order}")
def in_order(scene: CardScene, _order: None) -> Change:
    return lambda manner: manner


@rule("act", "<increase|decrease|reduce> (its|that die 's|this die 's) value by {change}")
def change_value(scene: CardScene, direction: str, change: Deferred) -> Term:
    die = interrupted(scene, "before resolve")
    increase(s.BONUS, die, change() * (1 if direction == "increase" else -1))
    note("the value of {} is changed by {}", die, s.BONUS(die), rule="D60")
    return scene.valued()
