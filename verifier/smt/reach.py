"""Compares the ends that two programs can reach, with their decisions left apart."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

from ..lang.terms import START, Term, relabel
from .bounded import BoundedWorld
from .choices import Choices, Site
from .encoder import Encoder, Fuel
from .formulas import BINDERS, Formula, Node
from .pairing import Pair, ends_differ
from .problem import assumed, solver_for
from .search import Bounds
from .solver import WORK, Outcome
from .translate import SymbolicState
from .unbounded import UnboundedWorld
from .world import World

T = TypeVar("T")
Policy = Literal["most", "least"]


class _Steered(Choices):
    """A player who always takes the first option and as much as is allowed, or the last and as little."""

    def __init__(self, world: World, policy: Policy) -> None:
        super().__init__(world)
        self._policy = policy

    def prefer(self, site: Site, value: Formula, low: Formula, high: Formula) -> None:
        self.world.facts.append(
            self.f.implies(site.live, self.f.eq(value, high if self._policy == "most" else low))
        )


class Separation:
    """Shows that from certain states one program has an end which the other cannot reach.

    Ends are told apart by the players' and the game's own fields and by `measures`, which renumbering things
    cannot change.
    """

    def __init__(self, pair: Pair, measures: Sequence[Term], policy: Policy, bounds: Bounds | None) -> None:
        """The old program is steered. Without `bounds`, what it shows holds at every size."""
        schema = pair.schema
        world: World = UnboundedWorld(schema) if bounds is None else BoundedWorld(schema, bounds.slots)
        self._f = f = world.f
        fuel = Fuel() if bounds is None else bounds.fuel
        old = Encoder(world, pair.old, fuel, choices=_Steered(world, policy)).run()
        new = Encoder(world, pair.new, fuel).run()
        same = []
        for name, field in world.fields.items():
            members = schema.sorts[field.sort].members if field.sort else ("game",)
            plain = field.compared and not field.seen_as and field.type.kind in ("int", "bool", "symbol")
            for thing in (
                range(len(members))
                if plain and (name in old.state.columns or name in new.state.columns)
                else ()
            ):
                same.append(f.eq(*(side.state.column(name)(thing + bool(field.sort)) for side in (old, new))))
        for measure in (relabel(term, {START: None}) for term in measures):
            if any(name in side.state.columns for name in measure.reads for side in (old, new)):
                same.append(f.eq(old.state.value(measure), new.state.value(measure)))
        self._first = [old.state.value(term) for term in measures]
        held = [*old.allowed, *new.allowed, f.not_(f.or_(old.cut, new.cut)), *same]
        held += assumed(world, pair.premise, pair.lemmas)
        self._solver = solver_for(world, held, self._first, WORK // 4)

    def needed(self, limits: Sequence[tuple[int, int, bool]]) -> list[tuple[int, int, bool]] | None:
        """Each limit is (measure, value, is an upper limit). Gives some that suffice, or None if all do not."""
        f, first = self._f, self._first
        formulas = [f.le(first[n], value) if upper else f.le(value, first[n]) for n, value, upper in limits]
        if self._solver.check(formulas) is not Outcome.UNSAT:
            return None
        core = self._solver.core(formulas)
        return [limit for limit, formula in zip(limits, formulas, strict=True) if formula in core]


class _Apart(Choices):
    """Keeps its facts and unknowns to itself, so that they can go under a quantifier."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.facts: list[Formula] = []
        self.sites: list[tuple[Site, object]] = []

    def unknown(
        self, site: Site, state: SymbolicState, make: Callable[[], T], facts: Callable[[T], Formula]
    ) -> T:
        made = make()
        self.facts.append(self.f.implies(site.live, facts(made)))
        self.sites.append((site, made))
        return made


def same_ends_by_one_player(pair: Pair) -> bool:
    """Proves equivalence where one player takes every decision, each a number, and learns nothing meanwhile."""
    return _covered(pair, swap=False) and _covered(pair, swap=True)


def _covered(pair: Pair, swap: bool) -> bool:
    """That no run of the one program is matched by no choices in the other."""
    world = UnboundedWorld(pair.schema, pair.unknown)
    f, choices = world.f, (_Apart(world), _Apart(world))
    programs = (pair.new, pair.old) if swap else (pair.old, pair.new)
    one, other = (Encoder(world, p, choices=c).run() for p, c in zip(programs, choices, strict=True))
    sites = [site for side in choices for site, _ in side.sites]
    unknowns = [made for _, made in choices[1].sites if isinstance(made, Node)]
    learns = any(field.name in side.state.columns for field in pair.schema.knowledge for side in (one, other))
    if learns or one.unread or other.unread or pair.arguments or len(unknowns) < len(choices[1].sites):
        return False
    deciders = {site.who for site in sites}
    if None in deciders or 0 in deciders:
        return False
    matched = f.and_(*choices[1].facts, *other.allowed, f.not_(ends_differ(world, one.state, other.state)))
    if _under_a_binder(matched, set(unknowns)):
        return False
    shared = [one.state.value(pair.within), *assumed(world, pair.premise, pair.lemmas), *choices[0].facts]
    live = [(site.live, site.who or 0) for site in sites]
    two_players = f.or_(*(f.and_(a, b, f.ne(p, q)) for a, p in live for b, q in live))
    solver = solver_for(world, [*shared, *one.allowed], [matched, two_players])
    if solver.check([two_players]) is not Outcome.UNSAT:
        return False
    solver.add_never(unknowns, matched)
    return solver.check() is Outcome.UNSAT


def _under_a_binder(formula: Formula, unknowns: set[Node]) -> bool:
    """A quantifier is a plain constant to the solver, so one that depends on an unknown would not follow it."""
    seen, waiting = set(), [(formula, False)]
    while waiting:
        node, inside = item = waiting.pop()
        if isinstance(node, Node) and item not in seen:
            seen.add(item)
            if inside and node in unknowns:
                return True
            waiting += [(arg, inside or node.op in BINDERS) for arg in node.args]
    return False
