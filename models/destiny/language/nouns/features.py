"""What cards and dice can have in common."""

from __future__ import annotations

from functools import partial

from verifier import game as g
from verifier.game import Group, MisfitError, Predicate, Term

from ...state import schema as s
from ...state import zones as z
from ..lexicon import rule
from ..lowering import DestinyLowering

_OF_CARDS: dict[str, Predicate] = {
    "title": s.TITLE,
    "type": s.TYPE,
    "controller": s.OWNER,
    "color": s.COLOR,
    "cost": s.COST,
    "subtype": z.subtypes,
    "health": s.HEALTH,
    "remaining health": z.remaining_health,
    "point value": s.POINTS,
}
_OF_DICE: dict[str, Predicate] = {"color": s.DIE_COLOR, "symbol": s.SHOWN.symbol, "value": s.SHOWN.value}
SEVERAL_AT_ONCE = ("subtype", "color")
"""A card can have more than one of these."""

for _name in {**_OF_CARDS, **_OF_DICE}:
    rule("shared", _name, _name)
rule("shared", "symbol and value", "symbol and value")


def feature(name: str, thing: Term) -> Term:
    """A die has its card's, where it has none of its own."""
    if thing.type.of == "die":
        return _OF_DICE[name](thing) if name in _OF_DICE else _OF_CARDS[name](s.DIE_CARD(thing))
    if name not in _OF_CARDS:
        raise MisfitError(f"only a die shows a {name}")
    return _OF_CARDS[name](thing)


def values_of(run: DestinyLowering, name: str) -> tuple[str, ...]:
    """Empty where they cannot be listed."""
    if name == "subtype":
        return run.every_subtype()
    return {"color": s.COLORS, "type": s.TYPES, "symbol": (*s.SYMBOLS, *s.RARE_SYMBOLS)}.get(name, ())


def has_value(name: str, thing: Term, value: str) -> Term:
    if name == "color":
        return z.has_color(thing, value)
    return feature(name, thing).has(value) if name == "subtype" else feature(name, thing).eq(value)


def has_chosen(run: DestinyLowering, name: str, chosen: Term) -> Predicate:
    if name not in SEVERAL_AT_ONCE:
        return lambda thing: feature(name, thing).eq(chosen)
    known = values_of(run, name)
    return lambda thing: g.any_of(*(chosen.eq(value) & has_value(name, thing, value) for value in known))


def agree(run: DestinyLowering, names: str, one: Term, other: Term) -> Term:
    if names in SEVERAL_AT_ONCE:
        return g.any_of(
            *(has_value(names, one, x) & has_value(names, other, x) for x in values_of(run, names))
        )
    return g.all_of(*(feature(name, one).eq(feature(name, other)) for name in names.split(" and ")))


def all_agree(run: DestinyLowering, name: str, things: Group) -> Term:
    if values := values_of(run, name):
        return g.any_of(*(things.all(partial(has_value, name, value=value)) for value in values))
    first = things.least()
    return things.all(lambda thing: agree(run, name, thing, first))
