"""Formulas in English. This is the one way in which a question or a condition is put into words."""

from __future__ import annotations

import ast
import copy
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..cards import queries
from ..cards import tree as t
from ..errors import InputError
from ..question.compile import plain_quotes, split_given
from ..question.syntax import parse
from ..text.nodes import walk
from ..text.printer import Printer
from ..text.tokens import tidy
from ..values import by_value
from . import tree as q
from .entries import Entry
from .formulas import AS_DONE
from .language import Language
from .plain import ORDINALS, quoted

_RELATIONS: dict[type, str] = {ast.Eq: "exactly", ast.NotEq: "not", ast.Lt: "less", ast.LtE: "at most"}
_RELATIONS |= {ast.Gt: "more", ast.GtE: "at least"}
_OPPOSITE = {"exactly": "not", "less": "at least", "more": "at most"}
_OPPOSITE |= {other: one for one, other in _OPPOSITE.items()}
_MIRRORED = {"less": "more", "more": "less", "at most": "at least", "at least": "at most"}
_OPERATIONS: dict[type, str] = {ast.Add: "plus", ast.Sub: "minus", ast.Mult: "times"}


class _NoWordsError(Exception):
    pass


@dataclass
class _Numbering(ast.NodeTransformer):
    name: str
    number: int

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(self.number) if node.id == self.name else node


@by_value
class _Path:
    """What a name leads to: a thing, or else an `entry` of one."""

    thing: Any
    sort: str
    moment: Any
    entry: Entry | None = None
    key: str = ""
    """The beginning of a key that has several parts."""
    title: str | None = None


@by_value
class _Scope:
    moment: Any
    """That which goes without saying."""
    variable: str = ""
    sort: str = ""
    asked: bool = False
    """It is what a question asks, which is read as about the end unless it says otherwise."""


