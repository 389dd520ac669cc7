"""Decisions as unknowns. Whatever the state, the facts about a decision can be met, so none hides a run."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from ..lang import program as forms
from ..lang.program import Block
from ..lang.terms import BOOL, Const, Term, Var
from ..values import by_value
from .budget import TooLargeError
from .formulas import Formula
from .translate import SymbolicState
from .world import Column, World, remembered

T = TypeVar("T")

DECIDED = "_decided"
"""How the name of each unknown of a decision begins."""

_MAX_LISTED = 24


@by_value
class Site:
    """One decision, or one stretch of forgotten code: its kind, when it matters, and all that it depends on."""

    kind: Hashable
    live: Formula
    who: Formula | None
    """The player who decides; 0 for chance; None for forgotten code."""
    values: Sequence[Formula] = ()
    columns: Sequence[tuple[str, Column]] = ()
    """Each with its sort."""


class Choices:
    """Leaves every decision free. `verifier.smt.pairing` ties those of two programs together."""

    through_unread = False
    """Whether unread text is an unknown effect that the run goes on from, rather than its end."""

    def __init__(self, world: World) -> None:
        self.world, self.f = world, world.f

    def unknown(
        self, site: Site, state: SymbolicState, make: Callable[[], T], facts: Callable[[T], Formula]
    ) -> T:
        made = make()
        self.world.facts.append(self.f.implies(site.live, facts(made)))
        return made

    def arrange(self, branch: forms.Branch) -> Sequence[forms.Option]:
        return branch.options

    def prefer(self, site: Site, value: Formula, low: Formula, high: Formula) -> None:
        """Called with each number that a player picks freely from a range, for a subclass to fix."""

    def opaque(
        self,
        shape: Hashable,
        state: SymbolicState,
        guard: Formula,
        inputs: Sequence[tuple[str, Column]],
        variables: Sequence[Var],
        make: Callable[[], T],
    ) -> T:
        values = [state.variable(var) for var in variables if var.type.kind != "set"]
        values += [column(0) for sort, column in inputs if not sort]
        columns = [(var.type.of, state.variable(var)) for var in variables if var.type.kind == "set"]
        columns += [(sort, column) for sort, column in inputs if sort]
        return self.unknown(Site(shape, guard, None, values, columns), state, make, lambda _: True)

    def branch(
        self, branch: forms.Branch, state: SymbolicState, guard: Formula
    ) -> list[tuple[Formula, Block]]:
        f, options = self.f, self.arrange(branch)
        allowed = [state.value(option.allowed) for option in options]
        site = Site(
            ("branch", len(options)), f.and_(guard, f.or_(*allowed)), state.value(branch.who), allowed
        )
        taken = self._number(
            site, state, lambda n: f.or_(*(f.and_(f.eq(n, i), a) for i, a in enumerate(allowed)))
        )
        first: Formula = 0
        last: Formula = 0
        for number, is_allowed in enumerate(allowed):
            last = f.ite(is_allowed, number, last)
            first = f.ite(allowed[-1 - number], len(allowed) - 1 - number, first)
        self.prefer(site, taken, last, first)
        return [(f.and_(f.eq(taken, n), allowed[n]), option.body) for n, option in enumerate(options)]

    def decide(self, statement: forms.Statement, state: SymbolicState, guard: Formula) -> dict[str, Any]:
        match statement:
            case forms.Choose(target=target):
                return {target.name: self._choose(statement, state, guard)}
            case forms.Pick(target=target, member=member, where=where, who=who):
                return {
                    target.name: self.one_of(member.type.of, state.fitting(member, where), who, state, guard)
                }
            case forms.Subset(target=target):
                return {target.name: self._subset(statement, state, guard)}
        assert isinstance(statement, forms.Chance)
        return self._chance(statement, state, guard)

    def one_of(
        self, sort: str, fits: Column, who: Term | None, state: SymbolicState, guard: Formula
    ) -> Formula:
        f, world = self.f, self.world
        possible = state.anything(sort, fits)
        if possible is False:
            return 0
        site = Site(("pick", sort), f.and_(guard, possible), _who(who, state), (), [(sort, fits)])
        thing = self.unknown(
            site,
            state,
            lambda: f.constant(f"{DECIDED}.{sort}", False),
            lambda t: f.and_(
                world.well_typed(world.schema.sorts[sort].ref, t, False), fits(t), world.single(sort, t)
            ),
        )
        return f.ite(site.live, thing, 0)

    def _number(self, site: Site, state: SymbolicState, facts: Column) -> Formula:
        return self.unknown(site, state, lambda: self.f.constant(f"{DECIDED}.chosen", False), facts)

    def _choose(self, choose: forms.Choose, state: SymbolicState, guard: Formula) -> Formula:
        f = self.f
        low, high, allowed = (
            state.value(choose.low),
            state.value(choose.high),
            state.of(choose.target, choose.allowed),
        )
        who = state.value(choose.who)
        if choose.hurdles:
            shape = "successes", *(out_of for _, out_of in choose.hurdles)
            site = Site(shape, guard, 0, [high, *(state.value(ways) for ways, _ in choose.hurdles)])
            return self._number(site, state, lambda n: f.and_(f.le(low, n), f.le(n, high)))
        if isinstance(choose.allowed, Const):
            possible = f.and_(f.le(low, high), choose.allowed.value)
            site = Site("number", f.and_(guard, possible), who, [low, high])
        elif isinstance(low, int) and isinstance(high, int) and high - low < _MAX_LISTED:
            each = [allowed(number) for number in range(low, high + 1)]
            possible = f.or_(*each)
            site = Site(("one of", low, high), f.and_(guard, possible), who, each)
        else:
            raise TooLargeError("a choice of number with a condition needs a short range of constants")
        number = self._number(site, state, lambda n: f.and_(f.le(low, n), f.le(n, high), allowed(n)))
        if isinstance(choose.allowed, Const):
            self.prefer(site, number, low, high)
        return f.ite(possible, number, f.sub(low, 1))

    def _chance(self, chance: forms.Chance, state: SymbolicState, guard: Formula) -> dict[str, Any]:
        f, targets = self.f, chance.targets
        rows = [
            [self.world.code(t.type, v) for t, v in zip(targets, row, strict=True)]
            for row, _ in chance.outcomes
        ]
        values = self.unknown(
            Site(("chance", chance.outcomes), guard, 0),
            state,
            lambda: [f.constant(f"{DECIDED}.rolled", target.type.kind == "bool") for target in targets],
            lambda made: f.or_(*(f.and_(*map(f.eq, made, row)) for row in rows)),
        )
        return {target.name: value for target, value in zip(targets, values, strict=True)}

    def _subset(self, subset: forms.Subset, state: SymbolicState, guard: Formula) -> Column:
        f, world, sort = self.f, self.world, subset.member.type.of
        fits = state.fitting(subset.member, subset.where)
        available = world.over("count", sort, fits)
        low = f.maximum(0, f.minimum(state.value(subset.low), available))
        high = available if subset.high is None else f.minimum(state.value(subset.high), available)
        high = low if subset.who is None else f.maximum(low, high)
        key = None if subset.order is None else state.of(subset.member, subset.order)
        columns = [(sort, fits)] + ([(sort, lambda t: f.ite(fits(t), key(t), 0))] if key else [])
        live = f.and_(guard, f.le(1, high))
        site = Site(("subset", sort, key is None), live, _who(subset.who, state), [low, high], columns)

        def members(taken: Column) -> Column:
            return remembered(lambda thing: f.mark(thing, fits(thing), taken(thing)))

        def facts(taken: Column) -> Formula:
            chosen = members(taken)
            size = world.over("count", sort, chosen)
            self.prefer(site, size, low, high)
            if key is None:
                return f.and_(f.le(low, size), f.le(size, high))
            edge = f.constant(f"{DECIDED}.edge", False)

            def misplaced(thing: Formula) -> Formula:
                in_order = f.ite(taken(thing), f.le(key(thing), edge), f.le(edge, key(thing)))
                return f.and_(fits(thing), f.not_(in_order))

            return f.and_(f.eq(size, low), f.not_(world.over("some", sort, misplaced)))

        chosen = members(
            self.unknown(site, state, lambda: world.function(f"{DECIDED}.taken", sort, BOOL, _untyped), facts)
        )
        return remembered(lambda thing: f.and_(live, chosen(thing)))


def _who(who: Term | None, state: SymbolicState) -> Formula:
    decider: Formula = 0 if who is None else state.value(who)
    return decider


def _untyped(_thing: Formula, _value: Formula) -> Formula:
    return True
