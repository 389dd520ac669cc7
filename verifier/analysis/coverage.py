"""How much of some cards' text is modelled, and which phrases hold the rest back."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from ..files.records import Card
from ..game.base import Reading
from ..results import CoverageResult, Tally, UnreadPhrase
from ..values import by_value


@by_value
class CountedAbility:
    kind: str
    resolvable: bool
    modelled: bool


@by_value
class Census:
    """What was read of one card."""

    abilities: tuple[CountedAbility, ...] = ()
    unread: tuple[str, ...] = ()

    @property
    def modelled(self) -> bool:
        return not self.unread


def census(reading: Reading) -> Census:
    abilities = tuple(CountedAbility(one.kind, one.resolvable, not one.failures) for one in reading.abilities)
    return Census(abilities, tuple(failure.text for failure in reading.failures))


def nothing_read(card: Card) -> Census:
    """For a card whose reading was lost."""
    return Census(unread=(card.text,))


def card_tally(counts: Iterable[Census]) -> Tally:
    return _tally([count.modelled for count in counts])


def ability_tally(counts: Iterable[Census]) -> Tally:
    return _tally([one.modelled for count in counts for one in count.abilities if one.resolvable])


def summarise(cards: Sequence[Card], counts: Sequence[Census]) -> CoverageResult:
    """A card with no `set` counts under the name of its file."""
    sets: dict[str, list[Census]] = defaultdict(list)
    kinds: dict[str, list[bool]] = defaultdict(list)
    held_back: dict[str, list[Card]] = defaultdict(list)
    for card, count in zip(cards, counts, strict=True):
        sets[card.set or PurePath(card.source.name).stem].append(count)
        for ability in count.abilities:
            kinds[ability.kind].append(ability.modelled)
        for phrase in dict.fromkeys(map(_phrase, count.unread)):
            held_back[phrase].append(card)
    ranked = sorted(held_back.items(), key=lambda entry: (-len(entry[1]), entry[0]))
    return CoverageResult(
        card_tally(counts),
        ability_tally(counts),
        {name: {"cards": card_tally(part), "abilities": ability_tally(part)} for name, part in sets.items()},
        {kind: _tally(modelled) for kind, modelled in sorted(kinds.items())},
        tuple(UnreadPhrase(phrase, len(held), held[0].label) for phrase, held in ranked),
    )


def _tally(modelled: Sequence[bool]) -> Tally:
    return Tally(len(modelled), sum(modelled))


def _phrase(words: str) -> str:
    """Wordings that differ only in their numbers or letter case are one phrase."""
    return re.sub(r"\d+", "N", " ".join(words.casefold().split()).strip(" .,"))
