"""Casting a spell, as far as the roll that makes it pending."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from verifier import game as g

from ..cards.book import Book, Setting, possible
from ..state import schema as s
from .dice import Dice, spend, throw, with_extra_die

MOST_DICE = 6
LEAST_NATURAL = 3

Condition: TypeAlias = tuple[g.Term, str, str]
"""What must hold, what to say where it does not, and the rule."""


@dataclass(frozen=True)
class Attempt:
    caster: g.Term
    name: g.Term
    version: g.Term
    """0 is the basic one."""
    target: g.Term
    """Missing where none is named."""
    dice: Dice


def require_all(conditions: list[Condition]) -> None:
    for condition, reason, rule in conditions:
        if possible(~condition):
            g.require(condition, reason, rule)


def between_spells() -> list[Condition]:
    return [
        (s.IN_MAGIC_PHASE, "it is not the Magic phase", "W62"),
        (s.WINDS_ROLLED(), "the winds have not been rolled", "W1"),
        nothing_pending(),
    ]


def nothing_pending() -> Condition:
    return ~s.PENDING().present, "the last spell has not been answered", "W61"


def pool_pays(side: g.Term, dice: Dice, rule: str) -> list[Condition]:
    return [
        (dice.count >= 1, "an attempt needs at least one die", rule),
        (dice.count <= s.DICE(side), "the pool does not hold that many dice", rule),
    ]


def able(book: Book, caster: g.Term, name: g.Term) -> list[Condition]:
    """Whether a piece that has the spell may attempt it now."""
    bound = book.test(name, lambda spell: spell.bound)
    tried = s.copy_held(caster, name).any(lambda held: s.ATTEMPTS(held) > 0)
    up = s.ACTIVE.where(s.remains).any(lambda one: s.SPELL(one).eq(name) & s.CASTER(one).eq(caster))
    return [
        (book.lists(name, lambda spell: spell.castable), "that item is not a bound spell", "W64"),
        _has_the_turn(caster),
        (s.in_battle(caster), "the caster is dead or off the table", "W13"),
        (~s.FLEEING(caster), "the caster is fleeing, by an unverified rule a bar to casting", "W13"),
        (bound | (s.IS_WIZARD(caster) & (s.LEVEL(caster) > 0)), "only a wizard with a level casts", "W12"),
        (bound | s.CAN_CAST(caster), "the wizard is barred from casting in this phase", "W19"),
        (~bound | s.CAN_USE_BOUND(caster), "it may cast no more bound spells in this phase", "W70"),
        (~up, "the caster already has that spell in play", "W51"),
        (
            book.test(name, lambda spell: spell.flag("repeatable")) | ~tried,
            "the caster has already attempted that spell in this phase",
            "W14",
        ),
    ]


def can_cast_more(book: Book) -> g.Term:
    def castable(held: g.Term) -> g.Term:
        return g.all_of(*(condition for condition, _, _ in able(book, s.HOLDER(held), s.HELD_NAME(held))))

    return s.HELD.all.any(castable)


def allowed(book: Book, attempt: Attempt) -> list[Condition]:
    """All that an attempt needs, but for the caster's having the spell."""
    name, target, dice = attempt.name, attempt.target, attempt.dice
    basic = attempt.version.eq(0)
    return [
        *able(book, attempt.caster, name),
        (basic | ~book.test(name, lambda spell: spell.bound), "a bound spell cannot be boosted", "W68"),
        (attempt.version <= book.boosts(name), "the spell has no such boosted version", "W17"),
        *((~target.present | fits, reason, rule) for fits, reason, rule in _aim(book, name, target)),
        (dice.count <= MOST_DICE, "an attempt uses at most six dice, by an unverified rule", "W15"),
        *pool_pays(s.TURN(), dice, "W15"),
        (g.lift(not dice.rerolled), "nothing lets the caster re-roll", "W21"),
    ]


