"""Holds the encoder to the interpreter from concrete states. States that are alike share one encoding."""

from functools import cache

from verifier.lang.schema import things
from verifier.lang.terms import age
from verifier.run.evaluate import compiled
from verifier.run.explore import Budget, all_ends
from verifier.run.machine import Machine
from verifier.smt.bounded import BoundedWorld
from verifier.smt.budget import limits
from verifier.smt.encoder import Encoder, Fuel
from verifier.smt.formulas import Formulas
from verifier.smt.problem import solver_for
from verifier.smt.solver import Outcome, Solver
from verifier.smt.unbounded import UnboundedWorld


class PinnedWorld(BoundedWorld):
    """The bounded world whose first state is one of some stores. A cell in which they differ is an unknown."""

    def __init__(self, schema, stores):
        super().__init__(schema, dict.fromkeys(schema.sorts, 0), bulk=False)
        self.slots = {
            name: max(len(store[sort.exists.name]) for store in stores) - 1
            for name, sort in schema.sorts.items()
        }
        self.stores, self.unknowns = stores, []

    def _first_values(self, field):
        @cache
        def cell(row):
            codes = _codes(self, field, row, self.stores)
            if len(codes) == 1:
                return codes[0]
            self.unknowns.append((field, row))
            return self.f.constant(f"{field.name}.{row}", field.type.kind == "bool")

        return self._lookup(self._slots(field.sort), cell, cell(0)) if field.sort else lambda _: cell(0)


def _codes(world, field, row, stores):
    """What the stores have in a cell. Of a thing that one lacks, it says only that it does not exist."""
    columns = [store[field.name] for store in stores]
    values = dict.fromkeys(column[row] for column in columns if row < len(column))
    if field.name.endswith(".exists") and any(row >= len(column) for column in columns):
        values[False] = None
    return [world.code(field.type, value) for value in values]


def watching(schema, program, terms):
    """A machine whose ends tell the terms apart, also where they name a thing by its number."""
    watched = frozenset().union(*(term.reads for term in terms), map(age, schema.sorts))
    return Machine(program, schema, watched=watched)


def values_at(ends, observed):
    """The values of the observed terms at every end. None where a run is not known to its end."""
    if any(end.status in ("unread", "endless") for end in ends):
        return None
    readers = list(map(compiled, observed))
    return {tuple([read(end.run.state) for read in readers]) for end in ends if end.status == "done"}


def interpreter_ends(schema, program, store, observed, budget=5_000):
    return values_at(list(all_ends(watching(schema, program, observed), store, Budget(budget))), observed)


class SharedContext:
    """Lends one z3 context to solvers in turn, as making one costs as much as thirty small queries."""

    def __init__(self):
        self._first, self._counted = Solver(Formulas()), 0

    def lend(self, solver):
        self._first._send(f"(pop)(set-option :rlimit 0)(push)(set-option :rlimit {limits().work})")
        solver._context = self._first._context

    def work(self):
        """z3's steps since the last call."""
        before, self._counted = self._counted, int(self._first._send("(get-info :rlimit)").split()[1][:-1])
        return self._counted - before


class _Encoding:
    """One solver. A question takes one of the stores as assumptions, and some of the observed terms."""

    def __init__(self, encoder, observed):
        self.world, self.f, self.cut = encoder.world, encoder.f, encoder.cut
        self.finals = {term: encoder.state.value(term) for term in observed}
        self.solver, self.unknowns = None, []
        self._equals = cache(
            lambda term, value: self.f.eq(self.finals[term], self.world.code(term.type, value))
        )
        self._holds = cache(self._cell_holds)

    def _cell_holds(self, field, row, value):
        return self.f.eq(self.world.initial(field.name)(row), self.world.code(field.type, value))

    def pins(self, store):
        return [
            self._holds(field, row, store[field.name][row])
            for field, row in self.unknowns
            if row < len(store[field.name])
        ] + [
            self._holds(field, row, False)
            for field, row in self.unknowns
            if row >= len(store[field.name]) and field.name.endswith(".exists")
        ]

    def ends_as(self, observed, end):
        return self.f.and_(*map(self._equals, observed, end))

    def admitted(self, assumed, ends):
        """How many of the ends the solver finds. One that is beyond its budget is no fault, but the last."""
        for found, (end, formula) in enumerate(ends):
            outcome = self.solver.check([*assumed, formula])
            assert outcome is not Outcome.UNSAT, f"the end {end} is missed"
            if outcome is Outcome.UNKNOWN:
                return found
        return len(ends)


