r"""Grammars: patterns of words, each with the template of its tree.

    grammar.rule("amount", "twice {amount}", Arithmetic("times", H.amount, Number(2)))

| In a pattern | Means |
| `{amount}`, `{amount:limit}` | a phrase of that category, for the hole `H.amount` or `H.limit` |
| `card/cards`, `has/have` | a singular and its plural |
| `(a|b c)` | two wordings, of which the first is printed |
| `[by {amount}]`, `[,]` | a part that may be absent. It must hold a phrase or be punctuation: no word is idle |
| `\(`, `\[` | the mark itself |

The first rule that fits a tree prints it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import field
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from ..values import by_value, immutable, mutable
from .templates import Hole
from .tokens import number, tokenise

_PIECE = re.compile(r"\\.|\{[\w:-]+\}|[()\[\]|]|[^\s()\[\]|{\\]+")
_MOST_KEPT = 1_000
_CLOSERS = {"(": ")", "[": "]"}


class Word(NamedTuple):
    singular: str
    plural: str


class Slot(NamedTuple):
    category: str
    hole: str


Part: TypeAlias = Word | Slot
Guard: TypeAlias = Callable[[Any], object]


@by_value
class Synonym:
    """Words that mean the same as others, with the rule that makes it so.

    `means` is words, or a category such as "{act}" where `words` wrap a phrase of it and add nothing.
    """

    words: str
    means: str
    why: str
    slip: bool = False
    """The words are a mistake that has one correction, and are reported."""
    only: Guard | None = None
    """What the wrapped phrase must meet."""


@immutable
class Rule:
    category: str
    parts: tuple[Part, ...]
    template: Any
    guard: Guard | None
    """What the tree must meet besides, such as a noun's number."""
    pattern: str
    synonym: Synonym | None = None

    @cached_property
    def holes(self) -> tuple[str, ...]:
        return tuple(part.hole for part in self.parts if isinstance(part, Slot))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(form.casefold() for part in self.parts if isinstance(part, Word) for form in part)


@mutable
class Trie:
    """The rules of one category, with their common beginnings shared."""

    words: dict[str, list[tuple[Trie, bool | None]]] = field(default_factory=dict)
    """What follows a word, and whether the word is the plural of a pair."""
    slots: dict[str, Trie] = field(default_factory=dict)
    rules: list[Rule] = field(default_factory=list)
    opened: dict[frozenset[str], list[tuple[str, Trie]]] = field(default_factory=dict)
    """What `Grammar.slots_opened` has found."""

    def after(self, part: Part) -> Trie:
        if isinstance(part, Slot):
            return self.slots.get(part.category) or self.slots.setdefault(part.category, Trie())
        singular, plural = part.singular.casefold(), part.plural.casefold()
        paired = None if singular == plural else False
        for following, known in self.words.get(singular, ()):
            if known is paired and any(following is one for one, _ in self.words.get(plural, ())):
                return following
        following = Trie()
        for form, is_plural in {plural: True, singular: paired}.items():
            self.words.setdefault(form, []).append((following, is_plural))
        return following


