"""What an ability's words ask of a state, at a glance. It is a guess, and only guides searches."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..state import schema as s

_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LARGEST = 30
"""A sample stays small, whatever number a card has."""
_AT_LEAST, _AT_MOST = "or (?:more|higher|greater)", "or (?:less|lower|fewer)"


def among(words: str, names: Iterable[str]) -> list[str]:
    """Those of the names that the words have, other than after "non-", in the words' order."""
    patterns = {
        name: rf"(?<!non-)\b{name.replace('-', '.').removesuffix('y')}" for name in names if name[:3] in words
    }
    found = {
        name: match.start() for name, pattern in patterns.items() if (match := re.search(pattern, words))
    }
    return sorted(found, key=found.__getitem__)


def in_plain_words(text: str) -> str:
    words = re.sub(r" ?\([^()]*\)", "", text.casefold())
    for value, word in enumerate(_NUMBER_WORDS, 1):
        words = re.sub(rf"\b{word}\b(?! of)", str(value), words)
    return re.sub(r"\d+", lambda number: str(min(int(number[0][:9]), _LARGEST)), words)


@dataclass(frozen=True)
class Cues:
    words: str
    subtypes: tuple[str, ...]
    past: int = 0
    """0 puts each figure on the first threshold that the words have for it, 1 just past it, and so on."""

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.words))

    def traits(self, turn: int = 0) -> dict[str, Any]:
        """Where the words name several colours, `turn` says which."""
        traits: dict[str, Any] = dict.fromkeys(among(self.words, ["unique", "elite"]), True)
        for key, names in (("color", s.COLORS), ("affiliation", s.AFFILIATIONS)):
            if found := among(self.words, names):
                traits[key] = found[turn % len(found)]
        if keywords := among(self.words, ["ambush", "guardian", "redeploy"]):
            traits["keywords"] = keywords
        return traits | ({"subtypes": list(self.subtypes)} if self.subtypes else {})

    def count(self, noun: str, least: int) -> int:
        """How many things leave one over after "remove 2 dice" or "up to 2 dice"."""
        other_unit = "or |damage|resource|shield|indirect|unblockable|if |for "
        pattern = rf"(\d+) (?!{other_unit})(?:[^\s,.]+ ){{0,6}}?(?:{noun})\b"
        return max([least, *(int(number) + 1 for number in re.findall(pattern, self.words))])

    def edges(self, *patterns: str) -> list[int]:
        """For each threshold that a pattern has at its "#": the last value to meet it, and the first to fail."""
        found: list[int] = []
        for pattern in patterns:
            bounded = pattern.replace("#", rf"(?P<n>\d+|no)(?P<side> {_AT_LEAST}| {_AT_MOST})?")
            for match in re.finditer(bounded, self.words):
                value = 0 if match["n"] == "no" else int(match["n"])
                rising = re.search(_AT_LEAST, match["side"] or "")
                found += [value, max(value - 1, 0) if rising else value + 1]
        return found

    def edge(self, *patterns: str) -> int | None:
        found = self.edges(*patterns)
        return found[self.past % len(found)] if found else None

    def symbols(self) -> list[str]:
        shown = " ".join(re.findall(r"(?<!not )(?:showing|rolls?|rolled|with the|•) [^.]{0,30}", self.words))
        found = among(shown, s.SYMBOLS)
        if re.search(r"(showing|rolls?|rolled) damage", shown):
            found.insert(0, "melee")
        return list(dict.fromkeys(found))
