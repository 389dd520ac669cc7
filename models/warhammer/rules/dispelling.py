"""Dispelling a spell as it is cast, or later."""

from __future__ import annotations

from verifier import game as g

from ..cards.book import Setting
from ..state import schema as s
from .casting import LEAST_NATURAL, Condition, between_spells, can_cast_more, pool_pays
from .dice import Dice, Roll, spend, throw, use, with_extra_die

DEFENDER = s.enemy_of(s.TURN())


def a_spell_is_pending() -> Condition:
    return s.PENDING().present, "no spell is waiting for an answer", "W27"


def may_answer(wizard: g.Term) -> list[Condition]:
    """A missing wizard is the army."""
    return [
        a_spell_is_pending(),
        (~s.IRRESISTIBLE(s.PENDING()), "irresistible force cannot be dispelled as it is cast", "W20"),
        *_fit(wizard, DEFENDER),
    ]


def able_wizards(side: g.Term) -> g.Group:
    return s.PIECES.all.where(lambda one: g.all_of(*(holds for holds, _, _ in _fit(one, side))))


def may_roll(wizard: g.Term, side: g.Term, dice: Dice) -> list[Condition]:
    return [
        *pool_pays(side, dice, "W29"),
        (s.REROLLS(wizard) | (not dice.rerolled), "nothing lets the dispeller re-roll", "W34"),
    ]


def dispel_pending(setting: Setting, wizard: g.Term, dice: Dice) -> None:
    """W30: against the total that was rolled. After a failure the spell is still pending."""
    with g.when(_attempt(setting, wizard, DEFENDER, dice, s.TOTAL(s.PENDING()), "W30")):
        _cancel_pending()


def has_scroll(setting: Setting, wizard: g.Term) -> Condition:
    return setting.book.items(wizard, "auto_dispel").any(), "he has no Dispel Scroll", "W35"


def read_scroll(setting: Setting, wizard: g.Term) -> None:
    use(setting, setting.book.items(wizard, "auto_dispel"), DEFENDER)
    g.note("{} reads a scroll, which needs no dice", wizard, rule="W35")
    _cancel_pending()


def may_dispel_later(setting: Setting, casting: g.Term, wizard: g.Term, dice: Dice) -> list[Condition]:
    side, book = s.enemy_of(s.SIDE(s.CASTER(casting))), setting.book
    conditions = [
        *between_spells(),
        (casting.present, "no such spell is in play", "W52"),
        (
            book.test(s.SPELL(casting), lambda spell: spell.dispellable),
            "that spell cannot be dispelled once it has taken effect",
            "W57",
        ),
        (~s.THIS_PHASE(casting), "a spell is not dispelled in the phase of its casting", "W52"),
        *_fit(wizard, side),
        *may_roll(wizard, side, dice),
    ]
    if setting.reads("phase-end", "automatic"):
        over = side.eq(s.TURN()) & s.of_side(s.WIZARDS, side).any(s.in_battle) & ~can_cast_more(book)
        conditions.append((~over, "the side can cast nothing more, so its phase is over", "W62"))
    return conditions


def dispel_later(setting: Setting, casting: g.Term, wizard: g.Term, dice: Dice) -> None:
    """W53 to W56: with the side's own pool, against the casting value, however the spell was cast."""
    side = g.let(s.enemy_of(s.SIDE(s.CASTER(casting))))
    version = s.BOOSTED(casting) if setting.reads("boosted-dispel", "boosted") else g.lift(0)
    needed = g.let(setting.book.casting_value(s.SPELL(casting), version))
    with g.when(_attempt(setting, wizard, side, dice, needed, "W54")):
        _remove(casting)
    if setting.reads("failed-dispel", "bars-both"):
        with g.otherwise():
            g.assign(s.CAN_CAST, wizard, False)
            with g.when(wizard.present):
                g.note("nor does {} cast again in this phase", wizard, rule="W56")


def _fit(wizard: g.Term, side: g.Term) -> list[Condition]:
    conditions = [
        (s.IS_WIZARD(wizard), "only a wizard or the army dispels", "W28"),
        (s.SIDE(wizard).eq(side), "a spell is dispelled by the side that opposes its caster", "W1"),
        (s.in_battle(wizard), "the wizard is dead or off the table", "W28"),
        (s.CAN_DISPEL(wizard), "the wizard has failed a dispel in this phase", "W32"),
    ]
    return [(~wizard.present | holds, reason, rule) for holds, reason, rule in conditions]


def _attempt(setting: Setting, wizard: g.Term, side: g.Term, dice: Dice, needed: g.Term, rule: str) -> g.Term:
    """W30 to W34. Every figure of the army, a missing wizard, is 0."""
    spend(side, dice.count)
    g.assign(s.DISPELLER, None, wizard)
    bonus = g.let(s.LEVEL(wizard) + s.DISPEL_BONUS(wizard) + setting.book.bonus(wizard, "dispel_bonus"))
    roll = _final_roll(setting, wizard, side, dice)
    natural = roll.natural + s.FACE_BONUS(wizard)
    raised_to_six = roll.sixes.eq(1) & (roll.best > 0) & (roll.best + s.FACE_BONUS(wizard) >= 6)
    g.note("the dispel total is {}, against {}", natural + bonus, needed, rule=rule)
    double_six, irresistible = g.let(roll.double_six), g.let(roll.double_six | raised_to_six)
    success = g.let(irresistible | ((natural >= LEAST_NATURAL) & (natural + bonus >= needed)))
    with g.when(irresistible):
        g.assign(s.IRRESISTIBLE_FORCE, None, True)
        g.assign(s.DOUBLE_SIX, None, s.DOUBLE_SIX() | double_six)
        g.note("two sixes dispel whatever the totals", rule="W33")
    with g.when(~success):
        g.assign(s.CAN_DISPEL, wizard, False)
        g.note(
            "the dispel fails; a wizard who fails dispels no more in this phase", rule="W32", kind="reason"
        )
    return success


def _final_roll(setting: Setting, wizard: g.Term, side: g.Term, dice: Dice) -> Roll:
    roll = throw(setting, side, dice, s.POOL_LIMIT, "the dispel roll", best=True)
    if not dice.faces and setting.rerolls:
        kept = roll.kept()
        with g.when(s.REROLLS(wizard)), g.may(side, "re-roll the dispel dice"):
            throw(setting, side, dice, s.POOL_LIMIT, "the re-roll", best=True).replace(kept)
        roll = Roll(*kept)
    return with_extra_die(setting, wizard, side, roll, "extra_dispel_dice_after_roll")


def _cancel_pending() -> None:
    with g.step("verb", "cancel the pending spell", "W36"):
        _remove(s.PENDING())
        g.assign(s.PENDING, None, s.CASTINGS.nothing)


def _remove(casting: g.Term) -> None:
    g.note("{} is dispelled", s.SPELL(casting), rule="W36")
    g.assign(s.DISPELLED, None, True)
    g.assign(s.CASTINGS.exists, casting, False)
