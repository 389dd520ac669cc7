"""The keywords that trigger. Each is a rule, so two sources of one do not stack (D65, D66)."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from verifier import game as g
from verifier.game import Group, Script, Triggered

from ..state import schema as s
from ..state import zones as z
from ..state.schema import EVENT, SOURCE, WHO
from . import cards, characters, dice
from .events import ability, announce, changed, unforbidden

HIGHEST_NUMBER = 9
"""After a keyword, as in "Detect 2"."""


def _number_of(keyword: str) -> g.Term:
    number = g.lift(1)
    for higher in range(2, HIGHEST_NUMBER + 1):
        number = g.ite(z.keywords(SOURCE).has(f"{keyword}-{higher}"), higher, number)
    return number


def _guardian() -> None:
    threats = z.pool(z.other(WHO)).where(lambda die: s.shown(die).symbol.among(*s.DAMAGE_SYMBOLS))
    with g.when(threats.any() & z.alive(SOURCE)), g.may(WHO, "whether to use Guardian"):
        g.note("{} uses Guardian", SOURCE, rule="D65")
        first, more = g.pick(threats, WHO, "a die to remove"), g.let(_number_of("guardian") - 1)
        with g.when(more > 0):
            others = g.subset(threats.without(Group.of(first)), WHO, "more dice to remove", 0, more)
        removed = dice.remove(WHO, Group.of(first).union(others.where(lambda _: more > 0)))
        with g.each(removed) as die:
            announce("after guardian", WHO, die=die, other=SOURCE)
        characters.deal(WHO, Group.of(SOURCE), g.let(removed.sum(lambda die: s.shown(die).value)))


def _redeploy() -> None:
    survivors = z.team(WHO).where(lambda character: ~s.DYING(character))
    with g.when(s.HOST(SOURCE).eq(EVENT.card) & survivors.any()), g.may(WHO, "whether to use Redeploy"):
        g.note("{} uses Redeploy", SOURCE, rule="D65")
        cards.attach(SOURCE, g.pick(survivors, WHO, "a character to move it to"))


def _piloting() -> None:
    vehicles = z.on_table(WHO, "support").where(lambda card: z.subtypes(card).has("vehicle"))
    with g.may(WHO, "whether to pilot a vehicle"):
        able = vehicles.where(dice.can_activate)
        with g.each(able) as one:
            announce("cannot pilot", WHO, card=one, other=SOURCE)
        vehicle = g.pick(unforbidden(able), WHO, "a vehicle to activate")
        with g.when(dice.activate(WHO, Group.of(vehicle))[0].any()):
            g.assign(s.PILOTING, SOURCE, vehicle)
            announce("after pilot", WHO, card=SOURCE)


def _detect() -> None:
    number = _number_of("detect")
    hidden = z.pile(z.other(WHO), "hand").where(lambda card: ~s.DETECTED(card))
    found = g.subset(hidden, None, "cards to detect", number, number)
    cards.show(found, s.YOU, s.OPPONENT)
    cards.announce_shown("reveal", WHO, found)
    g.update(found, lambda _: {s.DETECTED: True})
    with g.each(found) as card:
        announce("after detect", WHO, card=card, other=SOURCE)


_RULES: dict[str, tuple[str, Group, Callable[[], None]]] = {
    "guardian": ("before activate", Group.of(EVENT.card), _guardian),
    "redeploy": ("before defeat", z.upgrades_on(EVENT.card), _redeploy),
    "piloting": ("after activate", Group.of(EVENT.card), _piloting),
    "detect": ("after activate", Group.of(EVENT.card), _detect),
}
TRIGGERING = tuple(_RULES)


@cache
def script_for(keyword: str) -> Script:
    event, cards_concerned, rule = _RULES[keyword]
    with g.record() as recording, ability():
        rule()
        changed()
    triggered = Triggered(event, g.TRUE, recording.block, at_once=event.startswith("before"))
    holders = cards_concerned.where(lambda card: z.has_keyword(card, keyword))
    return Script(f"keyword {keyword}", triggered=(triggered,), holders=holders)
