"""Doing a verb to what was picked, and telling whether that was fully resolved (D11)."""

from __future__ import annotations

from collections.abc import Callable

from verifier.game import (
    BOOL,
    Group,
    Predicate,
    Term,
    become,
    collect,
    let,
    variable,
    when,
)

from .base import CardScene
from .meanings import Chosen, anything


def perform(scene: CardScene, possible: Term, do: Callable[[], Term]) -> Term:
    """Does a verb, or holds it back where it is part of a cost that must be payable in full first (S5)."""
    if scene.sources:
        valued = let(scene.valued(), "valued")
        return perform(scene, possible & valued, lambda: do() & valued)
    if scene.bill is None:
        return do()
    due, lacking, full = let(True), let(~possible), variable(BOOL)

    def pay() -> None:
        with when(due):
            become(full, do())

    scene.bill.append((lacking, pay))
    return full


def apply(
    scene: CardScene,
    chosen: Chosen,
    participle: str,
    verb: Callable[[Group], Group],
    able: Predicate = anything,
) -> Term:
    """Fully resolved where enough things were found, and the verb was done to each."""

    def do() -> Term:
        found = let(chosen.complete)
        things = chosen.group if "this" in chosen.labels else collect(chosen.group)
        done = verb(things)
        scene.mention(done, things.sort, f"was {participle}", *["by you"] * (scene.actor is scene.you))
        return let(found & things.all(done.holds))

    return perform(scene, chosen.complete & chosen.group.all(able), do)
