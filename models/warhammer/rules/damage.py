"""Casualties and panic.

What the model cannot work out, such as who lies under a template, is a choice of a player among all that could
happen. So a proof covers every case, and odds that depend on it have a least and a greatest.
"""

from __future__ import annotations

from collections.abc import Callable

from verifier import game as g

from ..cards.book import Setting, possible
from ..cards.spells import Harm, Hits
from ..state import schema as s
from .dice import two_dice, wounds


def harm_target(setting: Setting, casting: g.Term, name: g.Term) -> g.Group | None:
    """W36. Gives the pieces that were struck, or None where this spell never strikes its target."""
    cases = setting.book.cases(name, s.BOOSTED(casting), lambda spell, version: spell.harm(version))
    harms: dict[Harm, g.Term] = {harm: case for harm, case in cases.items() if harm and possible(case)}
    if not harms:
        return None
    side = s.SIDE(s.CASTER(casting))

    def toll(piece: g.Term) -> g.Term:
        caused = g.let(0)
        for harm, case in harms.items():
            with g.when(case):
                if isinstance(harm, Hits):
                    g.become(caused, wounds(harm, s.TOUGHNESS(piece)))
                else:
                    g.become(caused, any_number(side, piece))
        with g.when(s.IS_WIZARD(piece) & (caused > 0)):
            g.become(caused, any_number(side, piece))
        return caused

    target = g.Group.of(g.let(s.TARGET(casting)))
    strike(target, toll)
    return target


def any_number(side: g.Term, piece: g.Term) -> g.Term:
    g.note("the model cannot work out what {} suffers", piece, rule="W36", kind="reason")
    return g.choose(side, "its casualties", 0, g.ite(s.IS_WIZARD(piece), 1, s.MODELS(piece)))


def ravage(pieces: g.Group, side: g.Term) -> None:
    """Each unit among them may lose any number of models, and each wizard may die."""
    strike(pieces, lambda piece: any_number(side, piece))


def strike(pieces: g.Group, toll: Callable[[g.Term], g.Term]) -> None:
    """W36: each wound removes a model."""
    exposed = pieces.where(s.in_battle)
    with g.each(exposed) as piece:
        g.assign(s.TOLL, piece, toll(piece))
        fallen = g.ite(s.IS_WIZARD(piece), 1, _fallen(piece))
        with g.when(s.TOLL(piece) > 0):
            g.note("{} loses {} of its models", piece, fallen, rule="W36")
    g.update(
        exposed,
        lambda piece: {
            s.MODELS: s.MODELS(piece) - _fallen(piece),
            s.LOST: s.LOST(piece) + _fallen(piece),
            s.ALIVE: s.TOLL(piece) < g.ite(s.IS_WIZARD(piece), 1, s.MODELS(piece)),
        },
    )


def panic(struck: g.Group) -> None:
    """W42 to W44: a unit that has now lost a quarter of the models with which it began the phase tests once."""
    testing = struck.where(
        lambda unit: g.all_of(
            s.in_battle(unit),
            s.TOLL(unit) > 0,
            s.LOST(unit) * 4 >= s.MODELS(unit) + s.LOST(unit),
            ~(s.ENGAGED(unit) | s.FLEEING(unit) | s.TESTED(unit)),
        )
    )
    with g.each(testing) as unit:
        g.assign(s.PANIC_TEST, None, True)
        g.note("{} has lost a quarter of its models, and tests for panic", unit, rule="W43")
        g.assign(s.PANICS, unit, two_dice("the panic test") > s.LEADERSHIP(unit))
        with g.when(s.PANICS(unit)):
            g.note("{} flees", unit, rule="W44")
    g.update(testing, lambda unit: {s.TESTED: True, s.FLEEING: s.PANICS(unit)})


def _fallen(piece: g.Term) -> g.Term:
    return g.ite(s.IS_WIZARD(piece), 0, g.maximum(g.minimum(s.TOLL(piece), s.MODELS(piece)), 0))
