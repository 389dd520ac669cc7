"""Trace lines about groups of things."""

from __future__ import annotations

from verifier.game import Group, Operand, Term, Type, collect, note, variable, when


def tell(template: str, things: Group, *args: Operand, rule: str = "", reason: bool = False) -> None:
    """A line of the trace about a group that is not empty. Its members fill the first "{}"."""
    with when(things.any()):
        note(template, _named(things), *args, rule=rule, kind="reason" if reason else "event")


def _named(things: Group) -> Term:
    if things.only is not None:
        return things.only
    members = variable(Type("set", things.sort))
    collect(things, into=members)
    return members
