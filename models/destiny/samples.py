"""States and figures that suit an ability, going by its words. They only guide searches, and prove nothing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from verifier.game import Ability, Request, StateData

from . import state as s
from .scenario import chosen_part
from .text.abilities import vocabulary_of

_MOST_OBSERVABLES = 25
_SIDES = ["2MD", "1RD", "1Sh", "1R", "1ID", "-"]


def _among(words: str, names: Iterable[str]) -> list[str]:
    """Those of the names that the words have, other than after "non-", in the words' order."""
    found = {
        name: re.search(rf"(?<!non-)\b{name.replace('-', '.')}", words) for name in names if name[:3] in words
    }
    return sorted((name for name in found if found[name]), key=lambda name: words.find(name[:4]))


def _traits(words: str, request: Request) -> dict[str, Any]:
    traits: dict[str, Any] = dict.fromkeys(_among(words, ["unique", "elite"]), True)
    for key, names in (("color", s.COLORS), ("affiliation", s.AFFILIATIONS)):
        if found := _among(words, names):
            traits[key] = found[0]
    subtypes = _among(words, vocabulary_of(request.context).subtypes)
    return traits | ({"subtypes": subtypes} if subtypes else {})


def samples(request: Request) -> Iterator[StateData]:
    text, part = chosen_part(request)
    whole = text.reading.text
    restrictions = " ".join(whole[slice(*a.span)] for a in text.reading.abilities if a.kind == "restriction")
    needed = _traits(restrictions.casefold(), request)
    on_support = text.hosts[0] == "support"
    if not needed or on_support:
        yield {}
    else:
        yield {"you": {"characters": [needed]}}
    words = f"{restrictions} {whole[slice(*part.ability.span)]}".casefold()
    traits = _traits(words, request) | ({} if on_support else needed)
    titles = [title for title in vocabulary_of(request.context).titles if len(title) > 2 and title in whole]
    this = {"resources": 3} if "resource" in words and "on this" in words else {}
    if "damage on" in words or "damage from" in words:
        this["damage"] = 1
    own_die = {"die": {"in_pool": True}} if part.uses_die else {}
    for rich in (True, False):
        state = {name: _player(words, traits, titles, rich, name == "you") for name in ("you", "opponent")}
        if text.reading.card.figures.get("type") == "character":
            state["you"]["characters"][0] = {"damage": 1, "shields": 1, "dice": 1, "upgrades": 1}
        yield {**state, "this": this | own_die if rich else {}}


def _player(words: str, traits: dict[str, Any], titles: list[str], rich: bool, yours: bool) -> dict[str, Any]:
    """The lean one has little to lose, for conditions such as "no cards in hand"."""
    symbols = _among(" ".join(re.findall(r"(?:showing|rolls?|rolled) [^.]{0,24}", words)), s.SYMBOLS)[:2] or [
        "melee"
    ]
    kinds = [kind for kind in s.DIE_KINDS if re.search(rf"{kind} di(c?)e", words)] or ["character"]
    color = {"color": traits["color"]} if "color" in traits else {}

    def die(symbol: str) -> dict[str, Any]:
        value = 0 if symbol in ("blank", "special") else 2 if rich else 1
        up = {"symbol": symbol, "value": value}
        return {**up, "kind": kinds[0], "sides": [up, *_SIDES[1:]] if rich else [up], **color}

    card = {**traits, "cost": int(rich)}
    first = {
        **traits,
        "damage": 3 * rich,
        "shields": int(rich),
        "dice": [die("melee") | {"kind": "character"}],
    }
    first |= {"upgrades": [{**card, "dice": 1}], "points": 20} | (
        {"title": titles[0]} if titles and yours else {}
    )
    playable = [{**card, "type": type_} for type_ in _among(words, s.DECK_TYPES)[:2] or ["upgrade"]]
    return {
        "resources": 5 if rich else int(yours),
        "hand": [*playable, {}] if rich else playable[:1],
        "deck": [*playable, *[{"cost": 1}] * 4] if rich or yours else 1,
        "discard": playable,
        "characters": [first, {**traits, "exhausted": True, "damage": 1}]
        if rich or not yours
        else [first, traits],
        "supports": [{**card, "dice": 1, "exhausted": not rich, "damage": 1, "resources": 1}],
        "plots": [traits] if "plot" in words else [],
        "pool": [die(symbol) for symbol in (symbols * 2)[: 1 + rich]]
        if re.search(r"\bdi(c?)e\b", words)
        else [],
    }


def observables(abilities: Sequence[Ability]) -> Sequence[str]:
    texts = (getattr(statement, "text", "") for ability in abilities for statement in ability.body.walk())
    words = " ".join(texts).casefold()
    found = []
    for player in ("you", "opponent"):
        found += [f"{player}.{name}" for name, cue in _COUNTS.items() if re.search(cue, words)]
    if "this" in words:
        found += ["this.exhausted", "this.resources", "this.damage"]
    if "this die" in words:
        found.append("this.die.in_pool")
    if "battlefield" in words:
        found.append('battlefield == "you"')
    for player in ("you", "opponent"):
        found += [f"sum(1 for d in {player}.pool if {test})" for test in _die_tests(words)]
        found += [f"sum(1 for c in {player}.characters if {test})" for test in _character_tests(words)]
    return found[:_MOST_OBSERVABLES]


_COUNTS = {
    "hand": "hand|draw|play |discard a",
    "deck": "deck|draw",
    "resources": "resource|play |resolve",
    "pool": r"\bdi(c?)e\b",
    "discard": "discard pile",
    "supports": "support|vehicle",
}


def _die_tests(words: str) -> Iterator[str]:
    shown = " ".join(re.findall(r"showing [^.]{0,24}", words))
    symbols = _among(shown, s.SYMBOLS)
    yield from (f'd.symbol == "{symbol}"' for symbol in symbols)
    if "showing damage" in shown:
        yield 'd.symbol in ["melee", "ranged", "indirect"]'
    yield from (f'd.kind == "{kind}"' for kind in s.DIE_KINDS if re.search(rf"{kind} di(c?)e", words))
    yield from (f'd.color == "{color}"' for color in s.COLORS if re.search(rf"{color} di(c?)e", words))
    for value in dict.fromkeys(re.findall(r"value of (\d+)", shown)):
        yield from (f"d.value {relation} {value}" for relation in ("==", "<", ">"))


def _character_tests(words: str) -> Iterator[str]:
    tests = [f'c.color == "{color}"' for color in s.COLORS if f"{color} character" in words]
    tests += [f'"{name}" in c.subtypes' for name in dict.fromkeys(re.findall(r"spot an? (\w+) to", words))]
    cues = {"shield": "c.shields > 0", "heal": "c.damage > 0", "exhaust|ready|activate": "not c.exhausted"}
    tests += [test for cue, test in cues.items() if re.search(cue, words)]
    yield from (f"{test} and not c.defeated" for test in tests)
    if "character" in words:
        yield "not c.defeated"
