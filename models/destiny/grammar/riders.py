"""The words at the end of a clause that change its number."""

from __future__ import annotations

from collections.abc import Callable

from verifier.game import (
    MisfitError,
    Operand,
    Term,
    ite,
)

from .base import GRAMMAR, CardScene, Clause, Deferred, rule
from .meanings import Noun, Rider


def _ridden(scene: CardScene, act: Clause, rider: Rider) -> Term:
    waiting = len(scene.riders)
    scene.riders.append(rider)
    full = act()
    if len(scene.riders) > waiting:
        raise MisfitError("its last words have no number to change")
    return full & scene.valued()


@rule("act", "{act} equal to {amount}")
def equal_to(scene: CardScene, act: Clause, amount: Deferred) -> Term:
    return _ridden(scene, act, stated_as(amount))


def stated_as(amount: Callable[[], Term]) -> Rider:
    def apply(given: Operand | None) -> Term:
        if given is not None:
            raise MisfitError("it gives a number twice")
        return amount()

    return Rider(apply)


@rule("act", "{act} for each {tally}")
def multiplied(scene: CardScene, act: Clause, tally: Deferred) -> Term:
    def apply(given: Operand | None) -> Term:
        if not isinstance(given, int):
            raise MisfitError("only a plain number can be multiplied")
        return tally() * given

    return _ridden(scene, act, Rider(apply))


GRAMMAR.include("unit", "token")
GRAMMAR.constant("unit", "(unblockable|indirect) damage", "damage")
GRAMMAR.constant("unit", "card(s)", "cards")


@rule("unit", "[{title}] dice")
def dice_unit(scene: CardScene, title: Noun | None) -> str:
    if title is not None and scene.text.count(scene.words.removesuffix("dice")) < 2:
        raise MisfitError("the two amounts are of different dice")
    return "dice"


@rule("act", "{act} , or [the top] {number} [{unit}] instead if {condition}")
def or_instead(scene: CardScene, act: Clause, number: int, unit: str | None, condition: Deferred) -> Term:
    """Only a conditional amount, and no replacement (D28)."""
    said = scene.text[act.span[1] : condition.span[0]]
    if any(word in said and word not in act.text for word in ("unblockable", "indirect")):
        raise MisfitError("the two amounts are of different kinds of damage")

    def apply(given: Operand | None) -> Term:
        if given is None:
            raise MisfitError("it does not say how many")
        return ite(scene.test(condition), number, given)

    return _ridden(scene, act, Rider(apply, unit or ""))


@rule("act", "{act} <plus|minus> {number}")
def adjusted(scene: CardScene, act: Clause, sign: str, number: int) -> Term:
    def apply(given: Operand | None) -> Term:
        if not isinstance(given, Term) or "that m" not in act.text:
            raise MisfitError('it needs a "that many" to change')
        return given + (number if sign == "plus" else -number)

    return _ridden(scene, act, Rider(apply))
