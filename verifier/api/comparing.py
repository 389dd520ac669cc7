"""Compares two sides of a diff: card with card, and each ruling with itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from ..analysis.diff import diff_card, pair_cards
from ..analysis.expectations import check_card, check_ruling
from ..batch import Options, Setup, Task, run
from ..errors import InputError
from ..files.load import Document
from ..files.records import Card, Pool, Ruling
from ..game.base import Context, Game
from ..results import CardDiff, Expectation

_Pair: TypeAlias = tuple[Card | None, Card | None]
_Test: TypeAlias = Callable[[], list[Expectation]]


@dataclass(frozen=True)
class Side:
    cards: Sequence[Card]
    context: Context


@dataclass(frozen=True)
class _Comparing(Task[_Pair, CardDiff]):
    old: Setup
    new: Setup
    intent: str | None
    result = CardDiff

    def work(self, item: _Pair) -> CardDiff:
        found = diff_card(self.new.game, *item, self.old.context, self.new.context, self.intent)
        return replace(found, file=None, line=None)

    def lost(self, item: _Pair, why: str) -> CardDiff:
        card = _either(item)
        return CardDiff(card.name, card.code, "unknown", why_unknown=why)

    def key(self, item: _Pair) -> object:
        sides = zip((self.old, self.new), item, strict=True)
        return [card and setup.card_key(card, self.intent or card.intent or "") for setup, card in sides]


def compare_cards(
    game: Game, old: Side, new: Side, intent: str | None, options: Options
) -> tuple[CardDiff, ...]:
    pairs = pair_cards(old.cards, new.cards)
    task = _Comparing(Setup(game, old.context), Setup(game, new.context), intent)
    return tuple(map(_placed, run(task, pairs, options), pairs))


def _either(pair: _Pair) -> Card:
    card = pair[1] or pair[0]
    assert card is not None
    return card


def _placed(found: CardDiff, pair: _Pair) -> CardDiff:
    place = _either(pair).source.place(("text",))
    return replace(found, file=place.file, line=place.line) if place.line else found


def broken_rulings(
    game: Game, old: Side, new: Side, documents: Sequence[Document], compared: Sequence[CardDiff]
) -> tuple[Expectation, ...]:
    """The expectations of the new cards, and of the documents' rulings, that held before and do not now."""
    changed = {card.name for card in compared if card.verdict not in ("unchanged", "equivalent")}
    other_rules = (old.context.edition, old.context.readings) != (new.context.edition, new.context.readings)
    if not changed and not other_rules:
        return ()
    broken: list[Expectation] = []
    for before, after in pair_cards(old.cards, new.cards):
        if before and after and (other_rules or after.name in changed):
            for question in after.expect:
                now = replace(after, expect=(question,), source=after.source)
                then = partial(check_card, game, replace(before, expect=(question,)), old.context)
                broken += _broken(then, partial(check_card, game, now, new.context))
    for ruling, own_cards in _rulings(game, documents):
        if other_rules or _may_involve(ruling, changed, new.context):
            for single in [replace(ruling, expect=(question,)) for question in ruling.expect] or [ruling]:
                tests = (partial(check_ruling, game, single, _seeing(side, own_cards)) for side in (old, new))
                broken += _broken(*tests)
    return tuple(broken)


def _rulings(game: Game, documents: Sequence[Document]) -> Iterator[tuple[Ruling, Sequence[Card]]]:
    """Of rulings with one name, the first is today's."""
    seen: set[str] = set()
    for document in documents:
        if document.game == game.name:
            yield from ((ruling, document.cards) for ruling in document.rulings if ruling.name not in seen)
            seen.update(ruling.name for ruling in document.rulings)


def _may_involve(ruling: Ruling, changed: set[str], context: Context) -> bool:
    if ruling.state or ruling.in_force or (ruling.card is None and ruling.text is None):
        return True
    try:
        return ruling.card is not None and context.pool.find(ruling.card).name in changed
    except InputError:
        return True


def _seeing(side: Side, own_cards: Sequence[Card]) -> Context:
    """The cards compared come first even for a ruling whose own file has them: they are what is on trial."""
    if not own_cards:
        return side.context
    return replace(side.context, pool=Pool(side.cards, own_cards, list(side.context.pool)))


def _broken(then: _Test, now: _Test) -> list[Expectation]:
    """A question that no longer fits its card, as when an effect is gone, has stopped holding too."""
    try:
        after = now()
    except InputError as error:
        return [
            replace(one, status="failed", basis=None, bounds={}, witness=None, detail=error.cause)
            for one in then()
            if one.status == "held"
        ]
    if all(one.status == "held" for one in after):
        return []
    try:
        return after if all(one.status == "held" for one in then()) else []
    except InputError:  # It is about a card or an effect that is new.
        return []
