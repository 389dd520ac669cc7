"""The forms of verbs and nouns."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...text.grammar import Synonym

_IRREGULAR = {
    "bid": ("bid", "bid"),
    "buy": ("bought", "bought"),
    "choose": ("chose", "chosen"),
    "deal": ("dealt", "dealt"),
    "draw": ("drew", "drawn"),
    "eat": ("ate", "eaten"),
    "get": ("got", "gotten"),
    "give": ("gave", "given"),
    "let": ("let", "let"),
    "make": ("made", "made"),
    "overpay": ("overpaid", "overpaid"),
    "repay": ("repaid", "repaid"),
    "lose": ("lost", "lost"),
    "pay": ("paid", "paid"),
    "put": ("put", "put"),
    "set": ("set", "set"),
    "spend": ("spent", "spent"),
    "take": ("took", "taken"),
    "win": ("won", "won"),
    **{verb: (f"{verb}{verb[-1]}ed",) * 2 for verb in ("flip", "skip", "spot")},
}


class Forms(NamedTuple):
    base: str
    third: str
    past: str
    participle: str


def plural(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("sh", "ch", "x", "ss")) else "s")


def conjugated(verb: str) -> Forms:
    """A particle, as in "look at", is kept in each form."""
    word, space, particle = verb.partition(" ")
    regular = re.sub(r"(?<=[^aeiou])y$", "i", word).removesuffix("e") + "ed"
    forms = word, plural(word), *_IRREGULAR.get(word, (regular, regular))
    return Forms(*(form + space + particle for form in forms))


def verb_synonyms(words: str, means: str, why: str) -> list[Synonym]:
    pairs = zip(conjugated(words)[:2], conjugated(means)[:2], strict=True)
    return [Synonym(one, other, why) for one, other in pairs]
