"""Dice. Many are rolled at once, as one chance over the few results that the rules tell apart."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cache
from math import comb

from verifier import game as g

from ..cards.book import Setting
from ..cards.spells import Hits
from ..state.schema import DICE, HELD, HELD_NAME

FACES = range(1, 7)
_ENOUGH_SIXES = 2


@dataclass(frozen=True)
class Dice:
    """The dice of a move: how many, and their faces where the move gives them."""

    count: g.Term
    faces: tuple[int, ...] = ()
    """After any re-roll."""
    rerolled: bool = False


@dataclass(frozen=True)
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


def throw(setting: Setting, side: g.Term, dice: Dice, most: int, what: str, best: bool = False) -> Roll:
    """Rolls 1 to `most` dice. The move has required that there are no more."""
    if dice.faces:
        others = [face for face in dice.faces if face < 6]
        return Roll(*map(g.lift, (sum(dice.faces), dice.faces.count(6), max(others, default=0))))
    if setting.dice == "free":
        return _any_result(side, dice.count, what, best)
    best = best and setting.dice == "faces"
    if isinstance(dice.count, g.Const):
        return _by_chance(min(dice.count.value, most), what, best)
    kept = Roll(*[g.lift(0)] * 3).kept()
    for count in range(1, most + 1):
        with g.when(dice.count.eq(count)):
            _by_chance(count, what, best).replace(kept)
    return Roll(*kept)


def with_extra_die(setting: Setting, wizard: g.Term, side: g.Term, roll: Roll, power: str) -> Roll:
    """An item's bonus die, added after the roll. It is a face like the others (W21)."""
    if not setting.book.offers(power):
        return roll
    kept = roll.kept()
    with g.when(may_use(setting, wizard, side, power, "add an item's die")):
        face = g.roll("the extra die", 1, 6)
        six = face.eq(6)
        best = g.ite(six, roll.best, g.maximum(roll.best, face))
        Roll(roll.natural + face, roll.sixes + g.ite(six, 1, 0), best).replace(kept)
    return Roll(*kept)


def may_use(setting: Setting, wizard: g.Term, side: g.Term, power: str, prompt: str) -> g.Term:
    """Whether he chooses to use an item with this power."""
    items, used = setting.book.items(wizard, power), g.let(False)
    with g.when(items.any()), g.may(side, prompt):
        use(setting, items, side)
        g.become(used, True)
    return used


def use(setting: Setting, items: g.Group, side: g.Term) -> None:
    item = g.pick(items, side, "the item")
    with g.when(setting.book.test(HELD_NAME(item), lambda card: card.figures.get("one_use", True))):
        g.assign(HELD.exists, item, False)


def two_dice(what: str) -> g.Term:
    return g.chance(what, {(total,): ways for total, ways in _sums(2, 6).items()})[0]


def wounds(hits: Hits, toughness: g.Term) -> g.Term:
    """Rolls the hits, and to wound with each: 4+ against equal toughness, never better than 2+ or worse than 6."""
    needed, caused = g.let(g.minimum(g.maximum(toughness + 4 - hits.strength, 2), 6)), g.let(0)
    for face in FACES[1:]:
        with g.when(needed.eq(face)):
            g.become(caused, g.chance(f"wounds from {hits}, on {face}+", _wounds(hits, face))[0])
    return caused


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


@cache
def _wounds(hits: Hits, needed: int) -> dict[tuple[int, ...], int]:
    most, good, bad = hits.dice * hits.sides + hits.plus, 7 - needed, needed - 1
    ways: Counter[tuple[int, ...]] = Counter()
    for rolled, weight in _sums(hits.dice, hits.sides).items():
        count = rolled + hits.plus
        for caused in range(count + 1):
            exactly = comb(count, caused) * good**caused * bad ** (count - caused)
            ways[(caused,)] += weight * exactly * 6 ** (most - count)
    return dict(sorted(ways.items()))
