"""Reads from a card's program all that it may bring about, and from its tree what it surely pays."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import inf

from ...cards import tree as t
from ...game.loops import (
    INTERRUPTS,
    Conduct,
    LoopRules,
    Need,
    Price,
    Use,
    altered,
    lowered,
    made,
    moved,
    raised,
    step,
)
from ...lang import program as forms
from ...lang.program import Block, Span, Statement
from ...lang.terms import TRUE, Const, Field, Get, Op, Term, Value, Var, subterms
from ...text.nodes import find, walk
from ...values import by_value
from . import filters
from .knowledge import NOTHING, Knowledge, Plain, Things, source_of
from .profile import Give, Link, Profile

_ANY = Things()


def profile_of(rules: LoopRules, conduct: Conduct) -> Profile:
    printed = {column.name: value for column, value in conduct.figures.items() if column in rules.figures}
    return Profile(
        links_of(rules, conduct.uses, conduct.figures),
        json.dumps(printed, default=sorted, sort_keys=True),
        tuple(sorted(set(conduct.replaces))),
        tuple(sorted(set(conduct.forbids))),
    )


def links_of(rules: LoopRules, uses: Sequence[Use], figures: Mapping[Field, Value]) -> tuple[Link, ...]:
    drafts: list[_Draft] = []
    walked: dict[object, tuple[list[_Draft], str]] = {}
    for use in uses:
        drafts.append(root := _Draft(use.price, None, use.standing, use.by_chance, use.phases))
        # A card that is played by a move and one that is played by another card run the same statements.
        if (key := (use.body.statements, use.condition, use.of_any_card)) not in walked:
            parts = [_Draft(Price(), None)]
            own = _Walk(rules, {} if use.of_any_card else figures, replace(use, place="", includes=""), parts)
            walked[key] = parts, own.subject()
            own.block(use.body)
        parts, subject = walked[key]
        if use.condition is not TRUE:
            event, *more = use.price.needs
            root.price = replace(use.price, needs=(replace(event, about=subject), *more))
        by_rule = _of_rule(rules, use.rule, use.includes, use.place, use.usual, figures.get(rules.kind))
        drafts += [*_grafted(by_rule, root), *_grafted(parts, root)]
        root.gives += [Give(use.also, "true")] if use.also else []
    # What changes figures does so for a while, and need not be done again.
    written = frozenset[str]().union(*(use.body.writes for use in uses))
    if changed := tuple(altered(column) for column in rules.alterable if column.name in written):
        tokens = (*changed, *(more for token in changed for more in rules.implies.get(token, ())))
        drafts.append(_Draft(Price(), None, True, gives=[Give(tokens, "true")]))
    return tuple(one.finished(drafts) for one in drafts)


def _grafted(parts: Sequence[_Draft], root: _Draft) -> list[_Draft]:
    """Copies of all but the first, whose place the root takes."""
    root.gives += parts[0].gives
    copies = {parts[0]: root}
    for one in parts[1:]:
        parent = one.parent and copies[one.parent]
        copies[one] = replace(one, parent=parent, standing=root.standing, by_chance=root.by_chance)
    return list(copies.values())[1:]


@lru_cache(maxsize=512)
def _of_rule(
    rules: LoopRules, rule: Block, includes: str, place: str, usual: bool, kind: Value
) -> list[_Draft]:
    drafts = [_Draft(Price(), None)]
    figures = {} if kind is None else {rules.kind: kind}
    _Walk(rules, figures, Use(includes=includes, place=place), drafts).block(rule)
    for draft in drafts:
        draft.gives = [replace(give, usual=usual) for give in _merged(draft.gives)]
    return drafts


@dataclass(eq=False)
class _Draft:
    price: Price
    parent: _Draft | None
    standing: bool = False
    by_chance: bool = False
    phases: tuple[str, ...] = ()
    gives: list[Give] = field(default_factory=list)

    def finished(self, drafts: list[_Draft]) -> Link:
        parent = None if self.parent is None else drafts.index(self.parent)
        return Link(
            self.price.needs,
            self.price.takes,
            _merged(self.gives),
            parent,
            self.standing,
            self.by_chance,
            self.phases,
        )


def _merged(gives: Iterable[Give]) -> tuple[Give, ...]:
    groups: dict[tuple[str, tuple[Need, ...], bool, bool], list[Give]] = {}
    for give in gives:
        groups.setdefault((give.about, give.provided, give.changes, give.usual), []).append(give)
    return tuple(alike[0] if len(alike) == 1 else _added_up(alike) for alike in groups.values())


def _added_up(alike: Sequence[Give]) -> Give:
    totals = {
        stock: sum(dict(give.most).get(stock, inf) for give in alike if stock in give.tokens)
        for stock in sorted({stock for give in alike for stock, _ in give.most})
    }
    most = tuple((stock, int(total)) for stock, total in totals.items() if total < inf)
    return replace(alike[0], tokens=tuple(sorted({one for give in alike for one in give.tokens})), most=most)


@by_value
class _Scope:
    link: _Draft
    times: float = 1
    """How often the statement runs at most, each time that its link does."""
    provided: frozenset[Need] = frozenset()
    around: _Scope | None = None
    """Outside the verb, where the link is that of one verb."""
    by_rule: bool = False
    """In a loop that a verb makes, which goes on only as long as it moves things."""


class _Walk:
    def __init__(
        self, rules: LoopRules, figures: Mapping[Field, Value], use: Use, drafts: list[_Draft]
    ) -> None:
        self._rules, self._use, self._drafts, self._scope = rules, use, drafts, _Scope(drafts[0])
        self._facts = facts = Knowledge(rules, figures)
        places = {rules.places[0].name: frozenset([use.place])} if use.place else {}
        if not use.of_any_card:
            facts.known[rules.this.name] = Things(
                filters.THIS,
                places,
                most=1,
                is_this=True,
                picked_in=frozenset([use.place] * bool(use.place)),
                sure=True,
            )
        for one in subterms(use.condition):
            if isinstance(one, Var) and one.type == rules.this.type:
                facts.known.setdefault(one.name, Things(most=1))
        self._narrow(use.condition)
        if use.condition is not TRUE:
            facts.log.append(None)  # Things may have moved since it was triggered.
        self._actions: dict[Span, t.Action] = {}
        for node in walk(use.trees):
            if isinstance(node, t.Sentence) and node.link == "within":
                self._actions.setdefault(node.span, t.Unread(""))  # It counts as done where it is skipped.
            elif isinstance(node, t.Sentence | t.Action):
                self._actions.setdefault(node.span, node.body if isinstance(node, t.Sentence) else node)
        self._open_ended = any(one.times is None for one in find(use.trees, t.Repeat))
        self._paid: dict[str, tuple[Price, _Draft | None]] = {}
        self._calls: list[str] = []
        self._interrupted = False

    def subject(self) -> str:
        """The cards that its event can concern, by their figures."""
        known = self._facts.known.get(self._rules.subject.name)
        fits = known.fits if isinstance(known, Things) else True
        return filters.as_text(True if filters.THIS in filters.leaves(fits) else fits)

    def block(self, block: Block) -> None:
        for statement in block.statements:
            self._statement(statement)

    def _within(self, scope: _Scope, block: Block) -> None:
        outer, self._scope = self._scope, scope
        self.block(block)
        self._scope = outer

    def _statement(self, statement: Statement) -> None:
        facts = self._facts
        match statement:
            case forms.Let(target=target, value=value):
                facts.known[target.name] = facts.of(value)
            case forms.If():
                self._if(statement)
            case forms.Step():
                self._step(statement)
            case forms.Collect() | forms.Pick() | forms.Subset():
                found = facts.group(statement.member, statement.where)
                facts.known[statement.target.name] = replace(
                    found, most=min(found.most, self._size(statement))
                )
            case forms.Choose(target=target, low=low, high=high):
                least = facts.bounds(low)[0] - 1
                facts.known[target.name] = Plain(
                    None, least, max(facts.bounds(high)[1], facts.bounds(low)[1])
                )
            case forms.Assign(field=column, thing=thing, value=value):
                things = Things(most=1) if thing is None else facts.things(thing)
                self._write(things, thing, [(column, value)], thing)
            case forms.Update(member=member, where=where, values=values):
                numbers = {
                    name: one for name in where.reads if isinstance(one := facts.known.get(name), Plain)
                }
                facts.assume(where)
                self._write(facts.group(member, where), member, values, source_of(where, member))
                facts.known |= numbers
            case forms.New():
                self._new(statement)
            case forms.Branch(options=options):
                self._alternatives(
                    statement, [*((one.allowed, one.body) for one in options), (None, Block())]
                )
            case forms.ForEach(member=member, where=where, most=most, body=body):
                found = facts.group(member, where)
                rounds = min(found.most, inf if most is None else most)
                facts.known[member.name] = replace(found, most=1)
                self._loop(body, replace(self._scope, times=self._scope.times * rounds), rounds)
            case forms.Repeat():
                self._repeat(statement)
            case forms.Run():
                self._run(statement)
            case forms.Emit(event=event, args=args):
                self._emit(
                    event, next((arg for arg in args if arg.type.of == self._rules.this.type.of), None)
                )
                facts.known[statement.result.name] = Plain()
            case forms.Chance(targets=targets):
                facts.known |= {target.name: Plain() for target in targets}

    def _size(self, choice: forms.Collect | forms.Pick | forms.Subset) -> float:
        if isinstance(choice, forms.Subset) and choice.high is not None:
            return max(0, self._facts.bounds(choice.low)[1], self._facts.bounds(choice.high)[1])
        return 1 if isinstance(choice, forms.Pick) else inf

    # Control.

    def _narrow(self, condition: Term) -> None:
        facts = self._facts
        for name in condition.reads:
            if isinstance(known := facts.known.get(name), Things) and known.most <= 1:
                facts.known[name] = facts.narrowed(known, condition, Var(self._rules.this.type, name))

    def _if(self, statement: forms.If) -> None:
        facts, condition = self._facts, statement.condition
        match statement.then.statements, statement.otherwise.statements:
            case (forms.Let(target=target, value=value),), () if target.type.kind == "ref":
                kept = facts.narrowed(facts.things(value), condition, value)
                facts.known[target.name] = facts.either(kept, facts.known.get(target.name, NOTHING))
                return
        holds = facts.filter(condition)
        if isinstance(holds, bool):
            self.block(statement.then if holds else statement.otherwise)
        else:
            self._alternatives(statement, [(condition, statement.then), (~condition, statement.otherwise)])

    def _alternatives(self, statement: Statement, ways: Sequence[tuple[Term | None, Block]]) -> None:
        facts, before, ends = self._facts, self._facts.known, []
        for condition, block in ways:
            facts.known = dict(before) if block.statements else before
            if block.statements and condition is not None:
                self._narrow(condition)
            self.block(block)
            ends.append(facts.known)
        facts.known = before
        self._join(statement.writes, ends)

    def _join(self, names: Iterable[str], ends: list[dict[str, Things | Plain]]) -> None:
        facts = self._facts
        for name in names:
            if found := [end[name] for end in ends if name in end]:
                # A variable that is not set has its zero, unless it is a parameter.
                unset = Plain(None, 0, 0) if isinstance(found[0], Plain) else NOTHING
                joined = found[0] if len(found) == len(ends) else unset
                for one in found:
                    joined = facts.either(joined, one)
                facts.known[name] = joined

    def _loop(self, body: Block, scope: _Scope, rounds: float) -> None:
        """What one round may leave for the next is forgotten first."""
        facts = self._facts
        if not rounds:
            return
        before = dict(facts.known)
        if rounds > 1:
            for one in body.walk():
                self._foresee(one)
        forgotten = dict(facts.known)
        self._within(scope, body)
        ends, facts.known = [facts.known, forgotten], before
        self._join(body.writes, ends)

    def _foresee(self, statement: Statement) -> None:
        facts = self._facts
        match statement:
            case forms.Let(target=target) | forms.Collect(target=target):
                unknown = Things(most=1 if target.type.kind == "ref" else inf)
                facts.known[target.name] = unknown if target.type.kind in ("ref", "set") else Plain()
            case forms.Assign(field=column, value=value):
                self._log([(column, value)])
            case forms.Update(values=values):
                self._log(values)
            case forms.Run():
                facts.log.append(None)
            case forms.Emit(event=event):
                self._interrupted |= self._rules.can_stop(event)
                facts.log += [None] * self._rules.cuts_in(event)

    def _repeat(self, loop: forms.Repeat) -> None:
        match loop.body.statements:
            case (forms.Let(target=left, value=Op(name="sub", args=(counted, Const(value=1)))), *_) if (
                counted is left and loop.condition.reads == {left.name}
            ):
                rounds = max(self._facts.bounds(left)[1], 0)
                self._loop(loop.body, replace(self._scope, times=self._scope.times * rounds), rounds)
            case _:
                # It may go on for ever by itself, however seldom its ability is used.
                self._drafts.append(link := _Draft(Price(), None))
                self._loop(loop.body, _Scope(link, by_rule=not self._open_ended), inf)

    def _step(self, named: forms.Step) -> None:
        scope = self._scope
        if named.kind == "verb":
            provided = scope.provided.union(self._rules.provisos.get(named.text, ()))
            self._within(replace(scope, provided=provided), named.body)
            return
        earlier = {name for name in named.writes if name in self._facts.known}
        for kind, source in named.links:
            price, link = self._paid.get(source, (Price(), None))
            if kind == "to" and link is not None:
                scope = replace(scope, link=link, times=1, around=None)
            elif kind in ("to", "then") and price.needs:
                # What was paid is counted once, with the verb that paid it.
                scope = self._part(Price(price.needs), scope)
        action = self._actions.get(named.span) if named.span else None
        price, link = self._price(action), None
        if price.whole and scope.around is None:
            scope = replace(self._part(price, scope), around=scope)
            link = scope.link
        self._within(scope, named.body)
        if scope.link is not self._scope.link and link is None:
            self._mark(named, frozenset(scope.link.price.needs), earlier)
        self._paid[named.id] = (price, link) if price.gates else (Price(), None)

    def _mark(self, named: forms.Step, needs: frozenset[Need], earlier: set[str]) -> None:
        """What a step picks is missing unless the step's price was paid."""
        known = self._facts.known
        for name in named.writes - earlier:
            if isinstance(things := known.get(name), Things):
                known[name] = replace(things, provided=things.provided | needs)

    def _part(self, price: Price, scope: _Scope) -> _Scope:
        self._drafts.append(link := _Draft(price, scope.link))
        return replace(scope, link=link, times=1, around=None)

    def _price(self, action: t.Action | None) -> Price:
        match action:
            case t.By(body=body) | t.May(body=body):
                return self._price(body)
            case t.To(cost=cost):
                return Price() + self._price(cost)
            case t.And(parts=parts):
                return sum(map(self._price, parts), Price())
            case t.Do(resizings=()):
                price = self._rules.price(action)
                anyones = tuple(Need(need.tokens) for need in price.needs)
                return replace(price, needs=anyones) if self._use.of_any_card else price
        return Price()

    def _run(self, run: forms.Run) -> None:
        facts, key = self._facts, run.key
        procedure = (
            self._rules.procedures.get(run.table, {}).get(key.value) if isinstance(key, Const) else None
        )
        if procedure is None:
            self._emit(run.table, key.thing if isinstance(key, Get) else None)
            facts.log.append(None)
        elif run.table in self._calls:
            raise NotImplementedError(f'the procedure "{run.table}" runs itself')
        else:
            outer = facts.known
            facts.known = {
                one.name: facts.of(arg) for one, arg in zip(procedure.parameters, run.args, strict=True)
            }
            self._calls.append(run.table)
            self.block(procedure.body)
            self._calls.pop()
            facts.known = outer
        facts.known[run.result.name] = Plain()

    # What it gives.

    def _emit(self, event: str, subject: Term | None) -> None:
        rules, facts = self._rules, self._facts
        # An event about a die or a player names no card.
        things = _ANY if subject is None or isinstance(subject, Const) else facts.things(subject)
        provisos = (Need(one.tokens, one.own and things.is_this) for one in rules.provisos.get(event, ()))
        provided = things.provided.union(provisos)
        zone = rules.places[0]
        if event in rules.leaving and (origins := things.picked_in):
            provided |= {Need(tuple(moved(zone, end=one) for one in sorted(origins)), things.is_this)}
        if not (event == self._use.includes and things.is_this):
            scope = self._scope
            if rules.can_stop(event):
                scope = replace(scope.around or scope, provided=frozenset())
            self._give([event], things, provided, scope=scope)
        self._interrupted |= rules.can_stop(event)
        if rules.cuts_in(event):
            facts.log.append(None)

    def _new(self, new: forms.New) -> None:
        facts, sort = self._facts, new.target.type.of
        if new.like is not None:
            facts.known[new.target.name] = like = replace(facts.things(new.like), sure=False)
            self._write(like, None, [one for one in new.values if one[0] in self._rules.places], new.target)
        elif new.fields[0].scope != "step":
            owner = facts.known.get(self._rules.this.name, _ANY)
            self._give(
                [made(sort)], Things(filters.THIS) if getattr(owner, "is_this", False) else _ANY, changes=True
            )
        facts.known.setdefault(new.target.name, Things(most=1))

    def _write(
        self, things: Things, member: Term | None, values: Sequence[tuple[Field, Term]], whole: Term | None
    ) -> None:
        """`whole` holds exactly the things that are written."""
        rules, facts = self._rules, self._facts
        if things.fits is False:
            return
        zone, before, provided = rules.places[0], facts.places(things), things.provided
        after = dict(before)
        for column, value in sorted(values, key=lambda one: one[0] is not zone):
            if column in rules.places:
                starts = before.get(column.name) or frozenset(facts.values[column.name])
                steps = {(a, b) for a in starts for b in self._targets(column, value, member, a)}
                after[column.name] = frozenset(end for _, end in steps)
                if column is zone and things.picked_in and after[zone.name].isdisjoint(things.picked_in):
                    ways = sorted(
                        moved(zone, end, start) for end in after[zone.name] for start in things.picked_in
                    )
                    provided |= {Need(tuple(ways), things.is_this)}
                if column is zone and self._interrupted:
                    # It may have been put elsewhere since it was last seen.
                    others = {(a, b) for a in facts.values[zone.name] for b in after[zone.name]} - steps
                    self._move(column, others, replace(things, most=0), provided | {Need((INTERRUPTS,))})
                back = self._move(column, steps, things, provided)
                provided = back if column is zone else provided
            elif column in rules.counters and column.scope != "step":
                self._count(column, value, member, things, provided)
            elif column.scope == "step":
                is_set = isinstance(value, Const) and value.value is True
                if is_set or (isinstance(value, Op) and value.name in ("add", "or")):
                    self._give([column.name], things, provided)
            elif column.scope == "state" and column.compared:
                self._give([], things, provided, changes=not self._scope.by_rule)
        self._log(values)
        if isinstance(whole, Var) and any(column in rules.places for column, _ in values):
            moved_now = replace(
                things, places=after, since=len(facts.log), provided=things.provided | provided
            )
            facts.known[whole.name] = moved_now

    def _targets(self, column: Field, value: Term, member: Term | None, start: Value) -> frozenset[Value]:
        known = self._facts.filter(value, member)
        known = filters.settled(
            known, lambda leaf: start in leaf[2] if leaf[:2] == ("at", column.name) else None
        )
        if known is not None and not isinstance(known, tuple):
            return frozenset([known])
        return self._facts.words(value) or frozenset(self._facts.values[column.name]) - self._rules.fixed

    def _log(self, values: Iterable[tuple[Field, Term]]) -> None:
        for column, value in values:
            if column in self._rules.places:
                every = self._facts.values[column.name]
                self._facts.log.append(
                    (column.name, frozenset([value.value] if isinstance(value, Const) else every))
                )

    def _move(
        self, column: Field, steps: set[tuple[Value, Value]], things: Things, provided: frozenset[Need]
    ) -> frozenset[Need]:
        """Gives what writing the field at all cannot go on without."""
        real = sorted((start, end) for start, end in steps if start != end)
        back = Need(tuple(moved(column, end, start) for start, end in real), things.is_this)
        ends = {moved(column, end=end) for _, end in real}
        tokens = {token for one in real for token in step(column, *one)}
        if real:
            self._give(sorted(tokens), things, provided | {back}, dict.fromkeys(ends, things.most), True)
        return provided | {back} if len(real) == len(steps) else provided

    def _count(
        self, column: Field, value: Term, member: Term | None, things: Things, provided: frozenset[Need]
    ) -> None:
        if isinstance(value, Const) and not value.value:
            self._give([], things, provided | {Need((raised(column),))}, changes=True)
            return
        if isinstance(value, Op) and value.name == "ite" and member is not None:
            test, usual, _ = value.args
            value = usual if self._facts.narrowed(things, ~test, member).fits is False else value
        low, high, capped = self._change(column, value, member)
        if high > 0:
            room = provided.union(self._rules.counters[column] if capped else ())
            self._give([raised(column)], things, room, {raised(column): high * things.most}, True)
        if low < 0:
            self._give([lowered(column)], things, provided | {Need((raised(column),))}, changes=True)

    def _change(self, column: Field, value: Term, member: Term | None) -> tuple[float, float, bool]:
        """The least and the most that writing it adds, and whether it stops at a cap."""
        match value:
            case Get(field=read, thing=thing) if read is column and thing is member:
                return 0, 0, False
            case Op(name="add" | "sub" as name, args=(left, right)) if column.name in left.reads:
                (a, b, _), (c, d) = self._change(column, left, member), self._facts.bounds(right)
                return (a + c, b + d, False) if name == "add" else (a - d, b - c, False)
            case Op(name="ite", args=(_, yes, no)):
                (a, b, one), (c, d, other) = (self._change(column, side, member) for side in (yes, no))
                if self._rules.counters[column] and column.name in yes.reads and column.name not in no.reads:
                    return min(a, 0), b, True
                return min(a, c), max(b, d), one and other
        if self._rules.counters[column] and isinstance(value, Get) and value.field is not column:
            return 0, inf, True
        return -inf, inf, False

    def _give(
        self,
        tokens: Sequence[str],
        things: Things,
        provided: frozenset[Need] = frozenset(),
        most: Mapping[str, float] | None = None,
        changes: bool = False,
        scope: _Scope | None = None,
    ) -> None:
        scope, rules = scope or self._scope, self._rules
        if things.fits is False or not (tokens or changes):
            return
        implied = [more for token in tokens for more in rules.implies.get(token, ())]
        totals = {
            stock: amount * scope.times for stock, amount in (most or {}).items() if stock in rules.stocks
        }
        bounded = tuple(
            (stock, int(total)) for stock, total in totals.items() if total < inf and stock not in implied
        )
        needs = tuple(sorted(provided | scope.provided, key=repr))
        scope.link.gives.append(
            Give((*tokens, *implied), filters.as_text(things.fits), needs, bounded, changes)
        )
