"""The plain wordings' trees as formulas."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from typing import Any

from ..cards import tree as t
from ..text.failures import MisfitError
from ..values import by_value, mutable
from . import tree as q
from .entries import Entries, Entry
from .plain import RELATIONS

_OPERATIONS = {"plus": "{} + {}", "minus": "{} - {}", "times": "{} * {}"}
_OPERATIONS |= {"at most": "min({}, {})", "at least": "max({}, {})"}
AS_DONE = "as it was done"
"""The moment of the things that `done` counts."""


@by_value
class Thing:
    sort: str
    """Empty for the subject of a name that has no owner."""
    path: str
    moment: Any = None
    """For a loop's variable, the moment of its collection."""
    variable: str = ""


@by_value
class Scope:
    moment: Any
    it: Thing | None = None
    taken: tuple[str, ...] = ()

    def over(self, sort: str, moment: Any) -> tuple[Scope, Thing]:
        """Inside a loop."""
        name = sort[0] + str(len(self.taken) or "")
        member = Thing(sort, "", moment, name)
        return Scope(moment, member, (*self.taken, name)), member


def joined(word: str, parts: Iterable[str]) -> str:
    return f" {word} ".join(f"({part})" for part in dict.fromkeys(parts)) or str(word == "and")


def settled(bound: t.Quantity) -> t.Quantity:
    if bound.relation not in (*RELATIONS, "") or not isinstance(bound.amount, t.Number):
        raise MisfitError("it does not say how many")
    return bound if bound.relation else bound.but(relation="exactly")


def compared(amount: str, bound: t.Quantity) -> str:
    bound = settled(bound)
    if bound == q.SOME:
        return f"{amount} > 0"
    return f"{amount} {RELATIONS[bound.relation]} {bound.amount.value}"


def counted(sources: Iterable[tuple[str, list[str]]], variable: str, bound: t.Quantity) -> str:
    """That so many members of these collections pass their tests."""
    sources, bound = list(sources), settled(bound)
    if bound in (q.SOME, q.NONE) and any(tests for _, tests in sources):
        some = joined(
            "or",
            (
                f"any({joined('and', tests)} for {variable} in {of})" if tests else f"{of} > 0"
                for of, tests in sources
            ),
        )
        return some if bound == q.SOME else f"not ({some})"
    return compared(" + ".join(size(of, variable, tests) for of, tests in sources), bound)


def size(collection: str, variable: str, tests: list[str]) -> str:
    return f"sum(1 for {variable} in {collection} if {joined('and', tests)})" if tests else collection


