"""How much: the number of a clause, as its quantity and its last words give it."""

from __future__ import annotations

from verifier.game import (
    Const,
    MisfitError,
    Operand,
    Term,
    choose,
    let,
    lift,
    maximum,
    minimum,
)

from .base import CardScene
from .meanings import EVERY, Quantity


def sized(scene: CardScene, given: Operand | None, unit: str) -> Operand:
    """A clause's number, as the words at its end change it."""
    while scene.riders and scene.riders[-1].unit in ("", unit):
        given = let(scene.riders.pop().apply(given), "amount")
    if given is None:
        raise MisfitError("it does not say how many")
    return given


def measure(scene: CardScene, quantity: Quantity, unit: str, available: Term | None = None) -> Term:
    """An amount of damage, shields or resources. The actor settles "up to" and "any number" (D20)."""
    if quantity.exact:
        amount = lift(sized(scene, quantity.low, unit))
    elif quantity is EVERY and available is not None:
        amount = let(available, "amount")
    else:
        limits = [limit for limit in (quantity.high, available) if limit is not None]
        if not limits or quantity.low is None:
            raise MisfitError("its amount has no limit")
        high = minimum(limits[0], limits[-1]) if len(limits) > 1 else limits[0]
        chosen = choose(
            scene.actor, "how much damage" if unit == "damage" else f"how many {unit}", quantity.low, high
        )
        amount = let(maximum(chosen, quantity.low), "amount")
    scene.mention(
        amount, "amount", unit, *(["printed"] if isinstance(amount, Const) else how_stated(quantity))
    )
    return amount


def how_stated(quantity: Quantity | None) -> list[str]:
    """Labels by which "that many" tells the amounts of a text apart."""
    if quantity is EVERY:
        return ["all"]
    return ["printed"] if quantity is not None and quantity.exact and isinstance(quantity.low, int) else []
