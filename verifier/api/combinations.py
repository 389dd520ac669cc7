"""Looks at some cards in every company: which combinations are cleared, which are loops, and which clash."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

from ..analysis.loops.candidates import Candidate, by_shape
from ..analysis.loops.clashes import Clash
from ..analysis.loops.hunting import Hunt
from ..analysis.loops.profile import Profile
from ..batch import Options, Setup, run
from ..batch.looping import Collide, Combine, Describe, Pool, Search
from ..files.names import code_key
from ..files.records import Card
from ..results import Loop, OpenLoop
from ..values import by_value
from .workspace import Workspace, cards_of

USUAL_SIZE = 3
_STEPS, _LEAST_STEPS = (100_000, 12_000), 50
"""For combinations of three or more, shared among the judged cards: of those cards alone, and with others."""
_TOO_MANY = "it is in more combinations of {} cards than were looked at"


@by_value
class Survey:
    loops: list[tuple[Loop, list[Card]]]
    undecided: list[OpenLoop]


class Company:
    def __init__(self, workspace: Workspace, setup: Setup, judged: Sequence[Card], options: Options) -> None:
        """The other cards are those of the files in use. A game's bundled cards are none of them."""
        self.setup, self._options, self._workspace = setup, options, workspace
        game, own = setup.game, {id(card.source) for card in judged}
        given = (*workspace.documents, *workspace.own_documents)
        bundled = {id(card.source) for card in cards_of(workspace.bundled(game), game)}
        bundled -= {id(card.source) for card in cards_of(given, game)}
        others = (card for card in setup.context.pool if id(card.source) not in own | bundled)
        self._all, self._judged = [*judged, *others], len(judged)

    @cached_property
    def _described(self) -> list[tuple[Card, Profile, bool]]:
        """Each card once, however often it was printed or loaded, with whether it is judged."""
        firsts: dict[object, tuple[Card, bool]] = {}
        for number, card in enumerate(self._all):
            alike = card.name, card.printed(self.setup.context.edition), card.reads_as, repr(card.figures)
            firsts.setdefault(alike, (card, number < self._judged))
        profiles = run(Describe(self.setup), [card for card, _ in firsts.values()], self._options)
        return [(card, one, judged) for (card, judged), one in zip(firsts.values(), profiles, strict=True)]

    @cached_property
    def cards(self) -> list[Card]:
        """Those that are read in full, the judged ones first."""
        return [card for card, profile, _ in self._described if not profile.unread]

    @cached_property
    def judged(self) -> int:
        return sum(judged and not profile.unread for _, profile, judged in self._described)

    @property
    def unread(self) -> list[Card]:
        return [card for card, profile, _ in self._described if profile.unread]

    @cached_property
    def _profiles(self) -> list[Profile]:
        return [profile for _, profile, _ in self._described if not profile.unread]

    def covered(self, size: int) -> str:
        def counted(number: int, what: str) -> str:
            return f"{number:,} {what}{'s' * (number != 1)}"

        others, rules = len(self.cards) - self.judged, self.setup.game.loop_rules
        assert rules is not None
        beside = f", with {counted(others, 'other card')} as company" * bool(others)
        return (
            f"This covers loops within one {rules.period}, of up to {counted(size, 'different card')}, that need"
            f" one of {counted(self.judged, f'fully read {self.setup.game.title} card')}{beside}."
        )

    def clashes(self) -> Iterator[tuple[Clash, tuple[Card, Card]]]:
        cards, profiles = self.cards, self._profiles
        replacing = [number for number, one in enumerate(profiles) if one.replaces]
        pairs = [
            (cards[one], cards[other], event)
            for one, other in combinations(replacing, 2)
            for event in profiles[one].replaces
            if one < self.judged
            and event in profiles[other].replaces
            and cards[one].name != cards[other].name
        ]
        for ban, forbidding in enumerate(profiles):
            for number in (
                range(len(cards) if ban < self.judged else self.judged) if forbidding.forbids else ()
            ):
                deeds = profiles[number].stopped_by
                if deeds and all(set(events).intersection(forbidding.forbids) for events in deeds):
                    pairs.append((cards[ban], cards[number], ""))
        found = run(Collide(self.setup), pairs, self._options)
        return ((clash, pair[:2]) for clash, pair in zip(found, pairs, strict=True))

    def survey(self, size: int = USUAL_SIZE, searches: int | None = None) -> Survey:
        if not self.judged:
            return Survey([], [])
        groups = by_shape(self._profiles)
        members = list(groups.values())
        candidates, unfinished = self._candidates(tuple(groups), members, size)
        loops, undecided = Hunt(self.cards, self.judged, members, size).through(
            candidates,
            16 + self.judged // 6 if searches is None else searches,
            lambda some: run(Search(self.setup), some, self._options),
        )
        for shape, length in unfinished.items():
            undecided += [
                ((card,), _TOO_MANY.format(length)) for card in members[shape] if card < self.judged
            ]
        return Survey(
            [self._with_allowance(loop, [self.cards[n] for n in some]) for some, loop in loops.items()],
            [
                OpenLoop(
                    tuple(self.cards[n].name for n in some), why, tuple(self.cards[n].label for n in some)
                )
                for some, why in undecided
            ],
        )

    def _candidates(
        self, shapes: tuple[Profile, ...], members: Sequence[Sequence[int]], size: int
    ) -> tuple[list[Candidate], dict[int, int]]:
        """And the shapes whose combinations were not all weighed, each with the least size of those."""
        pool = Pool(self.setup, shapes, sum(cards[0] < self.judged for cards in members))
        found: dict[tuple[int, ...], Candidate] = {}
        unfinished: dict[int, int] = {}
        for length in range(1, min(size, len(shapes)) + 1):
            # A card that is not judged matters by itself, as a judged one may be what it lacks after all.
            firsts = range(len(shapes) if length == 1 < size else pool.judged)
            own, mixed = (
                max(steps // pool.judged, _LEAST_STEPS) if length > 2 else len(shapes) + 1 for steps in _STEPS
            )
            parts = min(len(firsts), 1 if length == 1 or len(shapes) < 50 else 48)
            items = [tuple(firsts[part::parts]) for part in range(parts)]
            task = Combine(self.setup, pool, length, (own, mixed), tuple(found.values()))
            listings = (
                pair
                for some in zip(items, run(task, items, self._options), strict=True)
                for pair in zip(*some, strict=True)
            )
            for first, listing in sorted(listings, key=lambda pair: pair[0]):
                found |= {one.shapes: one for one in listing.open}
                if listing.unfinished:
                    unfinished.setdefault(first, length)
        return list(found.values()), unfinished

    def _with_allowance(self, loop: Loop, cards: list[Card]) -> tuple[Loop, list[Card]]:
        def names(word: str, card: Card) -> bool:
            return code_key(word) in (code_key(card.name), code_key(card.code or card.name))

        reasons = [
            entry.reason
            for entry in self._workspace.settings.allowed_loops
            if all(any(names(word, card) for word in entry.cards) for card in cards)
            and all(any(names(word, card) for card in cards) for word in entry.cards)
        ]
        reasons += [
            reason
            for card in cards
            for check, reason in card.allow.items()
            if check.casefold() == "endless-loop"
        ]
        return replace(loop, allowed=reasons[0] if reasons else None), cards