class Phrasing:
    """Each gives None where some part has no words."""

    def __init__(
        self, language: Language, effects: Mapping[int, str] = {}, thens: Sequence[int] = ()
    ) -> None:
        self._language, self._entries, self._effects = language, language.entries, effects
        self._lists = {"effects": tuple(effects), "thens": thens}

    def question(self, formula: str) -> str | None:
        said = self._text("said-question", formula)
        return said and f"{said[0].upper()}{said[1:]}?"

    def statement(self, formula: str) -> str | None:
        """What the answer yes says."""
        return self._text("said-statement", formula)

    def condition(self, formula: str) -> str | None:
        """About the start."""
        return self._text("said-condition", formula)

    def claim(self, formula: str) -> str | None:
        """About the whole step."""
        return self._text("said-claim", formula)

    def amount(self, formula: str) -> str | None:
        return self._text("said-amount", formula)

    def _text(self, category: str, formula: str) -> str | None:
        try:
            if category == "said-amount":
                tree = self._amount(parse(formula.strip(), ""), _Scope(q.END))
            elif category in ("said-condition", "said-claim"):
                unsaid = q.START if category == "said-condition" else None
                tree = self._claim(parse(formula.strip(), ""), _Scope(unsaid))
            else:
                tree = self._query(formula, category == "said-statement")
        except (_NoWordsError, InputError):
            return None
        grammar = self._language.grammar_for(tree)
        if not Printer(grammar, {}, _is_plural).prints(category, tree):
            return None
        return Printer(grammar, {"quoted": quoted}, _is_plural).text(category, tree)

    def _query(self, formula: str, stating: bool) -> q.Query:
        head = re.match(r"(?is)\s*(can|always|never)\b(.*?)\??\s*$", plain_quotes(formula))
        if not head:
            raise _NoWordsError
        mode, (claim, given), scope = head[1].lower(), split_given(head[2]), _Scope(None)
        node = parse(claim.strip(), "")
        denied = stating and mode == "never" and not isinstance(node, ast.BoolOp)
        givens = () if given is None else (self._claim(parse(given.strip(), ""), scope),)
        return q.Query(
            "always" if denied else mode, self._claim(node, _Scope(None, asked=True), not denied), givens
        )

    # Claims.

    def _claim(self, node: ast.expr, scope: _Scope, positive: bool = True) -> Any:
        match node:
            case ast.Constant(value=True) | ast.Name(id="true") if positive:
                return q.Truth()
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                return self._claim(inner, scope, not positive)
            case ast.BoolOp(op=operator, values=values):
                kind = t.AllOf if isinstance(operator, ast.And) == positive else t.AnyOf
                return _list(kind, [self._claim(value, scope, positive) for value in values])
            case ast.Compare(left=left, ops=[_, _, *_] as signs, comparators=rest):
                pairs = [
                    ast.Compare(a, [sign], [b])
                    for a, sign, b in zip([left, *rest], signs, rest, strict=False)
                ]
                return self._claim(ast.BoolOp(ast.And(), list(pairs)), scope, positive)
            case ast.Compare(left=left, ops=[ast.In() | ast.NotIn() as sign], comparators=[right]):
                return self._inside(left, right, scope, isinstance(sign, ast.In) == positive)
            case ast.Compare(left=left, ops=[sign], comparators=[right]) if type(sign) in _RELATIONS:
                relation = _RELATIONS[type(sign)]
                return self._compared(left, relation if positive else _OPPOSITE[relation], right, scope)
            case ast.Call(func=ast.Name(id=flag), args=[ast.Constant(value=int(number))]) if (
                f"effect:{flag}" in self._entries
            ):
                return q.Says(self._effect(number), _signed(q.Flag(f"effect:{flag}"), positive))
            case ast.Call(func=ast.Name(id="any" | "all" as fold), args=[ast.GeneratorExp() as each]):
                return self._quantified(fold == "any", each, scope, positive)
        if (
            not _is_done(node)
            and (path := self._path(node, scope)).entry
            and path.entry.kind in ("flag", "thing")
        ):
            test = q.Flag(path.entry.id) if path.entry.kind == "flag" else q.Linked(path.entry.id)
            return self._about(path, _signed(test, positive), scope)
        return self._compared(node, "not" if positive else "exactly", ast.Constant(0), scope)

    def _quantified(self, some: bool, each: ast.GeneratorExp, scope: _Scope, positive: bool) -> Any:
        loop = each.generators[0]
        if (numbers := self._lists.get(ast.unparse(loop.iter))) and not (loop.ifs or each.generators[1:]):
            cases = [_Numbering(ast.unparse(loop.target), n).visit(copy.deepcopy(each.elt)) for n in numbers]
            return self._claim(ast.BoolOp(ast.Or() if some else ast.And(), cases), scope, positive)
        test = each.elt if some else ast.UnaryOp(ast.Not(), each.elt)
        return self._so_many(each, [test], q.SOME if some == positive else q.NONE, scope)

    def _so_many(
        self, each: ast.GeneratorExp | ast.ListComp, tests: list[ast.expr], bound: t.Quantity, scope: _Scope
    ) -> Any:
        if _is_done(source := each.generators[0].iter):
            deed = self._done(source, bound)
            return deed.but(such=self._such(each, tests, deed.what, AS_DONE))
        path = self._collection(source, scope)
        assert path.entry
        return self._about(
            path, q.Bounded(path.entry.id, bound, self._such(each, tests, path.entry.of, path.moment)), scope
        )

    def _such(
        self, each: ast.GeneratorExp | ast.ListComp, tests: list[ast.expr], sort: str, moment: Any
    ) -> Any:
        loop = each.generators[0]
        if each.generators[1:]:
            raise _NoWordsError
        tests = [*loop.ifs, *tests]
        inner = _Scope(moment, ast.unparse(loop.target), sort)
        return _of_it(self._claim(ast.BoolOp(ast.And(), tests), inner)) if tests else None

    def _done(self, call: Any, bound: t.Quantity) -> q.Instructed:
        match call.args:
            case [ast.Constant(value=str(verb)), *rest]:
                what = getattr(rest[0], "value", None) if rest else ""
                actor = self._entered(self._path(rest[1], _Scope(None))).thing if rest[1:] else None
                if what or bound == q.SOME:
                    return q.Instructed(verb, actor, str(what), bound if what else None)
        raise _NoWordsError

    def _inside(self, item: ast.expr, collection: ast.expr, scope: _Scope, positive: bool) -> Any:
        if isinstance(collection, ast.List | ast.Tuple | ast.Set):
            options: list[ast.expr] = [ast.Compare(item, [ast.Eq()], [option]) for option in collection.elts]
            return self._claim(ast.BoolOp(ast.Or(), options), scope, positive)
        path, word = self._path(collection, scope), getattr(item, "value", None)
        if not isinstance(word, str) or path.entry is None:
            raise _NoWordsError
        entry, bound = path.entry, q.SOME if positive else q.NONE
        if entry.kind == "tags":
            return self._about(path, _signed(q.Valued(entry.id, word), positive), scope)
        if entry.kind == "counts":
            return self._about(path, q.Bounded(entry.id, bound, name=word), scope)
        return self._about(path, q.Bounded(entry.id, bound, self._titled(entry.of, word)), scope)

    def _titled(self, sort: str, title: str) -> q.Valued:
        for name in (f"{sort}:name", f"{sort}:title"):
            if name in self._entries:
                return q.Valued(name, title)
        raise _NoWordsError

    def _compared(self, left: ast.expr, relation: str, right: ast.expr, scope: _Scope) -> Any:
        if isinstance(left, ast.Constant) and not isinstance(right, ast.Constant):
            return self._compared(right, _MIRRORED.get(relation, relation), left, scope)
        if relation in ("exactly", "not") and (
            equal := self._equal(left, right, scope, relation == "exactly")
        ):
            return equal
        value = right.value if isinstance(right, ast.Constant) else None
        if type(value) is not int:
            return _change(self._amount(left, scope), relation, self._amount(right, scope))
        bound = q.SOME if (relation, value) == ("more", 0) else t.Quantity(relation, t.Number(value))
        if counted := _counting(left):
            return self._so_many(*counted, _of_things(bound), scope)
        if _is_done(left):
            deed = self._done(left, q.SOME if _of_things(bound) == q.NONE else _of_things(bound))
            return (
                deed if _of_things(bound) != q.NONE else deed.but(bound=q.NONE) if deed.what else t.Not(deed)
            )
        left = left.args[0] if isinstance(left, ast.Call) and ast.unparse(left.func) == "len" else left
        if _is_path(left) and (path := self._path(left, scope)).entry and path.entry.kind in _COUNTED:
            bound = bound if path.entry.kind == "number" and not path.entry.total else _of_things(bound)
            return self._about(path, q.Bounded(path.entry.id, bound, name=path.title), scope)
        return q.Relation(self._amount(left, scope), relation, t.Number(value))

    def _equal(self, left: ast.expr, right: ast.expr, scope: _Scope, positive: bool) -> Any:
        """None where they are numbers."""
        if self._is_claim(left, scope) and isinstance(right, ast.Constant) and isinstance(right.value, bool):
            return self._claim(left, scope, right.value == positive)
        if self._is_claim(left, scope) and self._is_claim(right, scope):
            return q.Iff(self._claim(left, scope), self._claim(right, scope, positive))
        if not _is_path(left):
            return None
        path, word = self._path(left, scope), right.value if isinstance(right, ast.Constant) else None
        kind = path.entry.kind if path.entry else "thing"
        if path.entry and kind == "player":
            name = word or ast.unparse(right).removeprefix("end.")
            return self._about(path, _signed(q.Valued(path.entry.id, q.Root(str(name))), positive), scope)
        if path.entry and kind == "word" and isinstance(word, str):
            return self._about(path, _signed(q.Valued(path.entry.id, word), positive), scope)
        if kind != "thing" or type(word) is int:
            return None
        path = self._entered(path)
        if isinstance(word, str):
            return self._about(path, _signed(self._titled(path.sort, word), positive), scope)
        other = self._entered(self._path(right, scope))
        if other.moment != (q.START if other.thing == q.THIS else path.moment):
            raise _NoWordsError
        return self._about(path, _signed(q.Same(other.thing), positive), scope)

    def _is_claim(self, node: ast.expr, scope: _Scope) -> bool:
        match node:
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
                return True
            case ast.Call(func=ast.Name(id=name)):
                return name in ("any", "all") or f"effect:{name}" in self._entries
        return _is_path(node) and getattr(self._path(node, scope).entry, "kind", "") == "flag"

    def _about(self, path: _Path, predicate: Any, scope: _Scope) -> Any:
        return self._timed(path, q.Says(path.thing, predicate), scope)

    def _timed(self, path: _Path, tree: Any, scope: _Scope) -> Any:
        if path.entry and path.entry.total:
            if path.moment != q.END:
                raise _NoWordsError
            return tree
        # "There is a die that gets removed" needs no "afterwards".
        befell = any(self._entries[node.entry].total for node in walk(tree) if hasattr(node, "entry"))
        if scope.asked and befell and path.moment == q.END and isinstance(tree, q.Says):
            return tree
        return tree if path.moment == scope.moment else q.At(path.moment, tree)

    # Amounts and names.

    def _amount(self, node: ast.expr, scope: _Scope) -> Any:
        match node:
            case ast.Constant(value=int(value)) if not isinstance(value, bool):
                return t.Number(value)
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATIONS:
                return t.Arithmetic(
                    _OPERATIONS[type(sign)], self._amount(left, scope), self._amount(right, scope)
                )
            case ast.Call(func=ast.Name(id="min" | "max" as which), args=[one, other]):
                operation = "at most" if which == "min" else "at least"
                return t.Arithmetic(operation, self._amount(one, scope), self._amount(other, scope))
            case _ if _is_done(node):
                return q.Extent(self._done(node, q.NONE).but(bound=None))
            case _ if (counted := _counting(node)) and _is_done(counted[0].generators[0].iter):
                return q.Extent(self._so_many(*counted, q.NONE, scope).but(bound=None))
            case _ if counted := _counting(node):
                return self._members(*counted, scope)
            case ast.Call(func=ast.Name(id="len"), args=[collection]):
                return self._amount(collection, scope)
            case ast.Call(func=ast.Name(id="sum"), args=[ast.GeneratorExp() as each]):
                path, member = self._collection(each.generators[0].iter, scope), each.generators[0].target
                assert path.entry
                inner = _Scope(path.moment, ast.unparse(member), path.entry.of)
                if self._is_claim(each.elt, inner):
                    return self._members(each, [each.elt], scope)
                return q.Sum(self._members(each, [], scope), self._amount(each.elt, inner))
        path = self._path(node, scope)
        if path.entry is None or path.entry.kind not in _COUNTED:
            raise _NoWordsError
        return self._timed(path, q.Tally(path.thing, path.entry.id, name=path.title), scope)

    def _members(self, each: ast.GeneratorExp | ast.ListComp, tests: list[ast.expr], scope: _Scope) -> Any:
        path = self._collection(each.generators[0].iter, scope)
        assert path.entry
        such = self._such(each, tests, path.entry.of, path.moment)
        return self._timed(path, q.Tally(path.thing, path.entry.id, such), scope)

    def _collection(self, node: ast.expr, scope: _Scope) -> _Path:
        path = self._path(node, scope)
        if path.entry is None or path.entry.kind != "group":
            raise _NoWordsError
        return path

    def _path(self, node: ast.expr, scope: _Scope) -> _Path:
        match node:
            case ast.Name(id=name) if name == scope.variable:
                return _Path(q.IT, scope.sort, scope.moment)
            case ast.Name(id="end"):
                return _Path(None, "", q.END)
            case ast.Name(id=name):
                return self._field(_Path(None, "", q.START), name)
            case ast.Call(func=ast.Name(id="at"), args=[ast.Constant(value=int(number))]):
                return _Path(None, "", self._effect(number))
            case ast.Call(func=ast.Name(id="every"), args=[ast.Constant(value=str(sort))]):
                return self._field(_Path(None, "", q.START), f'every("{sort}")')
            case ast.Call(
                func=ast.Name(id="before" | "after" as when), args=[ast.Name() | ast.Call() as inner]
            ):
                return replace(self._path(inner, scope), moment=q.START if when == "before" else q.END)
            case ast.Attribute(value=inner, attr=key):
                return self._field(self._entered(self._path(inner, scope)), key)
            case ast.Subscript(value=inner, slice=ast.Constant(value=index)):
                path = self._path(inner, scope)
                if path.entry and path.entry.kind == "counts" and isinstance(index, str):
                    return replace(path, title=index)
                if path.entry and path.entry.kind == "group" and index in range(len(ORDINALS)):
                    assert isinstance(index, int)
                    return _Path(q.Member(path.thing, path.entry.id, index), path.entry.of, path.moment)
        raise _NoWordsError

    def _entered(self, path: _Path) -> _Path:
        """The thing that an entry points at."""
        if path.entry is None:
            return path
        if path.entry.kind != "thing":
            raise _NoWordsError
        thing = q.Member(path.thing, path.entry.id) if path.entry.sort else q.Root(path.entry.key)
        return _Path(thing, path.entry.of, path.moment)

    def _field(self, owner: _Path, key: str) -> _Path:
        name = f"{owner.sort}:{owner.key}{key}"
        if (entry := self._entries.get(name)) is None:
            if not any(other.startswith(f"{name}.") for other in self._entries):
                raise _NoWordsError
            return replace(owner, key=f"{owner.key}{key}.")
        subject = owner.thing or (
            q.Root(entry.subject) if entry.subject in ("you", "opponent") else q.Stand(entry.subject)
        )
        return _Path(subject, owner.sort, q.END if entry.bare else owner.moment, entry)

    def _effect(self, number: int) -> q.EffectRef:
        texts = [" ".join(tidy(words).split()).casefold() for words in self._effects.values()]
        words = " ".join(tidy(self._effects.get(number, "")).split())
        quotable = re.fullmatch(r"[^\"\[\]]+", words) and texts.count(words.casefold()) == 1
        return q.EffectRef(words=words) if quotable else q.EffectRef(number)


