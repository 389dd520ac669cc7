"""Rolling, turning and removing dice. Each verb gives the dice that it was done to."""

from __future__ import annotations

from collections.abc import Callable

from verifier.game import (
    Field,
    Group,
    Operand,
    Term,
    all_of,
    assign,
    choose,
    collect,
    each,
    let,
    note,
    roll,
    step,
    update,
    when,
)

from ..state import schema as s
from ..state.zones import bearer, dice_of, has_trait, in_play, is_character, other
from .cards import set_exhausted
from .events import announce, announce_each, now, permitted, unforbidden
from .telling import tell

SideTest = Callable[[Term, s.Face], Term]
"""Of a die and one of its sides."""


def _pooled(dice: Group) -> Group:
    tell("{} is in no pool", dice.where(lambda die: ~s.IN_POOL(die)), rule="D50", reason=True)
    return dice.where(s.IN_POOL)


def _still_pooled(happening: str, actor: Term, dice: Group) -> Group:
    """A "before" ability may have taken one away (D97)."""
    announce_each(f"before {happening}", actor, dice)
    return collect(dice.where(s.IN_POOL))


def remove(actor: Term, dice: Group) -> Group:
    dice = collect(dice)
    with step("verb", "remove dice", "D52"):
        pooled = _pooled(dice)
        announce_each("cannot remove", actor, pooled)
        for question in ("limit removal", "removal limited"):
            announce(question, actor)
        removed = _still_pooled("remove", actor, unforbidden(pooled))
        tell("removed: {}", removed, rule="D52")
        gone: dict[Field, Operand] = {s.IN_POOL: False, s.JUST_REMOVED: True, s.REMOVER: actor}
        update(removed, lambda die: {**gone, s.REMOVED: s.REMOVED(die) + 1})
        announce_each("after remove", actor, removed)
    return removed


def reroll(actor: Term, dice: Group, kind: str = "") -> Group:
    dice = collect(dice)
    with step("verb", "reroll dice", "D53"):
        rolled = _still_pooled(
            "reroll", actor, permitted("roll", actor, permitted("reroll", actor, _pooled(dice)))
        )
        _roll(actor, rolled)
        announce_each("after reroll", actor, rolled, kind=kind)
    return rolled


def roll_in(actor: Term, dice: Group) -> Group:
    dice = collect(dice)
    with step("verb", "roll dice into a pool", "D59"):
        idle = dice.where(lambda die: ~s.IN_POOL(die) & ~s.DEFEATED(s.DIE_CARD(die)))
        rolled = collect(permitted("roll", actor, idle).where(idle.holds))
        _roll(actor, rolled)
        announce_each("after roll in", actor, rolled)
    return rolled


def number_the_sides() -> None:
    """Side 0 is the one that a state gives as up."""
    bonuses = [s.MODIFIED[name].bonus for name in ("value", "resource cost")]
    as_given = s.DIE.all.where(
        lambda die: s.FACE(die).eq(0) & all_of(*(bonus(die).eq(0) for bonus in bonuses))
    )
    update(as_given, lambda die: dict(zip(s.SIDES[0], s.shown(die), strict=True)))


def _face_up(die: Term, face: Term) -> dict[Field, Operand]:
    unchanged: dict[Field, Operand] = {s.MODIFIED[name].bonus: 0 for name in ("value", "resource cost")}
    return {s.FACE: face, s.NEXT_FACE: 0, **unchanged, **dict(zip(s.SHOWN, s.side(die, face), strict=True))}


def raise_values(dice: Group, amount: Term) -> None:
    """Until each is next rolled or turned (D103)."""
    value, bonus = s.SHOWN.value, s.MODIFIED["value"].bonus
    with step("verb", "raise values", "D103"):
        valued = dice.where(lambda die: ~s.shown(die).symbol.among("blank", "special") & (amount > 0))
        update(valued, lambda die: {value: value(die) + amount, bonus: bonus(die) + amount})


def lay_out(actor: Term, die: Term) -> Term:
    """Puts a die that is in no pool into one, on any side, with no roll. Gives whether there was one."""
    there = let(die.present & ~s.IN_POOL(die))
    with when(there):
        face = choose(actor, "the side", 0, 5, label=lambda face: s.side(die, face).symbol)
        with step("verb", "lay out a die"):
            idle = Group.of(die).where(lambda _: ~s.DEFEATED(s.DIE_CARD(die)))
            update(idle, lambda _: {**_face_up(die, face), s.IN_POOL: True})
    return there


def show_another_side(actor: Term, die: Term) -> None:
    """For resolving it. It is not turned, so nothing is triggered or forbidden."""
    face = choose(actor, "the side", 0, 5, lambda n: n.ne(s.FACE(die)), lambda n: s.side(die, n).symbol)
    with step("verb", "show another side"):
        update(Group.of(die).where(s.IN_POOL), lambda _: _face_up(die, face))


def _roll(actor: Term, dice: Group) -> None:
    with each(dice) as die:
        assign(s.NEXT_FACE, die, roll("", 0, 5))

    def landed(die: Term) -> dict[Field, Operand]:
        counted = {s.ROLLED: s.ROLLED(die) + 1, s.LAST_ROLLED: now()}
        return {**_face_up(die, s.NEXT_FACE(die)), s.IN_POOL: ~s.DEFEATED(s.DIE_CARD(die)), **counted}

    update(dice, landed)
    tell("rolled: {}", dice, rule="D53")
    announce_each("after roll", actor, dice)


def turn(actor: Term, dice: Group, wanted: SideTest, chooser: Term | None = None) -> Group:
    free = _still_pooled("turn", actor, permitted("turn", actor, _pooled(dice)))
    with each(free) as die:
        face = choose(
            actor if chooser is None else chooser,
            "the side to turn to",
            0,
            5,
            allowed=lambda face: face.ne(s.FACE(die)) & wanted(die, s.Face(*s.side(die, face), face)),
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
    support = s.TYPE(card).eq("support") & (dice_of(card).any() | has_trait(card, "activatable"))
    return in_play(card) & ~s.EXHAUSTED(card) & (is_character(card) | support)


def _is_on_a_downgrade(die: Term) -> Term:
    """Its controller rolls it, into their own pool (D108)."""
    return s.TYPE(s.DIE_CARD(die)).eq("downgrade")


def activate(actor: Term, cards: Group) -> tuple[Group, Group]:
    """Gives the cards that were activated, and the dice that they rolled."""
    unable = cards.where(lambda card: ~can_activate(card))
    tell("{} is neither a ready character nor a ready support with a die", unable, rule="D59", reason=True)
    chosen = permitted("activate", actor, cards.where(can_activate))
    announce_each("before activate", actor, chosen)
    active = set_exhausted(actor, chosen, True, "activation")
    update(active, lambda card: {s.ACTIVATED: s.ACTIVATED(card) + 1})
    theirs = s.DIE.all.where(lambda die: active.contains(bearer(die)))
    update(theirs, lambda die: {s.ROLLED_EARLIER: s.IN_POOL(die)})
    rolled = roll_in(actor, theirs)
    on_them = s.DIE.all.where(lambda die: _is_on_a_downgrade(die) & active.contains(s.HOST(s.DIE_CARD(die))))
    with when(on_them.any()):
        roll_in(other(s.OWNER(active.least() if active.only is None else active.only)), on_them)
    announce_each("after activate", actor, active)
    return active, rolled
