"""Choices between instructions, and lists of cases."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from verifier.game import (
    BOOL,
    MisfitError,
    Phrase,
    Predicate,
    Term,
    all_of,
    any_of,
    become,
    branch,
    let,
    variable,
)

from ..rules.calls import WHO
from .connectives import carry_out, guarded, link
from .nouns import Noun
from .scene import Action, Cards, CardScene, rule

Option = tuple[str, Callable[[], Term]]
Case = tuple[Predicate, Action]


def choose_among(scene: CardScene, options: Sequence[Option], count: int, chooser: Term) -> Term:
    """Several options are all chosen first, and then done in printed order."""
    if not 0 < count < len(options) <= 8:
        raise MisfitError("there must be more options than choices, and at most 8")
    scene.fire()
    since, before, done = len(scene.mentions), list(scene.mentions), variable(BOOL, "done")
    made, tail = [], (scene.tail, scene.tail_actor)

    def attempt(index: int) -> Term:
        scene.mentions = list(before)
        if index:
            link(scene, "or")
        result = options[index][1]()
        made.extend(scene.mentions[since:])
        return result

    flags = [variable(BOOL, "chosen") for _ in options] if count > 1 else []
    with branch(chooser, "an option") as choice:
        for picked in combinations(range(len(options)), count):
            with choice.option("; ".join(options[index][0] for index in picked)):
                for index in picked:
                    become(*((flags[index], True) if flags else (done, attempt(index))))
    if flags:
        results = [
            ~flag | guarded(scene, flag, partial(attempt, index), "or") for index, flag in enumerate(flags)
        ]
        become(done, all_of(*results))
    scene.mentions = before + made
    scene.obscure(since)
    scene.tested, (scene.tail, scene.tail_actor) = None, tail
    return done


@rule("options", "{statement} (;|; or|; or ,) {statement}", "{options} (;|; or|; or ,) {statement}")
def options_apart(_scene: CardScene, earlier: Action | list[Action], last: Action) -> list[Action]:
    return [*(earlier if isinstance(earlier, list) else [earlier]), last]


@rule("statement", "choose {number} [different options] : [either] {options}")
def choose(scene: CardScene, count: int, options: list[Action]) -> Term:
    span = scene.span
    done = choose_among(scene, [(option.text, option) for option in options], count, scene.actor)
    scene.listing = "options", span
    return done


@rule("statement", "choose {number} [different options] : {clause} , [{clause} ,] [{clause} ,] [or] {clause}")
def choose_briefly(scene: CardScene, count: int, *clauses: Action | None) -> Term:
    return choose_among(scene, _clauses(scene, clauses), count, scene.actor)


def _clauses(scene: CardScene, clauses: Sequence[Action | None]) -> list[Option]:
    return [(clause.text, partial(carry_out, scene, clause)) for clause in clauses if clause]


@rule(
    "statement",
    "[either] {clause} [,] or {clause} [<, your choice>]",
    "{clause} , [or] {clause} , or {clause} [<, your choice>]",
)
def alternatives(scene: CardScene, *parts: Action | str | None) -> Term:
    span, clauses = scene.span, [part for part in parts if isinstance(part, Phrase)]
    done = choose_among(scene, _clauses(scene, clauses), 1, scene.actor if parts[-1] is None else WHO)
    scene.listing = ("or", span) if ", or" in scene.text[slice(*span)] else None
    return done


@rule("statement", "{clause} , or {clause} for {bonus}")
def alternative_with_reward(scene: CardScene, first: Action, price: Action, reward: Action) -> Term:
    def second() -> Term:
        return guarded(scene, carry_out(scene, price), partial(carry_out, scene, reward), "to")

    return choose_among(scene, [*_clauses(scene, [first]), (price.text, second)], 1, scene.actor)


@rule("statement", "{clause} , {clause} , or , if {condition} , {clause}")
def alternatives_with_condition(
    scene: CardScene, one: Action, two: Action, allowed: Term, three: Action
) -> Term:
    last = three.text, lambda: guarded(scene, allowed, partial(carry_out, scene, three), "or")
    return choose_among(scene, [*_clauses(scene, [one, two]), last], 1, scene.actor)


@rule("kind-case", "{kind} , {statement}")
def kind_case(_scene: CardScene, kind: Noun, body: Action) -> Case:
    return kind.fits, body


@rule("number-case", "{number} [<+>|or {number}] (,|:) {statement}")
def number_case(_scene: CardScene, number: int, upwards: str | None, also: int | None, body: Action) -> Case:
    return (lambda n: n >= number if upwards else n.among(number, *([] if also is None else [also]))), body


@rule("kind-cases", "{kind-case} ; {kind-case} [; {kind-case}] [; {kind-case}]")
@rule("number-cases", "{number-case} ; {number-case} [; {number-case}] [; {number-case}]")
def cases(_scene: CardScene, *found: Case | None) -> list[Case]:
    return [case for case in found if case]


def _each_case(scene: CardScene, tests: Sequence[tuple[Term, Action]]) -> Term:
    """Every case that holds is done, as for a card with two types."""
    done = any_of(*[guarded(scene, test, body) for test, body in tests])
    scene.tested = None
    return done


@rule("statement", "if {reference} (is|'s) (a|an) . . . {kind-cases}")
def by_kind(scene: CardScene, cards: Cards, found: list[Case]) -> Term:
    return _each_case(scene, [(cards.group.any(fits), body) for fits, body in found])


@rule("statement", "if {amount} is : {number-cases}")
def by_number(scene: CardScene, amount: Term, found: list[Case]) -> Term:
    number = let(amount)
    return _each_case(scene, [(fits(number), body) for fits, body in found])
