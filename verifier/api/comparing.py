"""Compares two sides of a diff: card with card, and each ruling with itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from ..analysis.decisions.rulings import standing
from ..analysis.diff import diff_card, same_rules
from ..analysis.expectations import check_card, check_ruling
from ..batch import Options, Setup, Task, run
from ..errors import InputError, Place
from ..files.load import Document
from ..files.matching import Pair
from ..files.names import name_key
from ..files.records import Card, Pool, Ruling
from ..game.base import Context, Game
from ..results import CardDiff, Expectation
from ..values import by_value
from .places import placed

_Test: TypeAlias = Callable[[], list[Expectation]]


@by_value
class Side:
    cards: Sequence[Card]
    context: Context


@by_value
class _Comparing(Task[Pair, CardDiff]):
    old: Setup
    new: Setup
    intent: str | None
    every_edition: bool
    result = CardDiff

    def work(self, item: Pair) -> CardDiff:
        return diff_card(
            self.new.game,
            *item,
            self.old.context,
            self.new.context,
            self.intent,
            every_edition=self.every_edition,
        )

    def lost(self, item: Pair, why: str) -> CardDiff:
        card = _either(item)
        return CardDiff(card.name, card.code, "unknown", why_unknown=why)

    def key(self, item: Pair) -> object:
        return item, self.intent, self.every_edition

    def setups(self, item: Pair) -> list[Setup]:
        return [self.old, self.new]


def _is_respelt(old: str, new: str) -> bool:
    return old != new and name_key(old) == name_key(new)


def _knowing(side: Side, titles: Sequence[str]) -> Side:
    """Where both sides know both spellings of a title, they settle on the same one."""
    known = side.context.vocabulary
    vocabulary = {**known, "titles": (*known.get("titles", ()), *titles)}
    return replace(side, context=replace(side.context, vocabulary=vocabulary))


def compare_cards(
    game: Game,
    old: Side,
    new: Side,
    pairs: Sequence[Pair],
    intent: str | None,
    every_edition: bool,
    options: Options,
) -> tuple[CardDiff, ...]:
    names = [(before.name, after.name) for before, after in pairs if before and after]
    if respelt := [name for both in names if _is_respelt(*both) for name in both]:
        old, new = _knowing(old, respelt), _knowing(new, respelt)
    task = _Comparing(Setup(game, old.context), Setup(game, new.context), intent, every_edition)
    # Most cards of a set are untouched or new, and telling so takes less time than a look in the cache.
    rules_alike = same_rules(old.context, new.context)
    evident = [not (before and after) or (rules_alike and before == after) for before, after in pairs]
    worked = iter(run(task, [pair for pair, quick in zip(pairs, evident, strict=True) if not quick], options))
    return tuple(
        _placed(task.work(pair) if quick else next(worked), pair)
        for pair, quick in zip(pairs, evident, strict=True)
    )


def _either(pair: Pair) -> Card:
    card = pair[1] or pair[0]
    assert card is not None
    return card


def _placed(found: CardDiff, pair: Pair) -> CardDiff:
    place = _either(pair).source.place(("text",))
    return placed(found, place) if place.line else found


def broken_rulings(
    game: Game,
    old: Side,
    new: Side,
    pairs: Sequence[Pair],
    documents: Sequence[Document],
    compared: Sequence[CardDiff],
) -> tuple[Expectation, ...]:
    """The expectations of the new cards, and of the documents' rulings, that held before and do not now."""
    changed = {card.name for card in compared if card.verdict not in ("unchanged", "equivalent")}
    other_rules = not same_rules(old.context, new.context)
    if not changed and not other_rules:
        return ()
    broken: list[Expectation] = []
    for before, after in pairs:
        if before and after and (other_rules or after.name in changed):
            for index, question in enumerate(after.expect):
                then, now = (
                    partial(check_card, game, replace(card, expect=(question,)), side.context)
                    for card, side in ((before, old), (after, new))
                )
                broken += _at(_broken(then, now), after.source.place(("expect", index)))
    for ruling, own_cards in _rulings(game, documents):
        if not ruling.superseded_by and (other_rules or _may_involve(ruling, changed, new.context)):
            contexts = [seeing(side, own_cards) for side in (old, new)]
            numbered = [standing(game, ruling, context).ruling for context in contexts]
            for index, expect in enumerate(ruling.expect or [""]):
                then, now = (
                    partial(check_ruling, game, replace(one, expect=one.expect[index : index + 1]), context)
                    for one, context in zip(numbered, contexts, strict=True)
                )
                broken += _at(
                    _broken(then, now), ruling.source.place(("expect", index) if expect else ("refused",))
                )
    return tuple(broken)


def _at(expectations: Sequence[Expectation], place: Place) -> list[Expectation]:
    return [placed(one, place) for one in expectations]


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


def seeing(side: Side, own_cards: Sequence[Card]) -> Context:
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