class Exact(_Encoding):
    def __init__(self, schema, program, stores, observed, fuel):
        encoder = Encoder(PinnedWorld(schema, stores), program, fuel).run()
        super().__init__(encoder, observed)
        self.solver, self.unknowns = solver_for(self.world, encoder.allowed), self.world.unknowns

    def compare(self, store, observed, ends):
        """It admits the interpreter's ends, and no others. Gives the number of comparisons."""
        f, pins = self.f, self.pins(store)
        each = {end: self.ends_as(observed, end) for end in sorted(ends, key=repr)}
        uncut = [*pins, f.not_(self.cut)]
        others = self.solver.check([*uncut, f.not_(f.or_(*each.values()))])
        assert others is not Outcome.SAT, "an end that no run has"
        whole = self.cut is False or self.solver.check([*pins, self.cut]) is Outcome.UNSAT
        return (others is Outcome.UNSAT) + self.admitted(uncut, list(each.items())[: 12 if whole else 0])

    def admits(self, store, observed, ends):
        """It admits these ends, or says that it cut a run short. Gives how many it admits."""
        f, pins = self.f, self.pins(store)
        found = 0
        for end in sorted(ends, key=repr):
            fits = self.ends_as(observed, end)
            outcome = self.solver.check([*pins, f.not_(self.cut), fits])
            if outcome is not Outcome.SAT and not self.admitted(pins, [(end, f.or_(fits, self.cut))]):
                break
            found += outcome is Outcome.SAT
        return found


class AnySize(_Encoding):
    def __init__(self, schema, program, stores, observed, promise=lambda _: None, thorough=False):
        world = UnboundedWorld(schema, ("state", "history", "step"), thorough)
        encoder = Encoder(world, program, promise=promise).run()
        super().__init__(encoder, observed)
        f, held, self.sizes = self.f, list(encoder.allowed), {}
        rows = {name: sorted({t for store in stores for t in things(store, name)}) for name in schema.sorts}
        for name, sort in schema.sorts.items():
            exists, known = world.initial(sort.exists.name), rows[name]
            others = world.over("some", name, lambda t: f.and_(exists(t), *(f.ne(t, k) for k in known)))  # noqa: B023
            held.append(f.not_(others))
            self.sizes[name] = world.over("count", name, exists)
        for field in world.used:
            for row in rows[field.sort] if field.sort else [0]:
                if len(codes := _codes(world, field, row, stores)) == 1:
                    held.append(f.eq(world.initial(field.name)(row), codes[0]))
                else:
                    self.unknowns.append((field, row))
        cells = [world.initial(field.name)(row) for field, row in self.unknowns]
        self.solver = solver_for(world, held, [*self.finals.values(), *self.sizes.values(), *cells])

    def compare(self, store, observed, ends):
        """It admits the interpreter's ends, so it can prove nothing false. Gives the number of comparisons."""
        sizes = [self.f.eq(size, len(things(store, name))) for name, size in self.sizes.items()]
        each = [(end, self.ends_as(observed, end)) for end in sorted(ends, key=repr)[:6]]
        return self.admitted([*self.pins(store), *sizes], each)

    admits = compare


def check_exact(schema, program, store, observed, ends, fuel=Fuel(8, 2)):  # noqa: B008
    return Exact(schema, program, [store], observed, fuel).compare(store, observed, ends)


def check_sound(schema, program, store, observed, ends, promise=lambda _: None, thorough=False):
    return AnySize(schema, program, [store], observed, promise, thorough).compare(store, observed, ends)
