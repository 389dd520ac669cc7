"""Whether some cards can keep one another going. Where they cannot, no play with them is endless.

In endless play some links happen infinitely often, and each of their needs is then met infinitely often by
such links. So links whose needs nothing left can meet are struck out, as are those that lower a stock that
nothing left raises on balance, until no more can be. What is struck out happens only finitely often.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from itertools import chain
from math import inf
from operator import or_
from typing import Any, NamedTuple

import networkx as nx

from ...game.loops import LoopRules, Need, altered, moved
from . import filters
from .profile import Link, Profile

Wish = tuple[int, bool, filters.Filter]
"""A need: the bits of its tokens, whether it is about the card itself, and else which cards."""


class Outlet(NamedTuple):
    bits: int
    about: filters.Filter
    provided: tuple[Wish, ...]
    amounts: tuple[float, ...]
    """By stock."""
    changes: bool
    usual: bool = False


@dataclass(eq=False, slots=True)
class Node:
    shape: Shape
    link: Link
    parent: Node | None
    needs: tuple[Wish, ...]
    """Its parents' too."""
    takes: tuple[int, ...]
    outlets: tuple[Outlet, ...]


class Clause(NamedTuple):
    """Outlets, without their amounts and their filters."""

    needs: tuple[int, ...]
    own_needs: tuple[int, ...]
    to_any: int
    to_itself: int
    counts: bool


@dataclass(eq=False)
class Shape:
    """All the cards that are alike here."""

    figures: dict[str, Any]
    nodes: list[Node] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    admitted: dict[tuple[filters.Filter, bool], int] = field(default_factory=dict)
    _yields: dict[tuple[int, int], tuple[int, int, bool]] = field(default_factory=dict)

    def yields(self, given: int, own: int) -> tuple[int, int, bool]:
        """What its clauses give to any card and to itself, and whether one counts, where these tokens are given."""
        key = given & self._wanted[0], own & self._wanted[1]
        if (known := self._yields.get(key)) is None:
            to_any, to_itself, counts = 0, 0, False
            for needs, own_needs, shared, private, counted in self.clauses:
                if all(map(given.__and__, needs)) and all(map(own.__and__, own_needs)):
                    to_any, to_itself, counts = to_any | shared, to_itself | private, counts or counted
            if len(self._yields) > _MOST_KEPT_A_CLAUSE * len(self.clauses):
                self._yields.clear()
            known = self._yields[key] = to_any, to_itself, counts
        return known

    @cached_property
    def _wanted(self) -> list[int]:
        needs = [one.needs for one in self.clauses], [one.own_needs for one in self.clauses]
        return [reduce(or_, chain.from_iterable(kind), 0) for kind in needs]


Live = dict[Node, Sequence[Outlet]]
_ALWAYS = -1
_MOST_KEPT_A_CLAUSE = 50


def _clauses(nodes: Iterable[Node]) -> list[Clause]:
    merged: dict[frozenset[tuple[int, bool]], tuple[int, int, bool]] = {}
    for node in nodes:
        for outlet in (*node.outlets, Outlet(0, True, (), (), False)):
            key = frozenset((bits, own) for bits, own, _ in (*node.needs, *outlet.provided))
            to_any, to_itself, counts = merged.get(key, (0, 0, False))
            alone = filters.is_only_this(outlet.about)
            counts |= not node.link.standing and (bool(node.needs) or outlet.changes)
            merged[key] = to_any | outlet.bits * (not alone), to_itself | outlet.bits * alone, counts
    return [
        Clause(tuple(bits for bits, own in key if not own), tuple(bits for bits, own in key if own), *given)
        for key, given in merged.items()
    ]


