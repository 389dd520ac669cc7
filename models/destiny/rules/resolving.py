"""Resolving a die inside an effect (D55, D56)."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from verifier.game import (
    FALSE,
    TRUE,
    Group,
    Term,
    become,
    collect,
    each,
    let,
    maximum,
    note,
    otherwise,
    pick,
    subset,
    update,
    when,
)

from ..state import schema as s
from ..state.zones import alive, other, pile, pool
from . import cards, characters, dice, players
from .events import announce, announce_each, permitted

RESOLVABLE = s.SYMBOLS[1:]


@dataclass(frozen=True)
class DieResolution:
    """How a card changes the resolving of a die."""

    value: Callable[[Term], Term] = lambda value: value
    cost: Callable[[Term], Term] = lambda cost: cost
    shows: tuple[str, ...] = RESOLVABLE
    """What the die can be showing. Leaving out the rest keeps the program small."""
    symbol: Term | None = None
    """What it is resolved as, in place of its own symbol."""
    becomes: tuple[str, ...] = ()
    """The symbols that the die may be resolved as."""
    unblockable: Term = FALSE
    unmodified: bool = False
    keep: bool = False
    against: Group | None = None


def unresolved(die: Term) -> Term:
    return s.RESOLVED(die).eq(0).because("a die is resolved only once in an action", "D55")


def resolve(actor: Term, chosen: Group, manner: DieResolution) -> Group:
    """In the actor's order. Modifiers can join in only where several dice are resolved."""
    ready = permitted("resolve", actor, chosen.where(lambda die: s.IN_POOL(die) & unresolved(die)))
    if ready.only is not None or manner.unmodified:
        with each(ready, actor) as die:
            _resolve_one(actor, die, None, manner)
    else:
        # A focus among them can turn another to or from a modifier.
        turnable = "focus" in (manner.shows if manner.symbol is None else manner.becomes)
        leaders = ready if turnable else ready.where(lambda die: ~s.shown(die).modifier)
        with each(leaders, actor) as die, when(unresolved(die) & ~s.shown(die).modifier):
            symbol = s.shown(die).symbol
            fitting = ready.where(lambda d: s.IN_POOL(d) & unresolved(d) & s.shown(d).modifier)
            fitting = fitting.where(lambda d: s.shown(d).symbol.eq(symbol))
            _resolve_one(actor, die, subset(fitting, actor, "modifiers to add", 0, None), manner)
    return collect(ready.where(lambda die: s.RESOLVED(die) > 0))


def _resolve_one(actor: Term, die: Term, modifiers: Group | None, manner: DieResolution) -> None:
    def total(part: Callable[[Term], Term]) -> Term:
        return part(die) if modifiers is None else part(die) + modifiers.sum(part)

    face, together = s.shown(die), Group.of(die) if modifiers is None else modifiers.union(Group.of(die))
    shows = manner.shows if manner.symbol is not None else [x for x in manner.shows if x != "blank"]
    alone = TRUE if manner.unmodified else ~face.modifier
    paid = let(False)
    with when(s.IN_POOL(die) & face.symbol.among(*shows) & alone):
        become(paid, players.spend(actor, total(lambda d: maximum(manner.cost(s.shown(d).cost), 0))))
    with otherwise():
        note("{} cannot be resolved: a blank never can, nor a modifier alone", die, rule="D55", kind="reason")
    with when(paid):
        note("{} is resolved", die, rule="D55")
        update(together, lambda d: {s.RESOLVED: 1})
        announce_each("before resolve", actor, together)
        with when(s.IN_POOL(die)):
            value = let(maximum(total(lambda d: manner.value(s.shown(d).value) + s.BONUS(d)), 0))
            symbol = let(face.symbol if manner.symbol is None else manner.symbol)
            _apply(actor, die, symbol, value, manner)
        finish(actor, together, manner.keep)


def finish(actor: Term, resolved: Group, keep: bool = False) -> None:
    """Returns resolved dice to their cards, unless some text keeps them in the pool."""
    update(resolved, lambda d: {s.IN_POOL: s.IN_POOL(d) & (s.KEPT(d) | keep), s.KEPT: False, s.BONUS: 0})
    announce_each("after resolve", actor, resolved)


def _apply(actor: Term, die: Term, symbol: Term, value: Term, manner: DieResolution) -> None:
    rival = other(actor)
    unblockable = manner.unblockable | announce("unblockable", actor, die=die)

    def a_character(prompt: str) -> Group:
        return Group.of(pick(s.CARD.all.where(alive), actor, prompt))

    def damage() -> None:
        targets = manner.against or a_character("a character to deal damage to")
        characters.deal(actor, targets, value, unblockable, die)

    def discard() -> None:
        cards.discard(actor, subset(pile(rival, "hand"), None, "cards at random", value, value), ("hand",))

    def focus() -> None:
        others = subset(pool(actor).without(Group.of(die)), actor, "dice to turn", 0, value)
        dice.turn(actor, others, lambda _die, _side: TRUE)

    effects: dict[tuple[str, ...], Callable[[], object]] = {
        ("melee", "ranged"): damage,
        ("indirect",): lambda: characters.deal_indirect(actor, rival, value, unblockable, die),
        ("shield",): lambda: characters.give_shields(
            actor, a_character("a character to give shields to"), value, cap_fails=False
        ),
        ("resource",): lambda: players.gain(actor, value),
        ("disrupt",): lambda: players.lose(rival, value),
        ("discard",): discard,
        ("focus",): focus,
        ("special",): lambda: announce("special", actor, die=die),
    }
    possible = manner.shows if manner.symbol is None else manner.becomes
    for symbols, effect in effects.items():
        if any(name in possible for name in symbols):
            with when(symbol.among(*symbols)):
                effect()
