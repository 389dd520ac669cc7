"""Random legal states: a walk of small changes from a state in which the step can happen."""

from verifier.analysis.runs import from_state, meets_premise
from verifier.errors import InputError
from verifier.lang.schema import add_things, put, things
from verifier.lang.terms import TRUE, fields_in
from verifier.run.evaluate import State, evaluate
from verifier.smt.problem import Problem
from verifier.smt.search import bounds_to_try, search

MOST_THINGS = 40


def first_stores(game, request, program, premise):
    """The game's samples; else whatever the solver finds."""
    stores = []
    for sample in game.samples(request) if request.card else ():
        try:
            stores.append(game.scenario(from_state(request, sample)).start)
        except InputError:
            continue
    stores = [store for store in stores if is_legal(game, store, premise)]
    if not stores:
        problem = Problem(game.schema, program, TRUE, game.schema.invariants, premise, through_unread=True)
        found = search(problem, bounds_to_try(game.schema, program, [])[0], shrink=False).store
        stores = [found] if found else []
    return stores


def is_legal(game, store, premise):
    legal = all(evaluate(lemma.claim, State(store)) for lemma in game.schema.invariants)
    return legal and meets_premise(game, premise, store)


def wander(game, store, premise, names, source, steps=10):
    """Changes fields among `names` and copies things, keeping only the changes that leave the state legal."""
    schema, read = game.schema, fields_in(names)
    columns = [
        c for name, c in schema.fields.items() if name in read and c.scope == "state" and not c.position
    ]
    for _ in range(steps if columns else 0):
        changed = dict(store)
        _change(schema, changed, source.choice(columns), source)
        if is_legal(game, changed, premise):
            store = changed
    return store


def _change(schema, store, column, source):
    sort = schema.sorts.get(column.sort)
    rows = things(store, column.sort) if sort else [0]
    if sort and column is sort.exists:
        if not sort.members and len(rows) < MOST_THINGS:
            model = source.choice(rows) if rows else None
            row = {field: store[field.name][model] for field in sort.fields} if model else {}
            row |= {field: max(store[field.name]) + 1 for field in sort.fields if field.position}
            add_things(store, sort, [row])
    elif rows:
        put(store, column, source.choice(rows), _value(store, column, source))


def _value(store, column, source):
    match column.type.kind:
        case "bool":
            return source.random() < 0.5
        case "int":
            return source.choice([0, 0, 1, 1, 2, 3, 4, 6, 9])
        case "ref":
            return source.choice([*things(store, column.type.of), column.default])
    return source.choice(column.type.values or store[column.name])
