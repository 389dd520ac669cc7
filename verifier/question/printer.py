"""Terms back to the question language, by finding the names whose meanings they are made of."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterator, Mapping
from itertools import combinations

from ..errors import InputError
from ..lang.fingerprint import fingerprint
from ..lang.groups import Group
from ..lang.terms import Because, Const, Fold, Op, Term, Var, conjuncts
from .names import Names, View

_SIGNS = {"add": "+", "sub": "-", "mul": "*", "div": "//", "le": "<=", "eq": "=="}
_NEGATED = {"le": ">", "eq": "!="}


def as_question(term: Term, names: Names) -> str:
    """The term, about the state before the step. Raises `InputError` where no names can say it."""
    return _Printer(names, dict(names.game), 0).say(term)


def _key(term: Term, free: frozenset[str]) -> Hashable:
    variables: dict[str, Var] = {}
    return fingerprint(term, variables), tuple(name if name in free else "" for name in variables)


def _parts(term: Term) -> list[Term]:
    return [
        inner
        for part in conjuncts(term)
        for inner in (_parts(part.term) if isinstance(part, Because) else [part])
        if not isinstance(inner, Const) or not inner.value
    ]


class _Printer:
    def __init__(self, names: Names, roots: Mapping[str, View], depth: int) -> None:
        self._names, self._roots, self._depth = names, roots, depth
        self._views = [found for name, view in roots.items() for found in self._named(name, view, 2)]
        self._free = frozenset(view.name for view in roots.values() if isinstance(view, Var))
        terms = [(_key(view, self._free), name) for name, view in self._views if isinstance(view, Term)]
        self._terms = dict(sorted(terms, key=lambda pair: -pair[1].count(".")))

    def _named(self, name: str, view: View, depth: int) -> Iterator[tuple[str, View]]:
        yield name, view
        if isinstance(view, Mapping):
            inner = dict(view)
        elif isinstance(view, Term) and view.type.kind == "ref" and depth:
            inner = {key: field(view) for key, field in self._names.things.get(view.type.of, {}).items()}
        else:
            inner = {}
        for key, part in inner.items():
            yield from self._named(f"{name}.{key}", part, depth - isinstance(view, Term))

    def say(self, term: Term, nested: bool = False) -> str:
        if (name := self._terms.get(_key(term, self._free))) and (term.reads or term.type.kind == "ref"):
            return name
        match term:
            case Const(value=value) if term.type.kind in ("int", "bool", "symbol"):
                return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else str(value)
            case Because(term=inner):
                return self.say(inner, nested)
            case Fold(kind="any" | "count" | "sum"):
                return self._fold(term, nested)
            case Op():
                words = self._operation(term)
                return f"({words})" if nested else words
        raise InputError(
            "this condition cannot be put in the question language", "--given", "Write a formula."
        )

    def _operation(self, term: Op) -> str:
        def side(inner: Term) -> str:
            return self.say(inner, nested=isinstance(inner, Op) and inner.name not in ("add", "sub"))

        match term.name, term.args:
            case "not", (Op(name="le" | "eq" as name, args=(left, right)),):
                return f"{side(left)} {_NEGATED[name]} {side(right)}"
            case "not", (inner,):
                return f"not {self.say(inner, True)}"
            case "and" | "or", args:
                loose = ("or", "ite") if term.name == "and" else ("ite",)
                return f" {term.name} ".join(self.say(a, isinstance(a, Op) and a.name in loose) for a in args)
            case "ite", (test, yes, no):
                return f"{self.say(yes, True)} if {self.say(test, True)} else {self.say(no, True)}"
            case "has", (tags, tag):
                return f"{self.say(tag)} in {self.say(tags)}"
            case "le", (Const() as low, right):
                return f"{side(right)} >= {side(low)}"
            case "le" | "eq", (left, right):
                return f"{side(left)} {_SIGNS[term.name]} {side(right)}"
            case name, (left, right) if name in _SIGNS:
                return f"{self.say(left, True)} {_SIGNS[name]} {self.say(right, True)}"
        raise InputError("this condition refers to a choice", "--given", "Write a formula.")

    def _fold(self, fold: Fold, nested: bool) -> str:
        member, free = fold.member, self._free | {fold.member.name}
        wanted = {_key(part, free): part for part in _parts(fold.where)}
        groups = {
            name: {_key(part, free) for part in _parts(view.holds(member))}
            for name, view in self._views
            if isinstance(view, Group) and view.sort == member.type.of
        }
        variable = f"{member.type.of[0]}{self._depth or ''}"
        inner = _Printer(self._names, {**self._roots, variable: member}, self._depth + 1)
        pieces = []
        for collection, covered in _covering(groups, set(wanted)):
            tests = " and ".join(
                inner.say(part, part.type.kind == "bool" and _is_or(part))
                for key, part in wanted.items()
                if key not in covered
            )
            each = f"for {variable} in {collection}"
            if fold.kind == "sum" or (tests and fold.kind == "count"):
                value = inner.say(fold.value) if fold.kind == "sum" else "1"
                pieces.append(f"sum({value} {each}{f' if {tests}' if tests else ''})")
            elif fold.kind == "any":
                pieces.append(f"any({tests} {each})" if tests else f"{collection} > 0")
            else:
                pieces.append(collection)
        words = (" or " if fold.kind == "any" else " + ").join(pieces)
        return f"({words})" if len(pieces) > 1 or (nested and words.endswith("> 0")) else words


def _is_or(term: Term) -> bool:
    return isinstance(term, Op) and term.name in ("or", "ite")


def _covering(groups: Mapping[str, set[Hashable]], wanted: set[Hashable]) -> list[tuple[str, set[Hashable]]]:
    """The collection that says the most of a condition; or each player's, where it names neither."""
    fitting = [(name, parts) for name, parts in groups.items() if parts <= wanted]
    if fitting:
        return [max(fitting, key=lambda pair: len(pair[1]))]
    for (one, mine), (other, theirs) in combinations(groups.items(), 2):
        twins = one.count(".") == 1 and one.partition(".")[2] == other.partition(".")[2]
        if twins and mine & theirs <= wanted and len(mine - theirs) == 1:
            return [(one, mine & theirs), (other, mine & theirs)]
    raise InputError(
        "no collection of the question language holds these things", "--given", "Write a formula."
    )
