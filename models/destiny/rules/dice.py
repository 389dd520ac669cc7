"""Rolling, turning and removing dice. Each verb gives the dice that it was done to."""

from __future__ import annotations

from collections.abc import Callable

from verifier.game import (
    Field,
    Group,
    Operand,
    Term,
    assign,
    choose,
    collect,
    each,
    note,
    roll,
    step,
    update,
    when,
)

from ..state import schema as s
from ..state.zones import bearer, dice_of, in_play, is_character
from .cards import set_exhausted
from .events import announce_each, permitted
from .telling import tell

SideTest = Callable[[Term, s.Side], Term]
"""Of a die and one of its sides."""


def _pooled(dice: Group) -> Group:
    tell("{} is in no pool", dice.where(lambda die: ~s.IN_POOL(die)), rule="D50", reason=True)
    return dice.where(s.IN_POOL)


def remove(actor: Term, dice: Group) -> Group:
    dice = collect(dice)
    with step("verb", "remove dice", "D52"):
        removed = permitted("remove", actor, _pooled(dice))
        tell("removed: {}", removed, rule="D52")
        update(removed, lambda die: {s.IN_POOL: False, s.REMOVED: s.REMOVED(die) + 1})
        announce_each("after remove", actor, removed)
    return removed


def reroll(actor: Term, dice: Group) -> Group:
    dice = collect(dice)
    with step("verb", "reroll dice", "D53"):
        rolled = permitted("reroll", actor, _pooled(dice))
        _roll(actor, rolled)
        announce_each("after reroll", actor, rolled)
    return rolled


def roll_in(actor: Term, dice: Group) -> Group:
    dice = collect(dice)
    with step("verb", "roll dice into a pool", "D59"):
        rolled = collect(dice.where(lambda die: ~s.IN_POOL(die) & ~s.DEFEATED(s.DIE_CARD(die))))
        _roll(actor, rolled)
        announce_each("after roll in", actor, rolled)
    return rolled


def number_the_sides() -> None:
    update(s.DIE.all, lambda die: dict(zip(s.SIDES[0], s.shown(die), strict=True)))


def _face_up(die: Term, face: Term) -> dict[Field, Operand]:
    return {s.FACE: face, s.NEXT_FACE: 0, **dict(zip(s.SHOWN, s.side(die, face), strict=True))}


def _roll(actor: Term, dice: Group) -> None:
    with each(dice) as die:
        assign(s.NEXT_FACE, die, roll("", 0, 5))
    update(dice, lambda d: {**_face_up(d, s.NEXT_FACE(d)), s.IN_POOL: True, s.ROLLED: s.ROLLED(d) + 1})
    tell("rolled: {}", dice, rule="D53")
    announce_each("after roll", actor, dice)


def turn(actor: Term, dice: Group, wanted: SideTest, chooser: Term | None = None) -> Group:
    free = permitted("turn", actor, _pooled(dice))
    with each(free) as die:
        face = choose(
            actor if chooser is None else chooser,
            "the side to turn to",
            0,
            5,
            allowed=lambda face: face.ne(s.FACE(die)) & wanted(die, s.side(die, face)),
            label=lambda face: s.side(die, face).symbol,
        )
        assign(s.NEXT_FACE, die, face + 1)
        with when(face < 0):
            note("{} has no other such side", die, rule="D54", kind="reason")
    turned = collect(free.where(lambda die: s.NEXT_FACE(die) > 0))
    with step("verb", "turn dice", "D54"):
        update(turned, lambda d: {**_face_up(d, s.NEXT_FACE(d) - 1), s.TURNED: s.TURNED(d) + 1})
    tell("turned, and now: {}", turned, rule="D54")
    announce_each("after turn", actor, turned)
    return turned


def can_activate(card: Term) -> Term:
    support = s.TYPE(card).eq("support") & (dice_of(card).any() | s.ACTIVATABLE(card))
    return in_play(card) & ~s.EXHAUSTED(card) & (is_character(card) | support)


def activate(actor: Term, cards: Group) -> tuple[Group, Group]:
    """Gives the cards that were activated, and the dice that they rolled."""
    unable = cards.where(lambda card: ~can_activate(card))
    tell("{} is neither a ready character nor a ready support with a die", unable, rule="D59", reason=True)
    chosen = permitted("activate", actor, cards.where(can_activate))
    announce_each("before activate", actor, chosen)
    active = set_exhausted(actor, chosen, True)
    update(active, lambda card: {s.ACTIVATED: s.ACTIVATED(card) + 1})
    rolled = roll_in(actor, s.DIE.all.where(lambda die: active.contains(bearer(die))))
    announce_each("after activate", actor, active)
    return active, rolled