class Economy:
    def __init__(self, rules: LoopRules, plain: Sequence[Link]) -> None:
        self._rules, self._bits = rules, dict[str, int]()
        self._stocks = [self.bit(stock) for stock in rules.stocks]
        self.changeable = {one.name: self.bit(altered(one)) for one in rules.alterable}
        self._nested = self.bit(rules.nested)
        self._steps = {
            self.bit(moved(place, start, end)): (place, start, end)
            for place in rules.places
            for values in [place.type.values or (False, True)]
            for start in values
            for end in values
        }
        self._all_steps = sum(self._steps)
        self._steps_by_field = [
            sum(bit for bit, of in self._steps.items() if of[0] is one) for one in rules.places
        ]
        self._journeys_of_field, self._journeys = (
            cache(self._work_out_journeys),
            cache(self._work_out_all_journeys),
        )
        self.plain = self.shape(Profile(tuple(plain)))

    def bit(self, token: str) -> int:
        return self._bits.setdefault(token, 1 << len(self._bits))

    def bits(self, tokens: Iterable[str]) -> int:
        return sum(map(self.bit, set(tokens)))

    def tokens(self, bits: int) -> list[str]:
        return [token for token, bit in self._bits.items() if bits & bit]

    def moves(self, outlet: Outlet) -> bool:
        return bool(outlet.bits & self._all_steps)

    def ends_of(self, bits: int) -> list[int]:
        """Bits of which each must be given by some one step, for one of these to be given by many."""
        steps = [self._steps[bit] for bit in self._steps if bit & bits] if bits & self._all_steps else []
        others = bits & ~self._all_steps
        starts = self.bits(moved(place, start) for place, start, _ in steps)
        return list({others | starts, others | self.bits(moved(place, end=end) for place, _, end in steps)})

    def shape(self, profile: Profile) -> Shape:
        shape, stocks = Shape(json.loads(profile.figures)), self._rules.stocks
        for link in profile.links:
            parent = None if link.parent is None else shape.nodes[link.parent]
            outlets = tuple(
                Outlet(
                    self.bits(give.tokens),
                    filters.from_text(give.about),
                    self._wishes(give.provided),
                    tuple(dict(give.most).get(stock, inf) if stock in give.tokens else 0 for stock in stocks),
                    give.changes,
                    give.usual,
                )
                for give in link.gives
            )
            takes = tuple(sum(amount for name, amount in link.takes if name == stock) for stock in stocks)
            needs = (*(parent.needs if parent else ()), *self._wishes(link.needs))
            shape.nodes.append(Node(shape, link, parent, needs, takes, outlets))
        shape.clauses = _clauses(shape.nodes)
        return shape

    def _wishes(self, needs: Iterable[Need]) -> tuple[Wish, ...]:
        return tuple((self.bits(need.tokens), need.own, filters.from_text(need.about)) for need in needs)

    def sustained(self, shapes: Sequence[Shape], surely: bool = False) -> Live:
        """Empty where they are cleared. `surely` leaves out what needs luck, and then clears nothing."""
        if not self._may_go_on((self.plain, *shapes)):
            return {}
        live: Live = {
            node: node.outlets
            for shape in (self.plain, *shapes)
            for node in shape.nodes
            if not (surely and node.link.by_chance)
        }
        live, phase = self._lasting(live, shapes), self._rules.phase
        given = self._journeys_in(outlet.bits for outlets in live.values() for outlet in outlets)
        if phase is None or given & self.bits(moved(phase, end=one) for one in phase.type.values):
            return live
        # Endless play then stays in one phase.
        parts = ({n: live[n] for n in live if one in (n.link.phases or [one])} for one in phase.type.values)
        return next(filter(None, (self._lasting(part, shapes) for part in parts)), {})

    def _lasting(self, live: Live, shapes: Sequence[Shape]) -> Live:
        while True:
            live = self._supplied(live, (self.plain, *shapes))
            driven = [node for node in live if not node.link.standing]
            if not any(node.needs or any(outlet.changes for outlet in live[node]) for node in driven):
                return {}
            if not (ending := self._run_down(live) or self._only_nested(live)):
                return live
            live = {node: outlets for node, outlets in live.items() if node not in ending}

    def _may_go_on(self, shapes: Sequence[Shape]) -> bool:
        """The same striking out, coarser and some ten times as fast."""
        steps, journeys = self._all_steps, self._journeys
        yields, earlier = [shape.yields(_ALWAYS, _ALWAYS) for shape in shapes], None
        while yields != earlier:
            shared = given = 0
            for to_any, to_itself, _ in yields:
                shared |= to_any
                given |= to_any | to_itself
            given |= journeys(given & steps)
            owned = (shared | to_itself for _, to_itself, _ in yields)
            earlier, yields = (
                yields,
                [
                    shape.yields(given, own | journeys(own & steps))
                    for shape, own in zip(shapes, owned, strict=True)
                ],
            )
        return any(counts for _, _, counts in yields)

    def _supplied(self, live: Live, shapes: Sequence[Shape]) -> Live:
        while True:
            given = self._journeys_in(outlet.bits for outlets in live.values() for outlet in outlets)
            left = self._meeting(live, shapes, given, None)
            if left is None and (left := self._meeting(live, shapes, given, {})) is None:
                return live
            live = left

    def _meeting(
        self, live: Live, shapes: Sequence[Shape], given: int, own: dict[Shape, int] | None
    ) -> Live | None:
        """None if all of them have what they need. Without `own`, it does not ask which card a token is about."""

        def given_to(shape: Shape) -> int:
            assert own is not None
            if shape not in own:
                own[shape] = self._given_to(shape, live, given)
            return own[shape]

        def met(wishes: tuple[Wish, ...], shape: Shape) -> bool:
            for bits, is_own, about in wishes:
                if not bits & given:
                    return False
                if own is not None and (is_own or about is not True):
                    fitting = (
                        [shape] if is_own else (s for s in shapes if self.admits(about, s, False) & given)
                    )
                    if not any(bits & given_to(one) for one in fitting):
                        return False
            return True

        left: Live = {}
        same = True
        for node, outlets in live.items():
            if (node.parent is None or node.parent in left) and met(node.needs, node.shape):
                left[node] = kept = [
                    one for one in outlets if not one.provided or met(one.provided, node.shape)
                ]
                same &= len(kept) == len(outlets)
        return None if same and len(left) == len(live) else left

    def _given_to(self, shape: Shape, live: Live, given: int) -> int:
        return self._journeys_in(
            outlet.bits
            for node, outlets in live.items()
            for outlet in outlets
            if outlet.about is True or self.admits(outlet.about, shape, node.shape is shape) & given
        )

    def admits(self, about: filters.Filter, shape: Shape, is_this: bool) -> int:
        """Bits of which one must be given for it to concern that shape: all, none, or changes to figures."""
        if (known := shape.admitted.get((about, is_this))) is None:
            changeable = self.changeable
            if filters.can_pass(about, shape.figures, is_this, ()):
                known = _ALWAYS
            elif filters.can_pass(about, shape.figures, is_this, changeable):
                known = sum(changeable.get(name, 0) for name in filters.fields_of(about))
            shape.admitted[about, is_this] = known = known or 0
        return known

    def _journeys_in(self, given: Iterable[int]) -> int:
        bits = 0
        for some in given:
            bits |= some
        return bits | self._journeys(bits & self._all_steps)

    def _work_out_journeys(self, steps: int) -> int:
        graph: nx.DiGraph[Any] = nx.DiGraph()
        graph.add_edges_from(((p, a), (p, b)) for bit, (p, a, b) in self._steps.items() if bit & steps)
        return self.bits(moved(at[0], at[1], end) for at in graph for _, end in nx.descendants(graph, at))

    def _work_out_all_journeys(self, steps: int) -> int:
        """Field by field, as each has far fewer sets of steps than all have together."""
        return sum(self._journeys_of_field(steps & some) for some in self._steps_by_field)

    def _run_down(self, live: Live) -> set[Node]:
        for stock in range(len(self._stocks)):
            if any(node.takes[stock] for node in live):
                net = {
                    node: sum(outlet.amounts[stock] for outlet in outlets) - node.takes[stock]
                    for node, outlets in live.items()
                }
                if max(net.values()) <= 0 and min(net.values()) < 0:
                    return {node for node, amount in net.items() if amount < 0}
        return set()

    def _only_nested(self, live: Live) -> set[Node]:
        """Those that only one another can start."""
        inner = {node for node in live if (self._nested, True, True) in node.needs}
        starts = any(
            outlet.bits & self._nested for node in live if node not in inner for outlet in live[node]
        )
        return set() if starts else inner