class Grammar:
    def __init__(self) -> None:
        self.rules: dict[str, list[Rule]] = {}
        self.spellers: dict[str, Callable[[Any], str | None]] = {"number": _digits}
        """For each category whose phrases come from outside the grammar, such as titles: a tree's words."""
        self.called: dict[str, str] = {}
        """What users are told that a category is, where its name up to any hyphen will not do."""
        self.groupable: set[str] = set()
        self.synonyms: list[Synonym] = []
        self._tries: dict[str, Trie] = {}
        self._firsts: dict[str, frozenset[str]] = {}

    def rule(self, category: str, pattern: str, template: Any, guard: Guard | None = None) -> None:
        rules = self.rules.setdefault(category, [])
        rules += [Rule(category, parts, template, guard, pattern) for parts in expand(pattern)]

    def include(self, category: str, *others: str, guard: Guard | None = None) -> None:
        """Makes every phrase of the other categories one of `category` too."""
        for other in others:
            self.rule(category, f"{{{other}:it}}", Hole("it"), guard)

    def bracket(self, category: str, inner: str | None = None) -> None:
        """Lets square brackets say what is grouped with what."""
        self.groupable.add(category)
        self.rule(category, rf"\[ {{{inner or category}:it}} \]", Hole("it"))

    def synonym(self, synonym: Synonym) -> None:
        self.synonyms.append(synonym)
        if synonym.means.startswith("{"):
            category = synonym.means.strip("{}")
            self.rules.setdefault(category, []).extend(
                Rule(category, parts, Hole(category.replace("-", "_")), synonym.only, synonym.words, synonym)
                for parts in expand(synonym.words)
            )

    def __iter__(self) -> Iterator[Rule]:
        return (rule for rules in self.rules.values() for rule in rules)

    def trie(self, category: str) -> Trie:
        if category not in self._tries:
            root = Trie()
            for rule in self.rules.get(category, ()):
                end = root
                for part in rule.parts:
                    end = end.after(part)
                end.rules.append(rule)
            self._tries[category] = root
        return self._tries[category]

    def firsts(self, category: str) -> frozenset[str]:
        """The words with which its phrases can begin, and in braces the categories."""
        if category not in self._firsts:
            reached = [category]
            for one in reached:  # It grows as it is walked.
                reached += [first for first in self.trie(one).slots if first not in reached]
            words = (word for one in reached for word in (f"{{{one}}}", *self.trie(one).words))
            self._firsts[category] = frozenset(words)
        return self._firsts[category]

    def slots_opened(self, trie: Trie, words: frozenset[str]) -> list[tuple[str, Trie]]:
        """The slots whose phrases can begin with one of the words. Cards share most words, so it is kept."""
        found = trie.opened.get(words)
        if found is None:
            found = [slot for slot in trie.slots.items() if not self.firsts(slot[0]).isdisjoint(words)]
            if len(trie.opened) < _MOST_KEPT:
                trie.opened[words] = found
        return found

    @cached_property
    def substitutes(self) -> dict[str, list[tuple[tuple[str, ...], tuple[str, ...], Synonym]]]:
        """By their first word: the words of each synonym, and those that they mean."""
        found: dict[str, list[tuple[tuple[str, ...], tuple[str, ...], Synonym]]] = {}
        for synonym in self.synonyms:
            if not synonym.means.startswith("{"):
                (means,) = _wordings(synonym.means)
                for words in _wordings(synonym.words):
                    found.setdefault(words[0], []).append((words, means, synonym))
        return found

    @cached_property
    def words(self) -> frozenset[str]:
        others = (words for found in self.substitutes.values() for words, _, _ in found)
        return frozenset[str]().union(*(rule.words for rule in self), *others)


def expand(pattern: str) -> list[tuple[Part, ...]]:
    """Each sequence of words and slots that a pattern stands for."""
    return _options(iter(_PIECE.findall(pattern)), "", pattern)


def _options(pieces: Iterator[str], closer: str, pattern: str) -> list[tuple[Part, ...]]:
    options: list[list[list[tuple[Part, ...]]]] = [[]]
    for piece in pieces:
        if piece == closer:
            break
        if piece == "|":
            options.append([])
        elif piece in _CLOSERS:
            inner = _options(pieces, _CLOSERS[piece], pattern)
            if piece == "[" and not all(map(_may_be_absent, inner)):
                raise ValueError(f"an optional word of {pattern!r} means nothing: declare it as a synonym")
            options[-1].append([*inner, ()] if piece == "[" else inner)
        else:
            options[-1].append([_parts(piece)])
    return [sum(chosen, ()) for option in options for chosen in product(*option)]


def _may_be_absent(parts: tuple[Part, ...]) -> bool:
    words = [part for part in parts if isinstance(part, Word)]
    return len(words) < len(parts) or not any(word.singular.isalnum() for word in words)


def _parts(piece: str) -> tuple[Part, ...]:
    if piece[0] == "{":
        category, _, hole = piece[1:-1].partition(":")
        return (Slot(category, hole or category.replace("-", "_")),)
    if "/" in piece[1:-1]:
        return (Word(*piece.split("/")),)
    if piece.isalpha() or piece[0] == "#":
        return (Word(piece, piece),)
    return tuple(Word(token.raw, token.raw) for token in tokenise(piece.removeprefix("\\")))


def _wordings(pattern: str) -> list[tuple[str, ...]]:
    return [tuple(part[0].casefold() for part in parts) for parts in expand(pattern)]


def _digits(value: Any) -> str | None:
    return str(value) if type(value) is int and number(str(value)) is not None else None
