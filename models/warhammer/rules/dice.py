"""Dice. Many are rolled at once, as one chance over the few results that the rules tell apart."""

from __future__ import annotations

from collections import Counter
from functools import cache

from verifier import game as g

from ..cards.book import Setting
from ..state.schema import DICE, DICE_GAINED, DICE_LOST, FACE_BONUS, POOL_LIMIT, WINDS_ROLLED
from .profile import clamped

FACES = range(1, 7)
MOST_EXTRA_DICE = 6
_ENOUGH_SIXES = 2


@g.by_value
class Dice:
    """The dice of a move: how many, and their faces where the move gives them."""

    count: g.Term
    faces: tuple[int, ...] = ()
    """After any re-roll."""
    rerolled: bool = False


@g.by_value
class Roll:
    natural: g.Term
    sixes: g.Term
    """Counted as far as two, at least."""
    best: g.Term
    """The best face that is not a six; 0 where there is none, or it cannot matter."""

    @property
    def double_six(self) -> g.Term:
        return self.sixes >= _ENOUGH_SIXES

    def kept(self) -> tuple[g.Var, ...]:
        return tuple(g.let(part) for part in (self.natural, self.sixes, self.best))

    def replace(self, kept: tuple[g.Var, ...]) -> None:
        for variable, part in zip(kept, (self.natural, self.sixes, self.best), strict=True):
            g.become(variable, part)


def spend(side: g.Term, count: g.Operand) -> None:
    """W9, W41."""
    spent = g.let(count)
    with g.step("verb", "spend dice"):
        g.assign(DICE, side, g.minimum(g.maximum(DICE(side) - spent, 0), DICE(side)))


def add_dice(owner: g.Term, count: g.Operand) -> None:
    """W5, W6. A negative count takes them away."""
    side, added = g.let(owner), g.let(count)
    with g.step("verb", "add dice", "W5"), g.when(WINDS_ROLLED() & added.ne(0)):
        left = g.let(clamped(DICE(side) + added, 0, POOL_LIMIT))
        g.increase(DICE_GAINED, side, g.maximum(left - DICE(side), 0))
        g.increase(DICE_LOST, side, g.maximum(DICE(side) - left, 0))
        g.assign(DICE, side, left)
        g.note("dice in the pool of {}: {}", side, DICE(side), rule="W5")


def throw(setting: Setting, side: g.Term, dice: Dice, most: int, what: str, best: bool = False) -> Roll:
    """Rolls 1 to `most` dice. The move has required that there are no more.

    From any state, the dice have the same results without their weights, which is all that a proof needs.
    """
    if dice.faces:
        others = [face for face in dice.faces if face < 6]
        return Roll(*map(g.lift, (sum(dice.faces), dice.faces.count(6), max(others, default=0))))
    if setting.start is None:
        return _any_result(side, dice.count, what, best)
    best = best and setting.may_start_with(FACE_BONUS)
    if isinstance(dice.count, g.Const):
        return _by_chance(min(dice.count.value, most), what, best)
    kept = Roll(*[g.lift(0)] * 3).kept()
    for count in range(1, most + 1):
        with g.when(dice.count.eq(count)):
            _by_chance(count, what, best).replace(kept)
    return Roll(*kept)


def with_extra_dice(setting: Setting, side: g.Term, roll: Roll, count: g.Term) -> Roll:
    """Bonus dice are faces like the others (W21)."""
    kept = roll.kept()
    with g.when(count > 0):
        more = throw(setting, side, Dice(count), MOST_EXTRA_DICE, "the extra dice", best=True)
        Roll(roll.natural + more.natural, roll.sixes + more.sixes, g.maximum(roll.best, more.best)).replace(
            kept
        )
    return Roll(*kept)


def sums(count: int, sides: int) -> dict[tuple[int], int]:
    """How many rolls give each total."""
    return {(total,): ways for total, ways in _sums(count, sides).items()}


def _by_chance(count: int, what: str, best: bool) -> Roll:
    if best:
        return Roll(*g.chance(f"{what} (sum, sixes up to two, best other face)", _results(count, True)))
    natural, sixes = g.chance(f"{what} (sum, sixes up to two)", _results(count, False))
    return Roll(natural, sixes, g.lift(0))


def _any_result(side: g.Term, count: g.Term, what: str, best: bool) -> Roll:
    sixes = g.choose(side, f"{what}: sixes", 0, count)
    others = g.let(count - sixes)
    top, low, high = g.lift(0), others + 0, others * 5
    if best:
        top = g.choose(side, f"{what}: the best other face", g.minimum(others, 1), g.minimum(others * 5, 5))
        low = g.maximum(top + others - 1, 0)
        for face in FACES[:4]:
            high = g.ite(top.eq(face), others * face, high)
    return Roll(g.let(sixes * 6 + g.choose(side, f"{what}: the other faces' sum", low, high)), sixes, top)


@cache
def _results(count: int, best: bool) -> dict[tuple[int, ...], int]:
    """How many rolls give each (sum, sixes), or each (sum, sixes, best other face)."""
    if count <= 0:
        return {(0, 0, 0) if best else (0, 0): 1}
    ways: Counter[tuple[int, ...]] = Counter()
    for (natural, sixes, *other), weight in _results(count - 1, best).items():
        for face in FACES:
            others = (max(seen, face % 6) for seen in other)
            ways[natural + face, min(sixes + (face == 6), _ENOUGH_SIXES), *others] += weight
    return dict(sorted(ways.items()))


@cache
def _sums(count: int, sides: int) -> dict[int, int]:
    if not count:
        return {0: 1}
    ways: Counter[int] = Counter()
    for total, weight in _sums(count - 1, sides).items():
        ways.update({total + face: weight for face in range(1, sides + 1)})
    return dict(sorted(ways.items()))
