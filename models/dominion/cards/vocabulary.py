"""The titles and types that card text can name."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from verifier.game import Card, Context, by_value

LANDSCAPES = {
    **dict.fromkeys(("event", "project"), "events"),
    **dict.fromkeys(("landmark", "way", "ally", "prophecy", "trait"), "landmarks"),
    **dict.fromkeys(("state", "artifact"), "projects"),
    **dict.fromkeys(("boon", "hex"), "stock"),
}
"""The types of things that are not cards, with the zone in which each lies."""


@cache
def bundled_words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@by_value
class Vocabulary:
    titles: tuple[str, ...]
    types: tuple[str, ...]
    outside: tuple[str, ...]
    """The titles and types whose piles are not in the Supply."""
    keepsakes: tuple[str, ...]
    """The titles of Artifacts and States."""


def types_of(card: Card) -> frozenset[str]:
    return frozenset(card.figures.get("types", ()))


def landscape_zone(types: frozenset[str]) -> str | None:
    return next((place for kind, place in LANDSCAPES.items() if kind in types), None)


def outside_supply(card: Card) -> bool:
    listed = bundled_words()["outside"]
    return "not in the supply" in card.text.casefold() or not {card.name, *types_of(card)}.isdisjoint(listed)


def vocabulary_of(context: Context) -> Vocabulary:
    if "vocabulary" not in context.memo:
        words, own, cards = bundled_words(), context.vocabulary, list(context.pool)
        # "A Nearby card" is one from the pile that has that Trait, so its name is no title.
        named = (card.name for card in cards if "trait" not in types_of(card))
        titles = {*words["titles"], *own.get("titles", ()), *named}
        types = {*words["types"], *map(str.casefold, own.get("subtypes", ()))}.union(*map(types_of, cards))
        outside = {*words["outside"], *(card.name for card in cards if outside_supply(card))}
        keepsakes = {card.name for card in cards if landscape_zone(types_of(card)) == "projects"}
        # Data may give the two sides of a State one entry. Text names a side, which is then known but not loaded.
        sides = {side for name in keepsakes for side in name.split(" / ")}
        found = (titles | sides, types, outside | (sides - keepsakes), keepsakes | sides)
        context.memo["vocabulary"] = Vocabulary(*(tuple(sorted(names)) for names in found))
    vocabulary: Vocabulary = context.memo["vocabulary"]
    return vocabulary
