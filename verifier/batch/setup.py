"""A game with its context, as workers receive it, and the cache keys of work done in it."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..files.records import Card
from ..game.base import Context, Game
from ..game.registry import find_game
from .keys import code_digest, digest

_WORD = re.compile(r"\w+")
_STEM = 3


@dataclass(frozen=True, eq=False)
class Setup:
    game: Game
    context: Context

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self.game.name, replace(self.context))

    def card_key(self, card: Card, *words: str) -> object:
        """For work on one card, with no state given. `words`, such as a question, may name other cards."""
        named = self._named_in(" ".join([*_texts(card), *words]))
        return self._rules_key, card, words, named

    @cached_property
    def pool_key(self) -> str:
        """For work that can involve any card: a state, a script or the whole game."""
        return digest([self._rules_key, list(self.context.pool)])

    @cached_property
    def _rules_key(self) -> str:
        game, context = self.game, self.context
        settings = context.edition, context.readings, context.keywords, context.vocabulary, context.take
        return digest([game.name, code_digest(game), game.vocabulary(context), settings])

    def _named_in(self, text: str) -> list[Card]:
        """The cards that the text or a keyword may name, and those that they name. Too many is harmless."""
        found: dict[int, Card] = {}
        waiting = [text, *self.context.keywords.values()]
        while waiting:
            words = _WORD.findall(waiting.pop().casefold())
            joined = " ".join(words)
            for word in dict.fromkeys(words):
                for stem, card in self._by_stem.get(word[:_STEM], ()):
                    if stem in joined and id(card) not in found:
                        found[id(card)] = card
                        waiting += _texts(card)
        return list(found.values())

    @cached_property
    def _by_stem(self) -> dict[str, list[tuple[str, Card]]]:
        """Names without their last letter, which a plural may change, by how they begin."""
        index = defaultdict(list)
        for card in self.context.pool:
            if words := _WORD.findall(card.name.casefold()):
                name = " ".join(words)
                index[words[0][:_STEM]].append((name[:-1] if name[-1] in "yfs" else name, card))
        return index


def _texts(card: Card) -> list[str]:
    return [card.text, card.reads_as or "", *card.editions.values(), *map(str, card.figures.values())]


def _received(game: str, context: Context) -> Setup:
    return Setup(find_game(game), context)
