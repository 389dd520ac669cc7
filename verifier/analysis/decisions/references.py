"""A ruling's numbers for abilities and effects, from the wording that it was made on to today's."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from ...errors import InputError
from ...files.records import Ruling, Wording
from ...game.base import Ability, Reading
from ...values import by_value
from .spelling import words_of

_REFERENCE = re.compile(r""""[^"]*"|'[^']*'|\b((?:reached|fires|resolves|at)\s*\(\s*)(\d{1,9}(?=\s*\)))?""")
_EACH = re.compile(r"\bin (?:thens|effects)\s*\)")
"""A question about each effect has no number to follow."""
_ALIKE = 0.5
"""How much of an ability's words another must have to be taken for it."""


@by_value
class Followed:
    ruling: Ruling
    """With today's numbers."""
    remarks: tuple[str, ...] = ()
    adrift: bool = False
    """Some number could not be followed, and may now stand for other words."""


def effects_cited(ruling: Ruling) -> tuple[int, ...]:
    return tuple(sorted({int(found[2]) for found in _references(ruling) if found[2]}))


def follow(ruling: Ruling, then: Wording, old: Reading, new: Reading) -> Followed:
    if (then.ability, then.effects) != (ruling.ability, effects_cited(ruling)):
        said = "Its numbers were edited after it was made, so they are taken to be today's."
        return Followed(ruling, (said,), adrift=True)
    try:
        before = old.ability(ruling.ability)
    except InputError:
        return Followed(ruling, adrift=True)
    if (after := _successor(before, old, new)) is None:
        return Followed(ruling, (f'No ability now stands for "{old.text[slice(*before.span)]}".',), True)
    remarks, number = [], new.resolvable.index(after) + 1
    if number != (ruling.ability or (1 if len(new.resolvable) == 1 else new.main)):
        remarks.append(f"Its ability is now number {number}.")
        ruling = replace(ruling, ability=number)
    was, now = effect_texts(old, before), effect_texts(new, after)
    moved = _moves(was, now)
    for effect in then.effects:
        if effect not in moved:
            there = f'is now "{now[effect]}"' if effect in now else "is gone"
            remarks.append(f'Effect {effect} was "{was.get(effect, "")}", and {there}.')
        elif moved[effect] != effect:
            remarks.append(f'Effect {effect}, "{was[effect]}", is now effect {moved[effect]}.')
    computed = any(not found[2] and not _EACH.search(found.string) for found in _references(ruling))
    adrift = not moved.keys() >= set(then.effects) or (computed and moved != {n: n for n in was})
    expect = tuple(_renumbered(question, moved) for question in ruling.expect)
    return Followed(replace(ruling, expect=expect), tuple(remarks), adrift)


def effect_texts(reading: Reading, ability: Ability) -> dict[int, str]:
    return {effect.number: reading.text[slice(*effect.span)].strip(" .,") for effect in ability.effects}


def _references(ruling: Ruling) -> Iterator[re.Match[str]]:
    return (found for question in ruling.expect for found in _REFERENCE.finditer(question) if found[1])


def _renumbered(question: str, moved: Mapping[int, int]) -> str:
    return _REFERENCE.sub(
        lambda found: f"{found[1]}{moved.get(int(found[2]), found[2])}" if found[2] else found[0], question
    )


def _successor(ability: Ability, old: Reading, new: Reading) -> Ability | None:
    was, now = (
        {number: one.text[slice(*each.span)] for number, each in enumerate(one.resolvable)}
        for one in (old, new)
    )
    own, moved = old.resolvable.index(ability), _moves(was, now)
    if own in moved:
        return new.resolvable[moved[own]]
    left = [number for number in now if number not in moved.values()]
    if len(left) == 1 == len(was) - len(moved):
        return new.resolvable[left[0]]
    likeness = {n: SequenceMatcher(None, words_of(was[own]), words_of(now[n]), False).ratio() for n in left}
    best = [number for number in left if likeness[number] == max(_ALIKE, *likeness.values())]
    return new.resolvable[best[0]] if len(best) == 1 else None


def _moves(was: Mapping[int, str], now: Mapping[int, str]) -> dict[int, int]:
    """The new number of each whose words stay. Twins are told apart only if there are as many as before."""
    before, after = _by_words(was), _by_words(now)
    return {
        old: new
        for words, numbers in before.items()
        if len(numbers) == len(after.get(words, ()))
        for old, new in zip(numbers, after[words], strict=True)
    }


def _by_words(texts: Mapping[int, str]) -> dict[Sequence[str], list[int]]:
    found: dict[Sequence[str], list[int]] = {}
    for number, text in texts.items():
        found.setdefault(words_of(text), []).append(number)
    return found
