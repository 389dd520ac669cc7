"""Spends a number of searches on the candidates, the likeliest first, and accounts for every one of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

from ...files.records import Card
from ...results import Loop
from ...values import by_value
from .candidates import Candidate

Cards = tuple[int, ...]
"""By their place in the pool, in order."""
Search = Callable[[list[tuple[tuple[Card, ...], bool]]], Sequence[Loop | None]]
"""Of some combinations, each with whether it deserves a thorough search."""

_FEW = 8
"""With no more judged cards than this, a candidate is tried with each of the others."""
_MOST_WORDINGS = 40
"""Combinations of cards that are listed for one combination of shapes."""

_OPEN = "nothing that they use is shown to run out"
_NO_WITNESS = f"{_OPEN}, and no loop was found in the positions that were tried"
_NOT_TRIED = f"{_OPEN}, and no search was left for them (raise --searches)"
_OTHERS = f"{_OPEN}, so a judged card might make a loop of them"
_LUCK = "they can go on only while dice show the right sides, which is not ruled out"
_ALIKE = "; the same goes for other cards that work alike"


@by_value
class _Lead:
    cards: Cards
    candidate: Candidate
    added: int = 0
    """How many of the cards are not the candidate's own."""


class Hunt:
    def __init__(
        self, cards: Sequence[Card], judged: int, members: Sequence[Sequence[int]], size: int
    ) -> None:
        """The first `judged` cards are the judged ones, and `members` are the cards of each shape."""
        self._cards, self._judged, self._members, self._size = cards, judged, members, size
        self._loops: dict[Cards, Loop] = {}
        self._tried: set[Cards] = set()

    def through(
        self, candidates: Sequence[Candidate], searches: int, search: Search
    ) -> tuple[dict[Cards, Loop], list[tuple[Cards, str]]]:
        """The loops that have a judged card, and what stays undecided, with why."""
        own = [
            _Lead(cards, one) for one in candidates for cards in islice(self._wordings(one), _MOST_WORDINGS)
        ]
        leads = own
        for wave in range(self._size):
            due = sorted(filter(self._is_worth_it, leads), key=self._rank)
            # Some searches are kept for the candidates that lack a card.
            share = searches - searches // 4 * (wave == 0 and self._size > 1)
            chosen = list(dict.fromkeys(lead.cards for lead in due))[:share]
            thorough = {lead.cards for lead in due if self._is_promising(lead)}
            searches -= len(chosen)
            self._tried.update(chosen)
            for cards, loop in zip(
                chosen, search([(self._of(cards), cards in thorough) for cards in chosen]), strict=True
            ):
                if loop:
                    self._loops.setdefault(
                        tuple(n for n in cards if self._cards[n].label in loop.labels), loop
                    )
            leads = [*due, *(more for lead in leads for more in self._extended(lead))]
        least = {
            cards: loop for cards, loop in self._loops.items() if not self._holds_a_loop(cards, strictly=True)
        }
        undecided = [(lead.cards, self._why(lead)) for lead in own if not self._holds_a_loop(lead.cards)]
        return {cards: least[cards] for cards in sorted(least) if cards[0] < self._judged}, sorted(undecided)

    def _of(self, cards: Cards) -> tuple[Card, ...]:
        return tuple(self._cards[number] for number in cards)

    def _wordings(self, candidate: Candidate) -> Iterator[Cards]:
        every = (tuple(sorted(cards)) for cards in product(*(self._members[one] for one in candidate.shapes)))
        return (cards for cards in every if cards[0] < self._judged or len(cards) < self._size)

    def _holds_a_loop(self, cards: Cards, strictly: bool = False) -> bool:
        return any(set(loop) <= set(cards) and not (strictly and loop == cards) for loop in self._loops)

    def _is_worth_it(self, lead: _Lead) -> bool:
        likely = lead.candidate.without_luck or lead.cards[-1] < self._judged
        fresh = lead.cards not in self._tried and not self._holds_a_loop(lead.cards)
        return likely and fresh and lead.cards[0] < self._judged

    def _is_promising(self, lead: _Lead) -> bool:
        small = len(self._cards) <= self._size
        return lead.cards[-1] < self._judged and lead.candidate.without_luck and (small or not lead.added)

    def _rank(self, lead: _Lead) -> tuple[object, ...]:
        strangers = sum(number >= self._judged for number in lead.cards)
        return not lead.candidate.without_luck, bool(strangers), lead.added, len(lead.cards), strangers

    def _extended(self, lead: _Lead) -> Iterator[_Lead]:
        """With one more card, which may bring what the analysis took for granted, or only set it off."""
        ready = lead.cards in self._tried or lead.cards[0] >= self._judged
        if ready and len(lead.cards) < self._size and not self._holds_a_loop(lead.cards):
            helpers = (card for shape in lead.candidate.helpers for card in self._members[shape][:2])
            anyone = self._judged <= _FEW and lead.candidate.without_luck
            for card in dict.fromkeys((*helpers, *range(self._judged * anyone))):
                if card not in lead.cards:
                    yield _Lead(tuple(sorted((*lead.cards, card))), lead.candidate, lead.added + 1)

    def _why(self, lead: _Lead) -> str:
        if not lead.candidate.without_luck:
            why = _LUCK
        else:
            why = (
                _NO_WITNESS
                if lead.cards in self._tried
                else _NOT_TRIED
                if lead.cards[0] < self._judged
                else _OTHERS
            )
        more = next(islice(self._wordings(lead.candidate), _MOST_WORDINGS, None), None)
        return why + _ALIKE * (more is not None)
