"""Tables on which some cards can show what they do together, with plain cards and dice to set them off."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from verifier import game as g
from verifier.game import by_value, loops
from verifier.game import tree as t

from ..cards.figures import key_of, printed_sides, tag, type_of
from ..language.reading import Text
from ..language.standing.restrictions import ACTIONS
from ..state import schema as s

_SPARKS = {
    "gain": "resource",
    **dict.fromkeys(("deal", "take", "defeat", "unshield", "heal"), "melee"),
    **dict.fromkeys(("resolve", "remove", "roll", "reroll"), "resource"),
    "indirect to opponent": "indirect",
    "shield": "shield",
    "lose": "disrupt",
    "discard from hand": "discard",
    "turn": "focus",
}
"""By what an ability waits for, the side of a die that brings it about."""
_CAUSES = {
    "would defeat": "Defeat a character.",
    "cannot deal": "Deal 2 damage to a character.",
    "cannot discard": "Discard an upgrade or support from play.",
    "cannot remove": "Remove a die.",
    "cannot turn": "Turn a die to any side.",
    "cannot effects": "Play an event from your hand for free.",
}
_WITH_A_CARD = frozenset(["play", "discard from hand", "discard to reroll"])
_PROP = "a plain card"
_SHOWING_A_BLANK = {"symbol": "blank", "sides": [{"symbol": "blank"}, {"symbol": "resource", "value": 1}]}
"""No real die is all blanks, on which "reroll until it is no blank" would never end."""


@by_value
class _Stock:
    copies: int = 1
    full: bool = False
    """With plain cards in every pile, some damage, and the cards' own dice in the pool."""


def settings(texts: Sequence[Text]) -> Iterator[loops.Setting]:
    color, *others = _colors(texts)
    tables: list[tuple[Sequence[Text], Sequence[Text], _Stock, str]] = [
        (texts, (), _Stock(), color),
        (texts, (), _Stock(2, full=True), color),
        (texts, texts, _Stock(), color),
        *((texts, (), _Stock(full=True), other) for other in others),
    ]
    if any(_speaks_of_opponent(text) for text in texts):
        tables.append((texts, texts, _Stock(full=True), color))
        tables += [([t for t in texts if t is not one], [one], _Stock(), color) for one in texts if texts[1:]]
    for yours, theirs, stock, color in tables:
        yield loops.Setting(_table(texts, yours, theirs, stock, color), _moves(texts, stock))


def provocations(texts: Sequence[Text], event: str) -> Iterator[loops.Setting]:
    one, other = texts
    for color, (yours, theirs) in product(_colors(texts), [(texts, []), ([one], [other])]):
        state = _table(texts, yours, theirs, _Stock(full=True), color)
        for side in (state["you"], state["opponent"]):
            side["pool"] = [*side.get("pool", ()), {"symbol": "melee", "value": 1, "color": color}]
            bearer = side["characters"][0]
            bearer |= {} if "card" in bearer else {"health": 10, "damage": 6}
            bearer["upgrades"] = [*bearer.get("upgrades", ()), _plain(texts, color)]
        yield loops.Setting({**state, "card_text": True}, text=_CAUSES[event])


def _named(texts: Sequence[Text], kind: str) -> list[str]:
    tests = g.find(tuple(text.reading.trees for text in texts), t.Is)
    return list(dict.fromkeys(test.value for test in tests if test.kind == kind))


def _colors(texts: Sequence[Text]) -> list[str]:
    return _named(texts, "color") or ["gray"]


def _speaks_of_opponent(text: Text) -> bool:
    return any(word in text.reading.text.casefold() for word in ("opponent", "player"))


def _awaited(texts: Sequence[Text]) -> list[str]:
    events = (event for text in texts for part in text.parts if part.trigger for event in part.trigger.events)
    return list(dict.fromkeys(event.partition(" ")[2] for event in events))


def _symbols(texts: Sequence[Text]) -> list[str]:
    return list(dict.fromkeys(_SPARKS[event] for event in _awaited(texts) if event in _SPARKS))


def _has(text: Text, *kinds: str) -> bool:
    return any(part.ability.kind in kinds for part in text.parts)


def _plain(texts: Sequence[Text], color: str) -> dict[str, Any]:
    """With all that the texts ask of a card."""
    figures = {
        "color": color if color != "gray" else "",
        "subtypes": [tag(word) for word in _named(texts, "subtype")],
        "affiliation": next(iter(_named(texts, "affiliation")), ""),
    }
    return {key: value for key, value in figures.items() if value}


