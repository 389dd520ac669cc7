"""The beginning and the end of a phase."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product

from verifier import game as g

from ..cards.book import Setting
from ..cards.spells import Spell
from ..state import schema as s
from .damage import panic, ravage
from .dice import FACES
from .resolution import end, end_unsustained

_WINDS = dict(sorted(Counter((a + b, max(a, b)) for a, b in product(FACES, repeat=2)).items(), reverse=True))
_PER_PHASE: dict[g.Field, g.Operand] = {
    s.CAN_CAST: True,
    s.CAN_DISPEL: True,
    s.CAN_USE_BOUND: True,
    s.LOST: 0,
    s.TESTED: False,
}


def roll_winds(setting: Setting, faces: tuple[int, ...] = ()) -> None:
    """W2 to W5, where they are still to be rolled."""
    with g.step("verb", "roll the winds", "W2"), g.when(s.IN_MAGIC_PHASE & ~s.WINDS_ROLLED()):
        known = [g.lift(sum(faces)), g.lift(max(faces))] if faces else []
        pools: Sequence[g.Term] = known or g.chance("the winds (sum, higher die)", _WINDS)
        g.assign(s.WINDS_ROLLED, None, True)
        for side, rolled in zip((s.TURN(), s.enemy_of(s.TURN())), pools, strict=True):
            g.assign(s.DICE, side, g.minimum(_channel(setting, side) + rolled, s.POOL_LIMIT))
            g.note("dice in the pool of {}: {}", side, s.DICE(side), rule="W2")


def _channel(setting: Setting, side: g.Term) -> g.Term:
    gained = g.let(0)
    able = s.of_side(s.WIZARDS, side).where(lambda one: s.in_battle(one) & ~s.FLEEING(one))
    with g.each(able) as wizard:
        result = g.roll("the channelling die", 1, 6) + setting.book.bonus(wizard, "channel_bonus")
        with g.when(result >= 6):
            g.become(gained, gained + 1)
            g.note("{} channels a die", wizard, rule="W4")
    return g.maximum(gained, 0)


def next_phase(setting: Setting) -> None:
    magic = g.let(s.IN_MAGIC_PHASE)
    with g.step("clause", "The Magic phase ends", "W62") as ended, g.when(magic):
        _linger(setting, lambda spell: spell.roams, lambda spell: spell.lashes_out)
        g.assign(s.PHASE, None, "shooting")
        g.note("the Shooting phase follows", rule="W62")
    with g.step("clause", "What lasted for the phase is over", "W9"):
        g.update(s.SIDES.all, lambda _: {s.DICE: 0})
        g.assign(s.WINDS_ROLLED, None, False)
        g.update(s.PIECES.all, lambda _: _PER_PHASE)
        g.update(s.HELD.all, lambda _: {s.ATTEMPTS: 0})
        g.update(s.ACTIVE, lambda _: {s.THIS_PHASE: False})
        if setting.book.any(_for_one_phase):
            end(_active(setting, _for_one_phase), "its phase is over", "W45")
    with g.step("clause", "The next Magic phase begins", "W57", links=[("otherwise", ended)]), g.when(~magic):
        _begin_turn(setting)


def _begin_turn(setting: Setting) -> None:
    g.assign(s.TURN, None, s.enemy_of(s.TURN()))
    g.assign(s.PHASE, None, "magic")
    g.note("the Magic phase of {} begins", s.TURN(), rule="W1")
    timed = _active(setting, lambda spell: spell.rounds).where(lambda one: s.SIDE(s.CASTER(one)).eq(s.TURN()))
    g.update(timed, lambda one: {s.ROUNDS_PASSED: s.ROUNDS_PASSED(one) + 1})

    def is_over(one: g.Term) -> g.Term:
        return s.ROUNDS_PASSED(one) >= setting.book.value(s.SPELL(one), lambda spell: spell.rounds)

    end(timed.where(is_over), "its time is up", "W57")
    _linger(setting, lambda spell: spell.waits, lambda _: False)


def _linger(setting: Setting, loose: Callable[[Spell], bool], held: Callable[[Spell], bool]) -> None:
    """Spells in play act again: a `loose` one on any unit, after which it may be gone; a `held` one on enemies."""
    if not (setting.book.any(loose) or setting.book.any(held)):
        return
    anywhere, nearby = _active(setting, loose), _active(setting, held)
    units = s.UNITS.where(
        lambda unit: anywhere.any() | nearby.any(lambda one: s.SIDE(s.CASTER(one)).ne(s.SIDE(unit)))
    )
    ravage(units, s.TURN())
    panic(units)
    with g.when(anywhere.any()):
        end(
            g.subset(anywhere, s.TURN(), "the spells that are spent, which the model cannot tell", 0, None),
            "it is spent",
            "W26",
        )
    end_unsustained()


def _active(setting: Setting, holds: Callable[[Spell], object]) -> g.Group:
    return s.ACTIVE.where(lambda one: setting.book.test(s.SPELL(one), holds))


def _for_one_phase(spell: Spell) -> bool:
    return spell.lasts == "until_end_of_phase"