_COUNTED = ("number", "group", "counts")


def _is_path(node: ast.expr) -> bool:
    every = isinstance(node, ast.Call) and ast.unparse(node.func) in ("every", "before", "after")
    return every or isinstance(node, ast.Name | ast.Attribute | ast.Subscript)


def _is_done(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) == "done"


def _counting(node: ast.expr) -> tuple[ast.GeneratorExp | ast.ListComp, list[ast.expr]] | None:
    """For a count of members: its loop, and the further tests."""
    match node:
        case ast.ListComp() as each:
            return each, []
        case ast.Call(func=ast.Name(id="len"), args=[ast.ListComp() | ast.GeneratorExp() as each]):
            return each, []
        case ast.Call(func=ast.Name(id="sum"), args=[ast.GeneratorExp(elt=ast.Constant(value=1)) as each]):
            return each, []
        case ast.Call(
            func=ast.Name(id="sum"), args=[ast.GeneratorExp(elt=ast.Compare() | ast.BoolOp()) as each]
        ):
            return each, [each.elt]
    return None


def _of_things(bound: t.Quantity) -> t.Quantity:
    """For what is never below 0."""
    said = bound.relation, bound.amount.value
    return q.NONE if said in (("at most", 0), ("less", 1)) else q.SOME if said == ("not", 0) else bound