def _table(
    texts: Sequence[Text], yours: Sequence[Text], theirs: Sequence[Text], stock: _Stock, color: str
) -> dict[str, Any]:
    you, opponent = _side(texts, yours, theirs, stock, color), _side(texts, theirs, yours, stock, color)
    dice = [{"symbol": symbol, "value": 1} for symbol in _symbols(texts)]
    you["pool"] = [*you["pool"], *dice, *[_SHOWING_A_BLANK] * (stock.full or "focus" in _symbols(texts))]
    fields = [key_of(text.reading.card) for text in texts if type_of(text.reading.card) == "battlefield"]
    sides = {
        name: {key: held for key, held in side.items() if held}
        for name, side in (("you", you), ("opponent", opponent))
    }
    return {**sides, **({"battlefield_card": fields[0]} if fields else {})}


def _side(
    texts: Sequence[Text], own: Sequence[Text], rivals: Sequence[Text], stock: _Stock, color: str
) -> dict[str, Any]:
    def held(some: Sequence[Text], *types: str, in_play: bool = True) -> list[str]:
        cards = (text.reading.card for text in some if type_of(text.reading.card) in types)
        alone = in_play and "upgrade" in types and len(some) > 1
        return [
            key_of(c)
            for c in cards
            for _ in range(1 if alone or (in_play and c.figures.get("unique")) else stock.copies)
        ]

    plain, awaited = _plain(texts, color), _awaited(texts)
    characters: list[dict[str, Any]] = [{"card": key} for key in held(own, "character")]
    if not characters or stock.full:
        characters.append({**plain, "health": 4})
    if stock.full:
        for character in characters:
            character["damage"] = 1
    supports: list[Any] = [*held(own, "support")]
    mods = [
        text
        for text in own
        if "character" not in text.hosts or "mod" in text.reading.card.figures.get("subtypes", ())
    ]
    if held(mods, "upgrade"):
        supports.append(
            {**plain, "subtypes": [*plain.get("subtypes", ()), "vehicle"], "upgrades": held(mods, "upgrade")}
        )
    attached = {
        "upgrades": held([t for t in own if t not in mods], "upgrade"),
        "downgrades": held(rivals, "downgrade"),
    }
    characters[0] |= {key: some for key, some in attached.items() if some}
    if own is texts and not rivals and held(own, "downgrade"):
        characters[0]["downgrades"] = held(own, "downgrade")
    returning = {do.verb for text in texts for do in g.find(text.reading.trees, t.Do)} & {"return", "play"}
    playable = held(own, *s.DECK_TYPES if returning and stock.full else ["event"], in_play=False)
    needs_a_card = stock.full or (not playable and not _WITH_A_CARD.isdisjoint(awaited))
    specials = [text for text in own if _has(text, "special") and printed_sides(text.reading.card)]
    return {
        "resources": 2 + sum(text.reading.card.figures.get("cost", 0) for text in own) + 2 * stock.full,
        "characters": characters,
        "supports": supports,
        "plots": held(own, "plot"),
        "hand": [*dict.fromkeys(playable), *[{**plain, "title": _PROP}] * needs_a_card],
        "deck": [plain] * (1 + stock.full),
        "discard": [*dict.fromkeys(playable), *[plain] * stock.full],
        "pool": [{"card": key_of(text.reading.card), "side": "Sp"} for text in specials],
    }


def _moves(texts: Sequence[Text], stock: _Stock) -> tuple[str, ...]:
    keys, awaited = {text: key_of(text.reading.card) for text in texts}, _awaited(texts)
    verbs = {do.verb for text in texts for do in g.find(text.reading.trees, t.Do)}
    types = s.DECK_TYPES if verbs & {"return", "play"} and stock.full else ("event",)
    moves = [f"use {keys[text]}" for text in texts if _has(text, *ACTIONS)]
    moves += [f"play {keys[text]}" for text in texts if type_of(text.reading.card) in types]
    moves += ["resolve special"] * any(_has(text, "special") for text in texts)
    moves += ["pass", "decline", *(f"resolve {symbol}" for symbol in _symbols(texts))]
    if "ready" in verbs or {"activate", "exhaust", "roll", "roll in"}.intersection(awaited):
        moves.append("activate any card")
    moves += [f"play {_PROP}"] * (
        "play" in awaited and (stock.full or not any(_has(text, "event") for text in texts))
    )
    moves += ["reroll"] * bool({"reroll", "discard to reroll", "discard from hand"}.intersection(awaited))
    moves += ["claim"] * ("claim" in awaited or any(_has(text, "claim") for text in texts))
    return tuple(moves)
