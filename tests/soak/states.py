"""Random legal states: a walk of small changes from a state in which the step can happen."""

from dataclasses import replace
from itertools import product

from verifier.analysis.runs import from_state, stated_parts
from verifier.errors import InputError
from verifier.lang.schema import add_things, put, things
from verifier.lang.terms import TRUE, conjuncts, fields_in
from verifier.run.evaluate import State, compiled
from verifier.smt.problem import Problem
from verifier.smt.search import bounds_to_try, search

MOST_THINGS = 40


class Wanderer:
    """Changes fields that the program reads and copies things, keeping only what leaves the state legal."""

    def __init__(self, game, request, program, premise):
        self.schema, read = game.schema, fields_in(program.deep_reads(program.body.reads))
        self.columns = [
            column
            for name, column in self.schema.fields.items()
            if name in read and column.scope == "state" and not column.position
        ]
        laws = [part for lemma in self.schema.invariants for part in conjuncts(lemma.claim)]
        self._laws = [(fields_in(law.reads), compiled(law)) for law in (*laws, *stated_parts(game, premise))]
        self.firsts = [store for store in _samples(game, request) if self.is_legal(store, self.schema.fields)]
        self.firsts = self.firsts or _solved(self.schema, program, premise)

    def is_legal(self, store, changed):
        """Given that it was legal before these fields changed."""
        state = State(store)
        return all(holds(state) for reads, holds in self._laws if not reads.isdisjoint(changed))

    def wander(self, store, source, steps):
        for _ in range(steps if self.columns else 0):
            after = dict(store)
            if (
                changed := _change(self.schema, after, source.choice(self.columns), source)
            ) and self.is_legal(after, changed):
                store = after
        return store


def _samples(game, request):
    for sample in game.samples(request) if request.card else ():
        try:
            yield game.scenario(from_state(request, sample)).start
        except InputError:
            continue


def _solved(schema, program, premise):
    plain = Problem(schema, program, TRUE, schema.invariants, premise, through_unread=True)
    # Some moves, such as declining an action, can only follow another.
    later = replace(plain, lemmas=[*schema.invariants, *schema.helpers], unknown=("state", "history"))
    small = bounds_to_try(schema, program, [])[0]
    for bounds, problem in product((small.tight(), small), (plain, later)):
        if found := search(problem, bounds, shrink=False).store:
            return [found]
    return []


def _change(schema, store, column, source):
    """Gives the names of the fields that it has changed."""
    sort = schema.sorts.get(column.sort)
    rows = things(store, column.sort) if sort else [0]
    if sort and column is sort.exists:
        if sort.members or len(rows) >= MOST_THINGS:
            return []
        model = source.choice(rows) if rows else None
        row = {field: store[field.name][model] for field in sort.fields} if model else {}
        row |= {field: max(store[field.name]) + 1 for field in sort.fields if field.position}
        add_things(store, sort, [row])
        return [field.name for field in sort.fields]
    if not rows or (value := _value(store, column, source)) == store[column.name][row := source.choice(rows)]:
        return []
    put(store, column, row, value)
    return [column.name]


def _value(store, column, source):
    match column.type.kind:
        case "bool":
            return source.random() < 0.5
        case "int":
            return source.choice([0, 0, 1, 1, 2, 3, 4, 6, 9])
        case "ref":
            return source.choice([*things(store, column.type.of), column.default])
    return source.choice(column.type.values or store[column.name])
