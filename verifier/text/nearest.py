"""The phrases of a grammar that are most like some unread words, put so that an editor can use them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Set
from functools import cache

from .grammar import Grammar, Part, Rule, Slot, Word

_OFFERED = 3


def nearest_phrases(grammar: Grammar, words: Set[str]) -> tuple[str, ...]:
    """A shared word counts for more, the fewer phrases have it. So does the verb, and the kind of its object."""
    rules = [
        rule
        for category in grammar.offered or sorted(grammar.deferred)
        for rule in grammar.rules.get(category, ())
    ]
    rules = [rule for rule in rules if rule.needs]
    users = Counter(word for rule in rules for word in _cues(rule) & words)

    def likeness(rule: Rule) -> float:
        shared = sum(users[word] ** -0.5 for word in sorted(_cues(rule) & words))
        lacking = sum(needed.isdisjoint(words) for needed in rule.needs)
        return shared and shared + (not rule.needs[0].isdisjoint(words)) - 0.3 * lacking + 1

    ranked = sorted(filter(likeness, rules), key=lambda rule: -likeness(rule))
    return tuple(dict.fromkeys(" ".join(_spelt(rule.parts, words)) for rule in ranked[: 3 * _OFFERED]))[
        :_OFFERED
    ]


@cache
def _cues(rule: Rule) -> frozenset[str]:
    slots = [part.category.rpartition("-")[2] for part in rule.parts if isinstance(part, Slot)]
    return rule.words.union(slots, (name.replace("dice", "die").removesuffix("s") for name in slots))


def _spelt(parts: tuple[Part, ...], words: Set[str]) -> Iterator[str]:
    """Of each choice, the option most like the words. Optional words are kept only where they have them."""
    for part in parts:
        if isinstance(part, Word):
            yield part.forms[0]
        elif isinstance(part, Slot):
            yield part.category.rpartition("-")[2].upper()
        else:
            options = [list(_spelt(option, words)) for option in part.options]
            yield from min(
                options, key=lambda option: (sum(map(str.islower, set(option) - words)), -len(option))
            )
