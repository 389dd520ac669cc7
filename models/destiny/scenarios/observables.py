"""The measures of a state by which `diff` words when two abilities differ."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from verifier.game import Ability

from ..state import schema as s
from .cues import among

_MOST_OBSERVABLES = 25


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
    symbols = among(shown, s.SYMBOLS)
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
