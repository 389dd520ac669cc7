"""What is known of a program's variables at one point, whatever the state that it began in."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field, replace
from math import inf
from typing import Any

from ...game.loops import LoopRules, Need
from ...lang.terms import Because, Const, Field, Fold, Get, Op, Term, Value, Var, conjuncts
from ...values import by_value
from . import filters
from .filters import Filter, combine


@by_value
class Things:
    """What a ref or a set can hold."""

    fits: Filter = True
    places: Mapping[str, frozenset[Value]] = field(default_factory=dict)
    since: int = 0
    """How many entries the log of moves had when `places` was true."""
    most: float = inf
    provided: frozenset[Need] = frozenset()
    """What must come back, because they have been moved."""
    is_this: bool = False
    picked_in: frozenset[Value] = frozenset()
    """The zones, if that is known."""
    sure: bool = False
    """It is not missing."""


@by_value
class Plain:
    """A number, flag or word."""

    value: Filter = None
    low: float = -inf
    high: float = inf
    words: frozenset[str] = frozenset()
    """All that a word can be, if that is known."""


NOTHING = Things(False, most=0)


class Knowledge:
    def __init__(self, rules: LoopRules, figures: Mapping[Field, Value]) -> None:
        self.rules, self._figures = rules, figures
        self.known: dict[str, Things | Plain] = {}
        self.log: list[tuple[str, frozenset[Value]] | None] = []
        """Where things have been put so far. None stands for text that may have put any anywhere."""
        self.values = {one.name: one.type.values or (False, True) for one in rules.places}
        self._places = tuple(self.values.items())

    def places(self, things: Things) -> dict[str, frozenset[Value]]:
        """Where they can be now."""
        zone, found = self.rules.places[0].name, dict(things.places)
        if zone in found and found[zone] <= self.rules.fixed:
            return {zone: found[zone]}
        for entry in self.log[things.since :] if found else ():
            if entry is None:
                return {}
            if entry[0] in found:
                found[entry[0]] |= entry[1]
        return found

    def of(self, term: Term) -> Things | Plain:
        if term.type.kind in ("ref", "set"):
            return self.things(term)
        if term.type.kind == "int":
            return Plain(self.filter(term), *self.bounds(term))
        return Plain(self.filter(term), words=self.words(term))

    def words(self, term: Term) -> frozenset[str]:
        match term:
            case Const(value=str(word)):
                return frozenset([word])
            case Var(name=name) if isinstance(known := self.known.get(name), Plain):
                return known.words
            case Op(name="ite", args=(_, yes, no)):
                one, other = self.words(yes), self.words(no)
                return one and other and one | other
        return frozenset()

    def things(self, term: Term) -> Things:
        match term:
            case Var(name=name):
                known = self.known.get(name)
                return (
                    known if isinstance(known, Things) else Things(most=1 if term.type.kind == "ref" else inf)
                )
            case Const(value=value) if not value:
                return NOTHING
            case Op(name="ite", args=(test, yes, no)):
                sides = self.narrowed(self.things(yes), test, yes), self.narrowed(self.things(no), ~test, no)
                either: Things = self.either(*sides)
                return either
            case Fold(kind="least", member=member, where=where):
                return replace(self.group(member, where), most=1)
        return Things(most=1)

    def group(self, member: Var, where: Term) -> Things:
        named = (source_of(part, member) for part in conjuncts(where))
        sources = [self.things(one) for one in named if one is not None]
        everything = Things(
            most=min((one.most for one in sources), default=inf),
            provided=frozenset().union(*(one.provided for one in sources)),
            is_this=any(one.is_this for one in sources),
        )
        for ref in _present(where):
            if isinstance(ref, Get) and ref.field in self.rules.axioms and ref.thing is member:
                where &= self.rules.axioms[ref.field](member)
        found = self.narrowed(everything, where, member)
        earlier = next((one.picked_in for one in sources if one.picked_in), frozenset())
        return replace(found, picked_in=earlier or found.places.get(self.rules.places[0].name, frozenset()))

    def assume(self, condition: Term) -> None:
        """Takes in what it says of a number's least value."""
        for part in conjuncts(condition):
            match part:
                case Op(name="not", args=(Op(name="le", args=(Var() as number, Const(value=limit))),)):
                    low, high = self.bounds(number)
                    self.known[number.name] = Plain(self.filter(number), max(low, limit + 1), high)

    def narrowed(self, things: Things, condition: Term, member: Term) -> Things:
        test = combine("and", self._described(things), self.filter(condition, member))
        fits, places = filters.split(test, self._places)
        return NOTHING if fits is False else replace(things, fits=fits, places=places, since=len(self.log))

    def either(self, one: Any, other: Any) -> Any:
        if one is other:
            return one
        if isinstance(one, Plain):
            same = one.value == other.value and type(one.value) is type(other.value)
            words = one.words and other.words and one.words | other.words
            return Plain(
                one.value if same else None, min(one.low, other.low), max(one.high, other.high), words
            )
        if one.fits is False or other.fits is False:
            return replace(other if one.fits is False else one, sure=False)
        ours, theirs = self.places(one), self.places(other)
        return Things(
            combine("or", one.fits, other.fits),
            {name: ours[name] | theirs[name] for name in ours if name in theirs},
            len(self.log),
            max(one.most, other.most),
            one.provided & other.provided,
            one.is_this and other.is_this,
            one.picked_in and other.picked_in and one.picked_in | other.picked_in,
            one.sure and other.sure,
        )

    def _described(self, things: Things) -> Filter:
        places = (("at", name, values) for name, values in sorted(self.places(things).items()))
        return combine("and", things.fits, *places)

    def filter(self, term: Term, member: Term | None = None) -> Filter:
        """The term, as far as it turns on `member` being a card of some kind in some place."""
        match term:
            case Const(value=value):
                return value if term.type.kind in ("int", "bool", "symbol") else None
            case Var(name=name):
                known = self.known.get(name)
                return known.value if isinstance(known, Plain) else None
            case Because(term=inner):
                return self.filter(inner, member)
            case Get(field=column, thing=thing):
                return self._figure(column, thing, member)
            case Op(name="has", args=(Get(field=column, thing=Term() as thing), Const(value=tag))):
                return self._tag(column, thing, tag, member)
            case Op(name="eq" | "in", args=(left, right)) if left.type.kind in ("ref", "set"):
                if left is right:
                    return True
                if isinstance(right, Const) and not right.value and self.things(left).sure:
                    return False
                source = None if member is None else source_of(term, member)
                return None if source is None else combine("maybe", self._described(self.things(source)))
            case Op(name="eq", args=(Get(field=column, thing=thing), other)) if (
                column.name in self.values and _same(thing, member)
            ):
                if isinstance(other, Const):
                    return "at", column.name, frozenset([other.value])
                return combine("maybe", ("at", column.name, words)) if (words := self.words(other)) else None
            case Op(name=name, args=args) if name not in ("has", "union"):
                return combine(name, *(self.filter(arg, member) for arg in args))
        return None

    def _figure(self, column: Field, thing: Term | None, member: Term | None) -> Filter:
        rules = self.rules
        if column.type.kind == "bool" and column.name in self.values and _same(thing, member):
            return "at", column.name, frozenset([True])
        if column.type.kind in ("tags", "ref"):
            return None
        if column not in rules.figures:
            return ("was", column.name, column.default) if column in rules.alterable else None
        if _same(thing, member):
            return "its", column.name
        return self._figures.get(column) if thing is not None and self._is_this(thing) else None

    def _tag(self, column: Field, thing: Term, tag: str, member: Term | None) -> Filter:
        lacking = ("had", column.name) if column in self.rules.alterable else False
        if column not in self.rules.figures:
            return lacking or None
        if _same(thing, member):
            return "has", column.name, tag
        if column in self._figures and self._is_this(thing):
            return tag in self._figures[column] or lacking
        return None

    def _is_this(self, thing: Term) -> bool:
        things = self.things(thing)
        return things.is_this and things.sure

    def bounds(self, term: Term) -> tuple[float, float]:
        match term:
            case Const(value=value):
                return value, value
            case Var(name=name) if isinstance(known := self.known.get(name), Plain):
                return known.low, known.high
            case Get(field=column) if column in self.rules.counters:
                return 0, inf
            case Fold(kind="count", member=member, where=where):
                return 0, self.group(member, where).most
            case Op(name="add" | "sub" as name, args=(left, right)):
                (a, b), (c, d) = self.bounds(left), self.bounds(right)
                return (a + c, b + d) if name == "add" else (a - d, b - c)
            case Op(name="ite", args=(test, yes, no)):
                (a, b), (c, d) = self.bounds(yes), self.bounds(no)
                match test:
                    case Op(name="le", args=(less, more)) if less is yes and _equal(more, no):
                        return min(a, c), min(b, d)
                    case Op(name="le", args=(less, more)) if more is yes and _equal(less, no):
                        return max(a, c), max(b, d)
                return min(a, c), max(b, d)
        return -inf, inf


def _present(condition: Term) -> list[Term]:
    """The refs that it says are not missing."""
    found, equal = [], []
    for part in conjuncts(condition):
        match part:
            case Op(name="not", args=(Op(name="eq", args=(ref, Const(value=0))),)):
                found.append(ref)
            case Op(name="eq", args=(one, other)):
                equal.append((one, other))
    return found + [one for one, other in equal if other in found]


def _equal(one: Term, other: Term) -> bool:
    return one is other or (isinstance(one, Const) and isinstance(other, Const) and one.value == other.value)


def _same(term: Term | None, member: Term | None) -> bool:
    named_alike = isinstance(term, Var) and isinstance(member, Var) and term.name == member.name
    return member is not None and (term is member or named_alike)


def source_of(condition: Term, member: Term) -> Term | None:
    """The ref or set that the condition says the member is in."""
    match condition:
        case Op(name="eq" | "in", args=(source, other)) if _same(other, member):
            return source
        case Op(name="eq", args=(other, source)) if _same(other, member):
            return source
    return None
