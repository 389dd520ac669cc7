"""The smallest combinations of cards that are not cleared. Every loop has one of them among its cards.

A set of shapes is an int with a bit for each. A cheap test on such sets, which errs only towards saying yes,
chooses the combinations that `Economy.sustained` must see.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, reduce
from itertools import combinations, islice
from operator import or_

from ...values import by_value
from . import filters
from .profile import Profile
from .sustaining import Economy, Node, Outlet, Shape, Wish

Combination = tuple[int, ...]
"""Shapes by number, in order."""
Lacks = frozenset[int]
"""Of each of these sets of tokens, another card must give one."""
_MOST_HELPERS = 12


@by_value
class Candidate:
    shapes: Combination
    without_luck: bool
    helpers: tuple[int, ...] = ()
    """Shapes that could bring what it needs, in case it does not get that by itself after all."""


@by_value
class Listing:
    open: tuple[Candidate, ...] = ()
    unfinished: bool = False
    """There are more combinations than were looked at."""


def each_bit(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def _union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def by_shape(profiles: Sequence[Profile]) -> dict[Profile, list[int]]:
    """A word that no filter names, such as most titles, tells no cards apart."""
    abouts = {give.about for profile in profiles for link in profile.links for give in link.gives}
    abouts |= {need.about for profile in profiles for link in profile.links for need in link.needs}
    groups: dict[Profile, list[int]] = {}
    named = " ".join(abouts)
    for number, profile in enumerate(profiles):
        figures = {
            name: "" if isinstance(value, str) and json.dumps(value) not in named else value
            for name, value in json.loads(profile.figures).items()
        }
        groups.setdefault(replace(Profile(profile.links), figures=json.dumps(figures)), []).append(number)
    return groups


class Finder:
    def __init__(self, economy: Economy, profiles: Sequence[Profile], judged: int) -> None:
        """The profiles are of different shapes. A combination must have one of the first `judged`."""
        self._economy, self.shapes = economy, list(map(economy.shape, profiles))
        self._judged = (1 << judged) - 1
        self._ends_of, self._through_rules = cache(economy.ends_of), cache(self._work_out_rules)
        self._helping, self._able = cache(self._work_out_helping), cache(self._work_out_able)
        self._giving, self._wanting = cache(self._work_out_giving), cache(self._work_out_wanting)
        self._closers = lru_cache(maxsize=20_000)(self._work_out_closers)
        self._completing: dict[Combination, int] = {}
        """For each combination, the shapes that make it an open one."""
        givers = Counter(bit for shape in self.shapes for bit in each_bit(self._outlets(shape)))
        self._rarity = cache(lambda bits: sum(givers[bit] for bit in each_bit(bits)))
        self._rules = list(self._keyed_rules())
        self._wants = [self._wanted_by(shape) for shape in self.shapes]
        self._plain_wants = self._wanted_by(economy.plain)
        self._wanted = _union(self._wants) | self._plain_wants
        self._gives = [self._through_rules(self._outlets(shape)) for shape in self.shapes]
        self._offers = list(map(self._offers_of, self.shapes, self._gives))
        self._standing = _union(
            1 << number
            for number, shape in enumerate(self.shapes)
            if any(n.link.standing for n in shape.nodes)
        )
        self._alone = _union(
            1 << number
            for number, shape in enumerate(self.shapes)
            if self._gives[number] & (self._wants[number] | self._plain_wants)
            or any(map(_is_free, shape.nodes))
        )
        self._by_offer: dict[Lacks, dict[int, int]] = {}
        for number, offers in enumerate(self._offers):
            for lacks, gives in offers.items():
                alike = self._by_offer.setdefault(lacks, {})
                alike[gives] = alike.get(gives, 0) | 1 << number

    def learn(self, found: Iterable[Candidate]) -> None:
        """Takes in smaller combinations, so that no larger one is listed for holding them."""
        for candidate in found:
            for number in candidate.shapes:
                rest = tuple(one for one in candidate.shapes if one != number)
                self._completing[rest] = self._completing.get(rest, 0) | 1 << number

    def listing(self, first: int, size: int, efforts: tuple[int, int]) -> Listing:
        """The open combinations of this size whose first shape is this one.

        `efforts` are the most steps for those of judged shapes alone, and for the rest.
        """
        if size == 1:
            return Listing(tuple(self._open((first,))))
        if self._completing.get((), 0) >> first & 1:
            return Listing()
        found: dict[Combination, Candidate] = {}
        later, tried, unfinished = -1 << first + 1, set[Combination](), False
        stages = [later & self._judged, *[later] * (self._judged.bit_length() < len(self.shapes))]
        for allowed, effort in zip(stages, efforts, strict=False):
            steps = self._combinations((first,), size, allowed, tried)
            for combination in filter(None, islice(steps, effort)):
                if not any(set(known) < set(combination) for known in found):
                    found |= {one.shapes: one for one in self._open(combination)}
            unfinished = next(steps, None) is not None
        return Listing(tuple(found.values()), unfinished)

    def _combinations(
        self, some: Combination, size: int, allowed: int, tried: set[Combination]
    ) -> Iterator[Combination]:
        """An empty one for each step that gives none."""
        yield ()
        if len(some) + 1 < size:
            for one in each_bit(self._joiners(some) & allowed):
                yield from self._combinations(_with(some, one), size, allowed, tried)
            return
        for last in each_bit(self._closers(some) & allowed & ~self._covered(some)):
            whole = _with(some, last)
            if whole not in tried and self._closers(whole[1:]) >> whole[0] & 1:
                yield whole
            tried.add(whole)

    def _open(self, combination: Combination) -> Iterator[Candidate]:
        """Itself, or a part of it that was passed over for having no judged card."""
        shapes = [self.shapes[number] for number in combination]
        if not self._economy.sustained(shapes):
            return
        parts = (part for size in range(2, len(combination)) for part in combinations(combination, size))
        unjudged = (part for part in parts if not self._judged >> part[0] & 1)
        if smaller := next((one for part in unjudged for one in self._open(part)), None):
            yield smaller
            return
        gives, wants = (_union(of[one] for one in combination) for of in (self._gives, self._wants))
        helping = self._helping(wants, gives) & (-1 if self._judged >> combination[0] & 1 else self._judged)
        helpers = islice((one for one in each_bit(helping) if one not in combination), _MOST_HELPERS)
        yield Candidate(combination, bool(self._economy.sustained(shapes, surely=True)), tuple(helpers))

    def _covered(self, some: Combination) -> int:
        """Its own shapes, and those with which it holds a smaller open combination."""
        parts = (part for size in range(len(some)) for part in combinations(some, size))
        return _union(self._completing.get(part, 0) for part in parts) | _union(1 << one for one in some)

    def _joiners(self, some: Combination) -> int:
        """The shapes of which an open combination that has these must have one, however many it has."""
        gives, wants = (_union(of[one] for one in some) for of in (self._gives, self._wants))
        linked = self._giving(wants | self._plain_wants) | self._wanting(gives)

        def for_offer(lacks: Lacks) -> int:
            left = [bits for bits in lacks if not bits & gives] if len(some) > 1 else lacks
            return min(map(self._giving, left), key=int.bit_count, default=linked)

        choices = (_union(map(for_offer, self._offers[one])) for one in some)
        return min(choices, key=int.bit_count) & ~self._covered(some) & ~self._completing.get(some, 0)

    def _work_out_closers(self, some: Combination) -> int:
        """The shapes that could make it open, with each of them getting what it lacks and feeding another."""
        gives, wants = (_union(of[one] for one in some) for of in (self._gives, self._wants))
        found = self._able(gives) & (
            -1 if all(self._standing >> one & 1 for one in some) else self._giving(wants)
        )
        for one in some:
            others, wanted = (_union(of[it] for it in some if it != one) for of in (self._gives, self._wants))
            ways = 0
            for lacks, offered in self._offers[one].items():
                fits = -1 if offered & wanted else self._wanting(offered)
                # Beside cards that only stand, it need feed nothing but itself.
                fits |= self._standing if self._alone >> one & 1 else 0
                for bits in lacks:
                    fits &= -1 if bits & others else self._helping(bits, gives)
                ways |= fits
            found &= ways
        return found

    def _work_out_helping(self, wanted: int, given: int) -> int:
        return _union(
            shapes
            for lacks, offers in self._by_offer.items()
            if all(bits & given for bits in lacks)
            for gives, shapes in offers.items()
            if gives & wanted
        )

    def _work_out_able(self, given: int) -> int:
        return self._helping(-1, given)

    def _work_out_giving(self, wanted: int) -> int:
        return _union(1 << number for number, gives in enumerate(self._gives) if gives & wanted)

    def _work_out_wanting(self, given: int) -> int:
        return _union(1 << number for number, wants in enumerate(self._wants) if wants & given)

    def _outlets(self, shape: Shape) -> int:
        return _union(outlet.bits for _, outlet in self._exports(shape))

    def _masks(self, wishes: Iterable[Wish]) -> set[int]:
        return {mask for bits, _, _ in wishes for mask in self._ends_of(bits)}

    def _exports(self, shape: Shape) -> list[tuple[Node, Outlet]]:
        """What a plain card could not give in its place. None can stand in for a card that moves itself."""
        every = [(node, outlet) for node in shape.nodes for outlet in node.outlets]
        own = [one for one in every if not one[1].usual]
        moves_itself = any(self._economy.moves(one) and filters.is_only_this(one.about) for _, one in own)
        return every if moves_itself or shape is self._economy.plain else own

    def _wanted_by(self, shape: Shape) -> int:
        exports = self._exports(shape)
        wishes = {wish for node, one in exports for wish in (*node.needs, *one.provided)}
        abouts = {one.about for _, one in exports} | {about for _, _, about in wishes}
        changes = (
            self._economy.changeable.get(name, 0) for about in abouts for name in filters.fields_of(about)
        )
        return _union(self._masks(wishes)) | _union(changes)

    def _keyed_rules(self) -> Iterator[tuple[int, int]]:
        """For each thing that the rules give, tokens of which a card must start off one. 0 where it needs none."""
        every = self._exports(self._economy.plain)
        given = _union(outlet.bits for _, outlet in every)
        outside = [[mask for mask in self._masks(outlet.provided) if not mask & given] for _, outlet in every]
        # What the rules could hand round among themselves is no key.
        circular = _union(outlet.bits for (_, outlet), masks in zip(every, outside, strict=True) if not masks)
        for (node, outlet), masks in zip(every, outside, strict=True):
            needed = self._masks((*node.needs, *outlet.provided))
            keys = masks or [mask for mask in needed if not mask & circular]
            yield min(sorted(keys), key=self._rarity, default=_union(needed)), outlet.bits

    def _work_out_rules(self, given: int) -> int:
        """With what the rules may add. Each is taken to need one thing, so that what two cards give adds up."""
        while (more := given | self._by_rules(given)) != given:
            given = more
        return given

    def _by_rules(self, given: int) -> int:
        return _union(bits for key, bits in self._rules if not key or key & given)

    def _offers_of(self, shape: Shape, gives: int) -> dict[Lacks, int]:
        """What it can give that any card wants, by what it must get for that."""
        outlets = [outlet for node in shape.nodes for outlet in node.outlets]
        own = self._by_rules(gives) | _union(
            one.bits for one in outlets if self._economy.admits(one.about, shape, True)
        )
        gives |= _union(one.bits for one in outlets)
        offers: dict[Lacks, int] = {}
        for node, outlet in self._exports(shape):
            if outlet.bits & self._wanted or (outlet.changes and _is_free(node)):
                lacks = frozenset(
                    mask
                    for bits, is_own, _ in (*node.needs, *outlet.provided)
                    for mask in self._ends_of(bits)
                    if not mask & (own if is_own else gives)
                )
                offers[lacks] = offers.get(lacks, 0) | self._through_rules(outlet.bits)
        return offers


def _is_free(node: Node) -> bool:
    return _is_free(node.parent) if node.parent else not node.needs


def _with(some: Combination, one: int) -> Combination:
    return tuple(sorted((*some, one)))