@mutable
class Formulas:
    entries: Entries
    effects: Mapping[int, str] = field(default_factory=dict)
    """The words of each."""

    def claim(self, tree: Any, scope: Scope) -> str:
        match tree:
            case q.Truth():
                return "True"
            case t.Not(test=inner):
                return f"not ({self.claim(inner, scope)})"
            case t.AllOf(tests=parts) | t.AnyOf(tests=parts):
                return joined(
                    "and" if isinstance(tree, t.AllOf) else "or", [self.claim(x, scope) for x in parts]
                )
            case q.Iff(one=one, other=other):
                return f"({self.claim(one, scope)}) == ({self.claim(other, scope)})"
            case q.At(moment=moment, inner=inner):
                return self.claim(inner, replace(scope, moment=self.moment(moment)))
            case q.Relation(left=left, relation=relation, right=right):
                return f"({self.amount(left, scope)}) {RELATIONS[relation]} ({self.amount(right, scope)})"
            case q.Says(subject=subject, predicate=predicate):
                return self.says(subject, predicate, scope)
            case q.Instructed(verb=verb, actor=actor, what=what, bound=bound, such=such):
                inner, member = scope.over(what or "thing", AS_DONE)
                tests = [self.says(q.IT, such, inner)] if such else []
                return counted(
                    [(done(verb, what, actor and actor.name), tests)], member.variable, bound or q.SOME
                )
        raise MisfitError("this is no claim")

    def says(self, subject: Any, predicate: Any, scope: Scope) -> str:
        match predicate:
            case t.Not(test=inner):
                return f"not ({self.says(subject, inner, scope)})"
            case t.AllOf(tests=parts) | t.AnyOf(tests=parts):
                word = "and" if isinstance(predicate, t.AllOf) else "or"
                return joined(word, [self.says(subject, part, scope) for part in parts])
            case q.At(moment=moment, inner=inner):
                return self.says(subject, inner, replace(scope, moment=self.moment(moment)))
            case q.Change() if isinstance(subject, q.Tally):
                return changed(
                    predicate, *(self.amount(subject, replace(scope, moment=x)) for x in (q.START, q.END))
                )
        return self.tested(self.thing(subject, scope), predicate, scope)

    def tested(self, thing: Thing, predicate: Any, scope: Scope) -> str:
        match predicate:
            case q.Such(claim=claim):
                return self.claim(claim, replace(scope, it=thing))
            case q.Same(other=other) if thing.sort and (rival := self.thing(other, scope)).sort == thing.sort:
                moment = q.START if rival.path == "this" else scope.moment
                return f"{self.path(thing, scope.moment)} == {self.path(rival, moment)}"
            case q.Flag(entry=name):
                return self.read(thing, self.entries[name], scope.moment)
            case q.Valued(entry=name, value=value):
                entry, called = self.entries[name], getattr(value, "name", value)
                word = (
                    called if entry.kind == "player" and entry.of else json.dumps(called, ensure_ascii=False)
                )
                path = self.read(thing, entry, scope.moment)
                return f"{word} in {path}" if entry.kind == "tags" else f"{path} == {word}"
            case q.Linked(entry=name, such=such):
                path = self.read(thing, entry := self.entries[name], scope.moment)
                if such is None:
                    return f"not not {path}"
                return joined(
                    "and", [path, self.says(q.IT, such, replace(scope, it=self.part(thing, entry)))]
                )
            case q.Bounded(entry=name, bound=bound, such=such, name=title):
                collection, variable, tests = self.members(thing, self.entries[name], such, title, scope)
                return counted([(collection, tests)], variable, bound)
        raise MisfitError("this cannot be said of it")

    def members(
        self, owner: Thing, entry: Entry, such: Any, title: str | None, scope: Scope
    ) -> tuple[str, str, list[str]]:
        path = self.read(owner, entry, scope.moment) + f"[{json.dumps(title, ensure_ascii=False)}]" * bool(
            title
        )
        inner, member = scope.over(entry.of or "thing", q.END if entry.total else scope.moment)
        return path, member.variable, [self.says(q.IT, such, inner)] if such else []

    def amount(self, tree: Any, scope: Scope) -> str:
        match tree:
            case t.Number(value=value):
                return str(value)
            case q.At(moment=moment, inner=inner):
                return self.amount(inner, replace(scope, moment=self.moment(moment)))
            case t.Arithmetic(operation=operation, left=left, right=right) if operation in _OPERATIONS:
                return _OPERATIONS[operation].format(*(f"({self.amount(x, scope)})" for x in (left, right)))
            case q.Tally(owner=owner, entry=name, such=such, name=title):
                return size(*self.members(self.thing(owner, scope), self.entries[name], such, title, scope))
            case q.Extent(deed=q.Instructed(verb=verb, actor=actor, what=what, such=such)):
                inner, member = scope.over(what, AS_DONE)
                tests = [self.says(q.IT, such, inner)] if such else []
                return size(done(verb, what, actor and actor.name), member.variable, tests)
            case q.Sum(members=q.At(moment=moment, inner=members)):
                return self.amount(tree.but(members=members), replace(scope, moment=self.moment(moment)))
            case q.Sum(members=q.Tally(owner=owner, entry=name, such=such), each=each):
                entry = self.entries[name]
                path, variable, tests = self.members(self.thing(owner, scope), entry, such, None, scope)
                worth = self.amount(each, scope.over(entry.of, q.END if entry.total else scope.moment)[0])
                return f"sum({worth} for {variable} in {path}{''.join(f' if {test}' for test in tests)})"
        raise MisfitError("this is no amount")

    def thing(self, tree: Any, scope: Scope) -> Thing:
        match tree:
            case Thing():
                return tree
            case q.Root(name="it") if scope.it:
                return scope.it
            case q.Root(name=name) if f":{name}" in self.entries:
                entry = self.entries[f":{name}"]
                return Thing(entry.of, "", q.END, name) if entry.bare else Thing(entry.of, name)
            case q.Stand(words=words):
                return Thing("", words)
            case q.EffectRef():
                return Thing("effect", str(self.effect(tree)))
            case q.Member(owner=owner, entry=name, index=index):
                found = self.part(self.thing(owner, scope), self.entries[name])
                return found if index is None else replace(found, path=f"{found.path}[{index}]")
        raise MisfitError("it is not clear what is meant")

    def part(self, owner: Thing, entry: Entry) -> Thing:
        _require_owner(owner, entry)
        if not entry.sort:
            if entry.bare and entry.kind == "thing":
                return Thing(entry.of, "", q.END, entry.key)
            return Thing(entry.of, entry.key, q.END if entry.bare else None)
        return replace(owner, sort=entry.of, path=f"{owner.path}.{entry.key}")

    def read(self, owner: Thing, entry: Entry, moment: Any) -> str:
        if entry.sort == "effect" == owner.sort:
            return f"{entry.key}({owner.path})"
        if entry.total and moment not in (q.START, q.END):
            raise MisfitError("what the step did is known only afterwards")
        return self.path(self.part(owner, entry), q.END if entry.total else moment)

    def path(self, thing: Thing, moment: Any) -> str:
        if thing.path.startswith("every("):
            if moment not in (q.START, q.END):
                raise MisfitError("this can be asked only of the start or the end")
            return thing.path if moment == q.START else f"after({thing.path})"
        if not thing.variable:
            if thing.moment:  # A name of the step.
                return thing.path if moment in (q.START, q.END) else self._no_such_moment()
            return {q.START: "", q.END: "end."}.get(moment, f"at({moment}).") + thing.path
        if moment == thing.moment:
            return thing.variable + thing.path
        if thing.moment == AS_DONE or moment not in (q.START, q.END):
            return self._no_such_moment()
        return f"{'before' if moment == q.START else 'after'}({thing.variable}){thing.path}"

    def _no_such_moment(self) -> str:
        raise MisfitError("this cannot be asked of that moment")

    def moment(self, moment: Any) -> Any:
        return self.effect(moment) if isinstance(moment, q.EffectRef) else moment

    def effect(self, effect: q.EffectRef) -> int:
        if effect.words is None:
            if effect.number is None or effect.number < 1 or effect.kind != "effect":
                raise MisfitError("this cannot be said of it")
            return effect.number
        wanted = _letters(effect.words)
        found = [number for number, words in self.effects.items() if _letters(words) == wanted]
        found = found or [number for number, words in self.effects.items() if wanted in _letters(words)]
        if len(found) != 1:
            raise MisfitError(
                f'{"several effects have" if found else "no effect has"} the words "{effect.words}"'
            )
        return found[0]


def done(verb: str, what: str, actor: str | None) -> str:
    return f"done({', '.join([json.dumps(verb), *[json.dumps(what)] * bool(what or actor), *filter(None, [actor])])})"


def changed(change: q.Change, before: str, after: str) -> str:
    if change.way == "same":
        return f"({after}) == ({before})"
    bound = settled(change.bound or q.SOME)
    sign, by = (">", "") if bound == q.SOME else (RELATIONS[bound.relation], str(bound.amount.value))
    if change.way == "down":
        sign = sign.translate(str.maketrans("<>", "><"))
    return f"({after}) {sign} ({before})" + f" {'+' if change.way == 'up' else '-'} {by}" * bool(by)


def _require_owner(owner: Thing, entry: Entry) -> None:
    if (owner.sort != entry.sort) if entry.sort else (owner.path != entry.subject or bool(owner.variable)):
        raise MisfitError("this cannot be said of it")


def _letters(words: str) -> str:
    return " " + " ".join("".join(x if x.isalnum() else " " for x in words.casefold()).split()) + " "