def roll_to_cast(setting: Setting, attempt: Attempt) -> g.Term:
    """On a success the spell is pending. Gives whether it is irresistible."""
    book, caster, name, side = setting.book, attempt.caster, attempt.name, s.TURN()
    bound = book.test(name, lambda spell: spell.bound)
    target = _target(book, attempt)
    if possible(attempt.version > 0):
        with g.when(attempt.version > 0):
            g.note("it is boosted, with no falling back on the basic version", rule="W17")
    copies = s.copy_held(caster, g.let(name))
    with g.step("verb", "use up the attempt", "W14"):
        g.update(copies, lambda held: {s.ATTEMPTS: s.ATTEMPTS(held) + 1})
    spend(side, attempt.dice.count)
    roll = throw(setting, side, attempt.dice, MOST_DICE, "the casting roll")
    wizard = g.ite(bound, s.PIECES.nothing, caster)  # W66: a bound spell gains nothing from its user.
    roll = with_extra_die(setting, wizard, side, roll, "extra_casting_dice_after_roll")
    total = g.let(roll.natural + s.LEVEL(wizard) + s.CAST_BONUS(wizard) + book.bonus(wizard, "cast_bonus"))
    needed = book.casting_value(name, attempt.version)
    g.note("the total is {}, against a casting value of {}", total, needed, rule="W16")
    double_six = roll.double_six if attempt.dice.faces else g.let(roll.double_six)
    success = g.let(double_six | ((roll.natural >= LEAST_NATURAL) & (total >= needed)))
    with g.when(double_six):
        g.assign(s.DOUBLE_SIX, None, True)
        g.assign(s.IRRESISTIBLE_FORCE, None, True)
        g.note("two sixes: irresistible force", rule="W20")
    with g.when(success):
        _make_pending(book, attempt, target, total, double_six)
        g.assign(s.WAS_CAST, None, True)
        g.note("{} is cast", name, rule="W16")
    with g.otherwise():
        _fail(wizard, roll.natural)
    return double_six


def _make_pending(book: Book, attempt: Attempt, target: g.Term, total: g.Term, irresistible: g.Term) -> None:
    # In variables, so that one proof that the verb keeps the invariants serves every spell.
    name, caster, version = g.let(attempt.name), g.let(attempt.caster), g.let(attempt.version)
    duration = g.let(book.duration(attempt.name))
    casting: dict[g.Field, g.Operand] = {
        s.SPELL: name,
        s.CASTER: caster,
        s.TARGET: target,
        s.DURATION: duration,
        s.BOOSTED: version,
        s.TOTAL: total,
        s.IRRESISTIBLE: g.let(irresistible),
        s.THIS_PHASE: True,
    }
    with g.step("verb", "make it pending", "W16"):
        needed = [condition for condition, _, _ in (*between_spells(), _has_the_turn(caster))]
        with g.when(g.all_of(*needed, version >= 0)):
            g.assign(s.PENDING, None, g.new(s.CASTINGS, casting))


def _has_the_turn(caster: g.Term) -> Condition:
    return s.SIDE(caster).eq(s.TURN()), "only the side whose turn it is casts", "W1"


def _fail(wizard: g.Term, natural: g.Term) -> None:
    with g.when(natural < LEAST_NATURAL):
        g.note("dice that show 1 or 2 in all fail, whatever the bonuses", rule="W18", kind="reason")
    with g.when(wizard.present):
        g.assign(s.CAN_CAST, wizard, False)
        g.note("the spell fails, and {} casts no more in this phase", wizard, rule="W19", kind="reason")
    with g.otherwise():
        g.note("the bound spell fails, which bars nobody", rule="W65", kind="reason")


def _aim(book: Book, name: g.Term, target: g.Term) -> list[Condition]:
    def aims(at: str) -> g.Term:
        return book.test(name, lambda spell: spell.aim == at)

    friend = s.SIDE(target).eq(s.TURN())
    fights = ~s.IS_WIZARD(target) & s.ENGAGED(target)
    reaches_combat = book.test(name, lambda spell: spell.type in ("hex", "augment"))
    return [
        (~aims("none"), "a vortex has no target", "W26"),
        (s.in_battle(target), "the target is dead or off the table", "W22"),
        (~aims("enemy") | ~friend, "that type of spell is cast at an enemy", "W23"),
        (~aims("friend") | friend, "an augment is cast at a friend, by an unverified rule", "W25"),
        (reaches_combat | ~fights, "the target is in close combat", "W22"),
    ]


def _target(book: Book, attempt: Attempt) -> g.Term:
    """Where none is named: the caster for a spell on himself, else a unit of his choice, if there is one."""
    name, target = attempt.name, g.let(attempt.target)
    if possible(~attempt.target.present):
        with g.when(~target.present & book.test(name, lambda spell: spell.figures.get("range") == "self")):
            g.become(target, attempt.caster)
        units = s.UNITS.where(lambda unit: g.all_of(*(fits for fits, _, _ in _aim(book, name, unit))))
        with g.when(~target.present & units.any()):
            g.become(target, g.pick(units, s.TURN(), "the target"))
    return target
