"""Events: verbs announce them, and abilities in force handle them.

A name is a timing and a happening, such as "before resolve", "after defeat" or "cannot turn".
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from verifier.game import INT, Group, Operand, Term, Var, collect, each, emit, update, when

from ..state import schema as s


class Event(NamedTuple):
    actor: Var
    card: Var
    die: Var
    amount: Var

    def subject(self, sort: str) -> Var:
        return self.die if sort == "die" else self.card


EVENT = Event(
    Var(s.PLAYER.ref, "trigger's player"),
    Var(s.CARD.ref, "trigger's card"),
    Var(s.DIE.ref, "trigger's die"),
    Var(INT, "trigger's amount"),
)
"""The parameters of every handler."""
OWN_DIE = Var(s.DIE.ref, "this die")
OWN_HOST = Var(s.CARD.ref, "attached card")
"""What the card was on as its ability began."""
MOMENT = "moment"
"""Comes before each batch of simultaneous "after" events."""
BEGIN, CHANGED = "begin", "changed"
"""For constant abilities: once before the step, and after each effect."""


def announce(
    name: str, actor: Term, *, card: Term = s.CARD.nothing, die: Term = s.DIE.nothing, amount: Operand = 0
) -> Var:
    """True where a handler stops the event."""
    if name.startswith("after"):
        emit(MOMENT)
    return emit(name, actor, card, die, amount)


def announce_each(
    name: str,
    actor: Term,
    group: Group,
    amount: Callable[[Term], Operand] = lambda _: 0,
    source: Term = s.DIE.nothing,
) -> None:
    """Linking drops all of it where no handler is in force."""

    def one(thing: Term) -> None:
        card, die = (s.CARD.nothing, thing) if group.sort == "die" else (thing, source)
        emit(name, actor, card, die, amount(thing))

    if name.startswith("after"):
        emit(MOMENT)
    if group.only is not None:
        with when(group.contains(group.only)):
            one(group.only)
    else:
        with each(group) as thing:
            one(thing)


def permitted(happening: str, actor: Term, group: Group) -> Group:
    """The members that no "cannot" protects, all read before any is changed (D30, D52)."""
    forbidden = s.FORBIDDEN[group.sort]
    announce_each(f"cannot {happening}", actor, group)
    allowed = collect(group.where(lambda thing: ~forbidden(thing)))
    update(group, lambda _: {forbidden: False})
    return allowed