def _signed(test: Any, positive: bool) -> Any:
    return test if positive else t.Not(test)


def _list(kind: type[t.AllOf | t.AnyOf], parts: Sequence[Any]) -> Any:
    flat = [inner for part in parts for inner in (part.tests if isinstance(part, kind) else [part])]
    if not flat:
        raise _NoWordsError
    return kind(tuple(flat)) if len(flat) > 1 else flat[0]


def _of_it(claim: Any) -> Any:
    """A claim about a member, as what is said of it."""
    match claim:
        case t.AllOf(tests=parts) | t.AnyOf(tests=parts):
            return claim.but(tests=tuple(map(_of_it, parts)))
        case q.Says(subject=q.IT, predicate=predicate):
            return predicate
        case q.At(moment=moment, inner=q.Says(subject=q.IT, predicate=predicate)):
            return q.At(moment, predicate)
    return q.Such(claim)


def _change(left: Any, relation: str, right: Any) -> Any:
    """An amount after the step, against itself before, is said to go up or down."""
    before, way, by = right, "", 0
    if (
        isinstance(right, t.Arithmetic)
        and right.operation in ("plus", "minus")
        and isinstance(right.right, t.Number)
    ):
        before, way, by = right.left, "up" if right.operation == "plus" else "down", right.right.value
    if not isinstance(left, q.At) or (left.moment, before) != (q.END, q.At(q.START, left.inner)):
        return q.Relation(left, relation, right)
    if way:
        bound = t.Quantity(relation if way == "up" else _MIRRORED.get(relation, relation), t.Number(by))
        return q.Says(left.inner, q.Change(way, bound))
    ways = {"exactly": "same", "more": "up", "less": "down"}
    change = q.Change(ways[relation]) if relation in ways else t.Not(q.Change(ways[_OPPOSITE[relation]]))
    return q.Says(left.inner, change)


def _is_plural(tree: Any) -> bool | None:
    if isinstance(tree, t.Quantity):
        return queries.is_plural(tree)
    return tree == q.YOU if isinstance(tree, t.Things | t.Amount) else None
