"""What follows once a spell has got through: its effect, panic, its duration, a miscast, and what that ends."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from verifier import game as g

from ..cards.book import Setting, possible
from ..state import schema as s
from .damage import harm_target, panic, ravage
from .miscast import backlash


@dataclass(frozen=True)
class Stage:
    title: str
    rule: str
    write: Callable[[], None]


class Resolution:
    """Of the pending spell. Its stages are written in order."""

    def __init__(self, setting: Setting, name: g.Term, irresistible: g.Term) -> None:
        self._setting, self._name, self._irresistible = setting, name, irresistible
        self._casting = g.variable(s.CASTINGS.ref, "casting")
        self._struck: list[g.Group] = []
        self.stages = (
            Stage("Effect", "W36", self._effect),
            Stage("Panic", "W42", self._panic),
            Stage("Duration", "W45", self._duration),
            Stage("Miscast", "W38", self._miscast),
            Stage("Ending", "W47", end_unsustained),
        )

    def _effect(self) -> None:
        g.become(self._casting, s.PENDING())
        g.assign(s.PENDING, None, s.CASTINGS.nothing)
        g.assign(s.TOOK_EFFECT, None, True)
        g.note("{} takes effect", self._name, rule="W36")
        if target := harm_target(self._setting, self._casting, self._name):
            self._struck.append(target)
        roams = self._setting.book.test(self._name, lambda spell: spell.roams)
        if possible(roams):
            self._struck.append(s.UNITS.where(lambda _: roams))
            ravage(self._struck[-1], s.TURN())

    def _panic(self) -> None:
        for pieces in self._struck:
            panic(pieces)

    def _duration(self) -> None:
        with g.when(s.DURATION(self._casting).eq(s.INSTANT)):
            g.assign(s.CASTINGS.exists, self._casting, False)
        with g.otherwise():
            g.note("it stays in play: {}", s.DURATION(self._casting), rule="W45")

    def _miscast(self) -> None:
        if possible(self._irresistible):
            with g.when(self._irresistible):
                backlash(self._setting, self._casting, self._name)


def resolve(setting: Setting, name: g.Term, irresistible: g.Term) -> None:
    for stage in Resolution(setting, name, irresistible).stages:
        with g.step("clause", stage.title, stage.rule):
            stage.write()


def end_unsustained() -> None:
    """W47. A spell of fixed duration goes on (W58)."""
    kept_up = s.ACTIVE.where(s.remains)
    end(kept_up.where(s.lost_its_target), "its target is dead", "W47")
    end(kept_up.where(lambda one: ~s.in_battle(s.CASTER(one))), "its caster is dead or gone", "W47")


def end(castings: g.Group, why: str, rule: str) -> None:
    with g.when(castings.any()):
        g.note(f"a spell ends, as {why}", rule=rule)
    g.update(castings, lambda _: {s.CASTINGS.exists: False})
