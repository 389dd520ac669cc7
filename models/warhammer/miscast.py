"""What irresistible force costs its caster."""

from __future__ import annotations

from verifier import game as g

from . import state as s
from .book import Setting, possible
from .damage import panic, ravage
from .dice import may_use, spend

CASCADE, CALAMITY, DETONATION = "Dimensional Cascade", "Calamitous Detonation", "Detonation"
FEEDBACK, DRAIN = "Magical Feedback", "Power Drain"
_TABLE = {(CASCADE,): 6, (CALAMITY,): 9, (DETONATION,): 6, (FEEDBACK,): 9, (DRAIN,): 6}
"""W40: each row with the rolls of two dice that give it."""


def backlash(setting: Setting, caster: g.Term, name: g.Term) -> None:
    bound = setting.book.test(name, lambda spell: spell.bound)
    if possible(bound):
        with g.when(bound):
            _burn_out(setting, caster, name)
    if possible(~bound):
        with g.when(~bound):
            _miscast(setting, caster, name)


def _burn_out(setting: Setting, user: g.Term, name: g.Term) -> None:
    with g.when(setting.book.test(name, lambda spell: spell.flag("innate"))):
        g.assign(s.CAN_USE_BOUND, user, False)
        g.note("{} casts no more bound spells in this phase", user, rule="W70")
    with g.otherwise():
        g.update(s.copy_held(user, name), lambda _: {s.HELD.exists: False})
        g.note("{} is destroyed", name, rule="W70")


def _miscast(setting: Setting, wizard: g.Term, name: g.Term) -> None:
    side = s.SIDE(wizard)
    g.assign(s.MISCAST, None, True)
    g.note("{} miscasts", wizard, rule="W38")
    (row,) = g.chance("the miscast table", _TABLE)
    if setting.book.offers("reroll_miscast"):
        with g.when(may_use(setting, wizard, side, "reroll_miscast", "re-roll the miscast")):
            g.become(row, g.chance("the miscast table, again", _TABLE)[0])
    g.note("he suffers {}", row, rule="W40")
    with g.when(row.eq(DRAIN)):
        _drain(wizard, name)
    with g.otherwise():
        _blast(wizard, row)


def _blast(wizard: g.Term, row: g.Term) -> None:
    side, removed = s.SIDE(wizard), g.let(False)
    with g.when(row.eq(CASCADE)):
        g.become(removed, g.chance("he is removed", {(False,): 1, (True,): 1})[0])
    with g.when(removed):
        g.assign(s.ALIVE, wizard, False)
    with g.otherwise():
        spend(side, g.roll("power dice lost", 1, 6))

    def is_hit(other: g.Term) -> g.Term:
        beside = s.UNIT(wizard).present & s.UNIT(other).eq(s.UNIT(wizard))
        by_blast = g.ite(other.eq(wizard), row.ne(DETONATION), beside)
        return s.in_battle(other) & g.ite(row.eq(FEEDBACK), s.SIDE(other).eq(side), by_blast)

    with g.when(s.WIZARDS.any(is_hit)):
        slain = g.subset(s.WIZARDS.where(is_hit), s.enemy_of(side), "left open: wizards slain", 0, None)
        g.update(slain, lambda _: {s.ALIVE: False})
    unit = g.Group.of(g.let(s.UNIT(wizard))).where(lambda _: row.ne(FEEDBACK))
    ravage(unit, s.enemy_of(side))
    panic(unit)


def _drain(wizard: g.Term, name: g.Term) -> None:
    """He forgets a spell for each level lost: the miscast one, then others at random (W11)."""
    levels = g.let(g.minimum(g.roll("levels lost", 1, 3), s.LEVEL(wizard)))
    g.increase(s.LEVEL, wizard, -levels)
    g.assign(s.CAN_CAST, wizard, False)
    with g.when(levels >= 1):
        g.update(s.copy_held(wizard, name), lambda _: {s.HELD.exists: False})
    with g.when(levels >= 2):
        known = s.spells_of(wizard)
        g.update(g.subset(known, None, "forgotten", levels - 1, levels - 1), lambda _: {s.HELD.exists: False})
