"""Lowers tests to conditions, and amounts to numbers."""

from __future__ import annotations

from collections.abc import Callable

from ...lang import builder as b
from ...lang.groups import Group, Predicate
from ...lang.program import Block
from ...lang.terms import Term, all_of, any_of, ite, lift, maximum, minimum
from ...text.failures import MisfitError, UnmodelledError
from ...text.nodes import walk
from .. import tree as t
from ..queries import is_definite, is_plural, sort_of
from .selection import Chosen, SelectionLowering, anything

_OPERATIONS: dict[str, Callable[[Term, Term], Term]] = {
    "plus": Term.__add__,
    "minus": Term.__sub__,
    "times": Term.__mul__,
    "difference": lambda one, other: maximum(one - other, other - one),
    "at most": minimum,
    "at least": maximum,
}
_RELATIONS: dict[str, Callable[[Term, Term], Term]] = {
    "exactly": Term.eq,
    "not": Term.ne,
    "at most": Term.__le__,
    "at least": Term.__ge__,
    "less": Term.__lt__,
    "more": Term.__gt__,
}


_SOME = t.Quantity("at least", t.Number(1))


class ConditionLowering(SelectionLowering):
    def test(self, test: t.Test, noun: t.Noun) -> Predicate:
        match test:
            case t.Is(kind=name) | t.Property(name=name):
                fits: Predicate = self.meaning(test, name)(self, test, noun)
                return fits
            case t.IsA(noun=kind):
                return self.candidates(kind).holds
            case t.Not(test=inner):
                fits = self.test(inner, noun)
                return lambda thing: ~fits(thing)
            case t.AllOf(tests=tests) | t.AnyOf(tests=tests):
                each, joined = [self.test(one, noun) for one in tests], _joiner(test)
                return lambda thing: joined(*(fits(thing) for fits in each))
            case t.Among() | t.Done() | t.In():
                return self.source(noun, test).holds
            case t.Of(holder=holder):
                return self.held_by(noun, holder)
            case t.Other(than=t.Things() as other):
                known = self.group(other)
                return lambda thing: (~known.holds(thing)).because("it must be another")
            case t.Has(figure=name) if (t.Has, name) in self.lexicon.meanings:
                has: Predicate = self.lexicon.meanings[t.Has, name](self, test, noun)
                return has
            case t.Has():
                return self.described_by(lambda thing: self.has(test, thing))
            case t.Having(things=things):
                held = things if noun.sort == "player" else _on_itself(things, noun.sort)
                return self.described_by(lambda _: self.holds(held, None))
            case t.Was(test=inner, before=int(effect)):
                return self._was(inner, noun, effect)
        raise UnmodelledError("the model cannot test a thing for this")

    def described_by(self, test: Predicate) -> Predicate:
        """For a test in which "itself" is the thing."""
        frozen = self.fork()

        def fits(thing: Term) -> Term:
            with self.setting(_described=thing, values=frozen.values, actor=frozen.actor):
                return test(thing)

        return fits

    def has(self, has: t.Has, thing: Term) -> Term:
        figure = self.figure_of(has.figure)
        return self.comparison(has.comparison)(figure(thing))

    def _was(self, test: t.Test, noun: t.Noun, effect: int) -> Predicate:
        """All the things that pass are noted at that moment, so it can lie anywhere, even in another's step."""
        targets = [getattr(node, "target", "") for node in walk(test)]
        if not 0 < effect <= self.effect or any(
            self._effect_of.get(label, effect) >= effect for label in targets if label
        ):
            raise UnmodelledError("it looks back to a moment at which that was not yet known")
        with b.record() as recording:
            passed = b.collect(self.everything(noun.sort).where(self.past_test(test, noun)))
        self.preludes[effect] = self.preludes.get(effect, Block()) + recording.block
        return passed.holds

    def past_test(self, test: t.Test, noun: t.Noun) -> Predicate:
        return self.test(test, noun)

    def condition(self, condition: t.Test) -> Term:
        match condition:
            case t.Not(test=inner):
                return ~self.condition(inner)
            case t.AllOf(tests=tests) | t.AnyOf(tests=tests):
                return _joiner(condition)(*[self.condition(one) for one in tests])
            case t.Holds(things=things, test=test):
                return self.holds(things, test)
            case t.Exists(things=things):
                return self.holds(things, None)
            case t.Compare(amount=amount, comparison=comparison):
                value, valued = self.worked_out(amount)
                return valued & self.comparison(comparison)(value)
            case t.Outcome(kind=kind, target=label):
                held: Term = self.result(label, kind)
                return held
            case t.Fact(name=name):
                fact: Term = self.meaning(condition, name)(self, condition)
                return fact
        raise TypeError(condition)

    def holds(self, things: t.Things, test: t.Test | None) -> Term:
        """Whether as many things as the phrase names pass the test."""
        if isinstance(things, t.Both | t.Either):
            joined = all_of if isinstance(things, t.Both) else any_of
            return joined(*[self.holds(item, test) for item in things.items])
        noun = things.noun if isinstance(things, t.Pick) else t.Noun(sort_of(things))
        if isinstance(things, t.Pick) and self.is_taken(things):
            raise UnmodelledError("the model cannot test for these things")
        group = self.group(things)
        fits = anything if test is None else self.test(test, noun)
        if not isinstance(things, t.Pick) or things.quantity == t.THE:
            return (
                group.any() & group.all(fits) if is_plural(things) and group.only is None else group.any(fits)
            )
        if things.quantity == t.ALL:
            return group.all(fits)
        self.remember(things, self.tested(things, group.where(fits)))
        if things.quantity == t.Quantity("at most", t.Number(0)):
            return self.count(noun, group.where(fits)).eq(0)
        if things.quantity == _SOME and not self.counts_otherwise(noun):
            return group.any(fits)
        return self.comparison(things.quantity)(self.count(noun, group.where(fits)))

    def tested(self, pick: t.Pick, fitting: Group) -> Chosen:
        return Chosen(fitting)

    def counts_otherwise(self, noun: t.Noun) -> bool:
        return False

    def count(self, noun: t.Noun, fitting: Group) -> Term:
        return fitting.size

    # Amounts.

    def amount(self, amount: t.Amount) -> Term:
        match amount:
            case t.Number(value=value):
                return lift(value)
            case t.Count(things=t.Pick(noun=noun)):
                return self.count(noun, self.candidates(noun))
            case t.Figure():
                return self.figure(amount)
            case t.Result(name=name, target=label):
                earlier: Term = self.result(label, name)
                return earlier
            case t.Arithmetic(operation="divided", left=left, right=t.Number(value=size)):
                if not size:
                    raise MisfitError("nothing can be counted in groups of 0")
                return self.amount(left) // size if size > 1 else self.amount(left)
            case t.Arithmetic(operation=operation, left=left, right=None):
                return (self.amount(left) + int(operation == "half up")) // 2
            case t.Arithmetic(operation=operation, left=left, right=t.Amount() as right):
                if operation == "times" and t.Number not in (type(left), type(right)):
                    raise UnmodelledError("the model multiplies only by a printed number")
                return _OPERATIONS[operation](self.amount(left), self.amount(right))
            case t.Depending(usual=usual, condition=condition, other=other):
                otherwise = self.amount(usual)
                return ite(self.condition(condition), self.amount(other), otherwise)
        raise TypeError(amount)

    def figure_of(self, name: str) -> Predicate:
        figure: Predicate = self.meaning(t.Figure(name), name)(self, name)
        return figure

    def figure(self, figure: t.Figure) -> Term:
        """A meaning that is registered for `Count` takes the whole node. Any other is a figure of each thing."""
        if (t.Count, figure.name) in self.lexicon.meanings:
            whole: Term = self.lexicon.meanings[t.Count, figure.name](self, figure)
            return whole
        if figure.of is None:
            value: Term = self.meaning(figure, figure.name)(self, figure.name)
            return value
        summed = figure.over == "total" or figure.name in self.lexicon.units
        group, of_one = self.read_from(figure), self.figure_of(figure.name)
        if not (summed or figure.over or (is_plural(figure.of) is False and self._is_settled(figure.of))):
            raise UnmodelledError("several things have no one value")
        if figure.over in ("highest", "lowest"):
            return (group.highest if figure.over == "highest" else group.lowest)(of_one)
        return (
            of_one(group.only)
            if sort_of(figure.of) == "player" and group.only is not None
            else group.sum(of_one)
        )

    def _is_settled(self, things: t.Things) -> bool:
        return is_definite(things) or (isinstance(things, t.Pick) and self.is_taken(things))

    def read_from(self, figure: t.Figure) -> Group:
        things = figure.of
        if isinstance(things, t.Pick) and things.quantity not in (t.ALL, t.THE) and not self.is_taken(things):
            raise UnmodelledError("nothing can be picked inside a condition")
        return self.group(things)

    def worked_out(self, amount: t.Amount) -> tuple[Term, Term]:
        """An amount, and whether it has a value."""
        known = len(self.sources)
        return self.amount(amount), self.valued(known)

    def valued(self, since: int = 0) -> Term:
        """Whether the amounts that were worked out since that many sources all have a value."""
        found, self.sources = self.sources[since:], self.sources[:since]
        return all_of(*found)

    def comparison(self, quantity: t.Quantity) -> Predicate:
        relation = quantity.relation
        if relation in ("odd", "even"):
            return lambda value: (value % 2).eq(int(relation == "odd"))
        if not isinstance(quantity.amount, t.Amount) or relation not in (*_RELATIONS, "between"):
            raise UnmodelledError("it does not say how many")
        limit, valued = self.worked_out(quantity.amount)
        if quantity.upper is not None:
            upper = self.amount(quantity.upper)
            return lambda value: valued & (value >= limit) & (value <= upper)
        return lambda value: valued & _RELATIONS[relation](value, limit)


def _joiner(test: t.Test) -> Callable[..., Term]:
    return all_of if isinstance(test, t.AllOf) else any_of


def _on_itself(things: t.Things, sort: str) -> t.Things:
    assert isinstance(things, t.Pick)
    return things.but(noun=things.noun.but(tests=(*things.noun.tests, t.Of(t.itself(sort)))))
