"""Effects that repeat, or that list their options: "for each", "choose two", bullets."""

from __future__ import annotations

from verifier.game import (
    MisfitError,
    Term,
    become,
    each,
    let,
    times,
    when,
)

from ..state import schema as s
from ..state.zones import pool
from .base import GRAMMAR, CardScene, Clause, Deferred, clause, rule
from .connectives import fire, made_to, one_of
from .meanings import EVERY, Chosen, Noun, Target
from .picking import ANY, candidates, mention_bearer
from .references import recalled

Cases = tuple[tuple[tuple[str, ...], Clause], ...]


@rule("bullets", "• {bullet} [.]", "{bullets} • {bullet} [.]")
@rule("listed", "{option}", "{listed} , [or] {option}")
def more_options(scene: CardScene, *parts: Clause | tuple[Clause, ...]) -> tuple[Clause, ...]:
    return tuple(option for part in parts for option in (part if isinstance(part, tuple) else [part]))


GRAMMAR.include("bullet", "choice")
GRAMMAR.include("choice", "menu")
GRAMMAR.include("benefit", "menu")
rule("menu", "force {players} to {menu}")(made_to)


@rule("menu", "choose [and do] {number} [of the following] ([:] {bullets}|: {listed})")
def choose_some(
    scene: CardScene, count: int, bullets: tuple[Clause, ...] | None, listed: tuple[Clause, ...] | None
) -> Term:
    """Different options, one after the other (D24)."""
    options = bullets or listed or ()
    if not 0 < count < len(options):
        raise MisfitError("it must offer more options than are chosen")
    if count == 1:
        return one_of(scene, options)
    taken, full = [let(False) for _ in options], let(True, "full")
    with times(count):
        become(full, one_of(scene, options, taken) & full)
    scene.forget()
    return full


@rule("effect", "for each {card-noun} , {effect}", "for each {die-noun} [,] {effect}")
def for_each_kind(scene: CardScene, noun: Noun, effect: Clause) -> Term:
    return for_each(scene, Target(noun, EVERY), effect)


@rule("effect", "for {some-cards} , {effect}", "for {some-dice} , {effect}")
def for_each(scene: CardScene, target: Target, effect: Clause) -> Term:
    if target.quantity is not EVERY or target.noun.alike:
        raise MisfitError("it is not clear what is gone through")
    fire(scene)
    full = let(True, "full")
    with each(candidates(scene, target, ANY), scene.actor) as thing:
        chosen = Chosen.single(thing, *target.noun.labels)
        if {"die", "character"} <= chosen.labels:
            mention_bearer(scene, thing)
        scene.mention(chosen, *chosen.labels)
        become(full, effect() & full)
    scene.forget()
    return full


@rule("effect", "for each {token} [you] [just] <removed> [this way] , {effect}")
def for_each_token(scene: CardScene, token: str, done: str, effect: Clause) -> Term:
    return _repeated(scene, recalled(scene, token, f"were {done}"), effect)


def _repeated(scene: CardScene, count: Term, effect: Clause) -> Term:
    fire(scene)
    full = let(True, "full")
    with times(count):
        become(full, effect() & full)
    scene.forget()
    return full


@rule("cases", "{cases-head} • {symbol} - {effect} .", "{cases} • {symbol} - {effect} [.]")
def case(scene: CardScene, earlier: Cases, symbols: tuple[str, ...], effect: Clause) -> Cases:
    return (*earlier, (symbols, effect))


GRAMMAR.constant("cases-head", ":", ())


@rule("effect", r"if you have a die showing \( do all that apply \) {cases}")
def all_that_apply(scene: CardScene, cases: Cases) -> Term:
    full = let(True, "full")
    for symbols, effect in cases:
        with when(pool(scene.you).any(lambda die, names=symbols: s.shown(die).symbol.among(*names))):  # type: ignore[misc]
            fire(scene)
            become(full, clause(effect, "D26")[0] & full)
    scene.forget()
    return full


@rule("effect", "for every {number} {tally} , {effect}")
def for_every(scene: CardScene, size: int, tally: Deferred, effect: Clause) -> Term:
    if not size:
        raise MisfitError("it would never end")
    return _repeated(scene, tally() // size, effect)
