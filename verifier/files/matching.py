"""Which card of one version of a set is which of another."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeAlias

from ..errors import InputError
from .names import code_key, name_key
from .problems import Problems
from .records import Card

Pair: TypeAlias = tuple[Card | None, Card | None]
_Key: TypeAlias = Callable[[Card], Hashable]
"""None where it says nothing of a card."""

_GIVE_CODES = "Give each a code of its own, or take one out."


def pair_cards(old: Sequence[Card], new: Sequence[Card], *, strict: bool = True) -> list[Pair]:
    """The new cards in order, then those that are gone. Raises `InputError` where it would have to guess.

    Unless `strict`, the old cards may repeat one another, as nobody can mend an earlier commit.
    """
    for side in (old, new) if strict else (new,):
        refuse_shared_codes(side)
        _refuse_repeats(side, lambda card: None if card.code else (_name(card), card.source.name))
    partner: dict[int, Card] = {}
    gone, come = list(old), list(new)
    for key in _LIKENESSES:
        earlier = _grouped(gone, key)
        for value, cards in _grouped(come, key).items():
            if len(cards) == len(earlier.get(value, ())) == 1:
                partner[id(cards[0])] = earlier[value][0]
        taken = set(map(id, partner.values()))
        gone, come = [c for c in gone if id(c) not in taken], [c for c in come if id(c) not in partner]
    _refuse_guessing(gone, come, new)
    return [*((partner.get(id(card)), card) for card in new), *((card, None) for card in gone)]


def refuse_shared_codes(cards: Iterable[Card]) -> None:
    problems = Problems()
    for first, *others in _grouped(
        cards, lambda card: card.code and (card.game, card.code.casefold())
    ).values():
        for card in others:
            with problems.gathering():
                cause = f'code "{card.code}" is also that of {first.name}, at {first.source.place()}'
                raise InputError(cause, card.source.place(("code",)), "Give each card a code of its own.")
    problems.raise_any()


def _name(card: Card) -> Hashable:
    return card.game, name_key(card.name)


def _figures(card: Card) -> str:
    return json.dumps(card.figures, sort_keys=True, default=str)


_LIKENESSES: tuple[_Key, ...] = (
    lambda card: card.code and (card.game, card.code),
    lambda card: card.code and (card.game, code_key(card.code)),
    lambda card: (_name(card), re.split(r"[:/\\]", card.source.name)[-1]),
    lambda card: (_name(card), _figures(card), card.text),
    lambda card: card.code and (_name(card), _figures(card)),
    _name,
)
"""Each pairs the cards that it singles out on both sides, among those that are left."""


def _grouped(cards: Iterable[Card], key: _Key) -> dict[Hashable, list[Card]]:
    groups = defaultdict(list)
    for card in cards:
        if value := key(card):
            groups[value].append(card)
    return groups


def _refuse_repeats(cards: Sequence[Card], key: _Key) -> None:
    problems = Problems()
    for group in _grouped(cards, key).values():
        if len(group) > 1:
            with problems.gathering():
                raise _could_be_the_same(group)
    problems.raise_any()


def _refuse_guessing(gone: Sequence[Card], come: Sequence[Card], new: Sequence[Card]) -> None:
    lost, namesakes = _grouped(gone, _name), _grouped(new if come else (), _name)
    problems = Problems()
    for name, cards in _grouped(come, _name).items():
        with problems.gathering():
            if name in lost:
                raise _could_be_the_same(cards if len(cards) > 1 else lost[name])
            for other in namesakes[name]:
                card = next((card for card in cards if card is not other), None)
                if card and not (card.code and other.code):
                    raise _could_be_the_same([other, card])
    problems.raise_any()


def _could_be_the_same(cards: Sequence[Card]) -> InputError:
    first, second, *_ = cards
    rows = f"{second.label} here, and {first.label} at {first.source.place()}"
    if first.code and second.code:
        cause = f"either could be the card of that name in the other version: {rows}"
        return InputError(cause, second.source.place(), "Change codes and wordings in separate steps.")
    return InputError(f"no code tells these two apart: {rows}", second.source.place(), _GIVE_CODES)
