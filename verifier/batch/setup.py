"""A game with its context, as workers receive it, and what the cache's keys need of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import field, replace
from functools import cached_property
from itertools import count
from typing import Any

from ..files.lookups import Lookup
from ..game.base import Context, Game, vocabulary_in_key
from ..game.registry import find_game
from ..values import immutable
from .keys import code_digest, digest

_ITEMS_REMEMBERED = 400


@immutable
class Setup:
    game: Game
    context: Context
    _answers: dict[Lookup, str] = field(default_factory=dict, repr=False)
    _items: Iterator[int] = field(default_factory=lambda: count(1), repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self.game.name, replace(self.context))

    @cached_property
    def key(self) -> str:
        """Of all that a result can rest on here, apart from what it looks up in the pool."""
        game, context = self.game, self.context
        settings = context.edition, context.readings, context.keywords, context.vocabulary, context.take
        vocabulary = vocabulary_in_key(game, context)
        return digest([game.name, code_digest(game), vocabulary, settings, context.pool.format])

    def begin_item(self) -> int:
        """Gives the time from which the item's look-ups count."""
        if next(self._items) % _ITEMS_REMEMBERED == 0:
            self.context.memo.clear()  # Or it would grow with the number of cards.
        vocabulary_in_key(self.game, self.context)
        return self.context.pool.log.clock

    def answers(self, lookups: Iterable[Lookup]) -> list[str]:
        """A digest of what each look-up gives in this pool."""
        found = []
        for lookup in lookups:
            if lookup not in self._answers:
                self._answers[lookup] = digest(self.context.pool.answer(lookup))
            found.append(self._answers[lookup])
        return found


def _received(game: str, context: Context) -> Setup:
    return Setup(find_game(game), context)
