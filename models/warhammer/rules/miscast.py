"""What irresistible force costs its caster."""

from __future__ import annotations

from verifier import game as g

from ..cards.book import Setting, possible
from ..state import schema as s
from .damage import panic, ravage
from .dice import may_use, spend

CASCADE, CALAMITY, DETONATION = "Dimensional Cascade", "Calamitous Detonation", "Detonation"
FEEDBACK, DRAIN = "Magical Feedback", "Power Drain"
_TABLE = {(CASCADE,): 6, (CALAMITY,): 9, (DETONATION,): 6, (FEEDBACK,): 9, (DRAIN,): 6}
"""W40: each row with the rolls of two dice that give it."""


def backlash(setting: Setting, casting: g.Term, name: g.Term) -> None:
    caster, cast = g.let(s.CASTER(casting)), g.let(s.SPELL(casting))
    bound = setting.book.test(name, lambda spell: spell.bound)
    if possible(bound):
        with g.when(bound):
            _burn_out(caster, cast, setting.book.test(name, lambda spell: spell.flag("innate")))
    if possible(~bound):
        with g.when(~bound):
            _miscast(setting, caster, cast)


def _burn_out(user: g.Term, name: g.Term, innate: g.Term) -> None:
    with g.when(innate):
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
        g.update(g.Group.of(wizard).where(s.IS_WIZARD), lambda _: {s.ALIVE: False})
    with g.otherwise():
        spend(side, g.roll("power dice lost", 1, 6))

    def is_hit(other: g.Term) -> g.Term:
        unit = s.UNIT(wizard)
        beside = unit.present & g.ite(s.IS_WIZARD(other), s.UNIT(other), other).eq(unit)
        by_blast = g.ite(other.eq(wizard), row.ne(DETONATION), beside)
        return g.ite(row.eq(FEEDBACK), s.IS_WIZARD(other) & s.SIDE(other).eq(side), by_blast)

    ravage(s.PIECES.all.where(is_hit), s.enemy_of(side))
    panic(g.Group.of(g.let(s.UNIT(wizard))).where(is_hit))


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
