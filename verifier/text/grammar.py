r"""Grammars: phrases, each beside its meaning.

    @grammar.rule("clause", "deal {amount} [<unblockable>] damage to {character}")
    def deal(scene, amount, unblockable, target): ...

In a pattern, `(a|b c)` is a choice, `[a|b]` is optional, `card(s)` is either number, `{category}` is a
phrase, and `<a|b>` passes on the words that it matched. `\(` and `\)` are literal. The meaning gets the
scene, then an argument for each `{}` and `<>` in order: None where that part was absent. A rule may begin
with its own category, but not with one that begins with its own.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

from .tokens import tokenise

Meaning = TypeVar("Meaning", bound=Callable[..., Any])

_PIECE = re.compile(r"\\[()]|[\w#]+\(s\)|\{[\w-]+\}|[()\[\]<>|]|[^\s()\[\]<>|{\\]+")
_CLOSERS = {"(": ")", "[": "]", "<": ">"}


@dataclass(frozen=True)
class Word:
    forms: tuple[str, ...]
    """One form, or a singular and its plural."""


@dataclass(frozen=True)
class Slot:
    category: str
    argument: int


@dataclass(frozen=True)
class Choice:
    options: tuple[tuple[Part, ...], ...]
    argument: int | None = None


Part: TypeAlias = Word | Slot | Choice


@dataclass(frozen=True, eq=False)
class Rule:
    category: str
    pattern: str
    meaning: Callable[..., Any]

    @cached_property
    def _compiled(self) -> tuple[tuple[Part, ...], int]:
        reader = _PatternReader(self.pattern)
        options = reader.options("")
        return options[0] if len(options) == 1 else (Choice(options),), reader.arguments

    @property
    def parts(self) -> tuple[Part, ...]:
        return self._compiled[0]

    @property
    def arity(self) -> int:
        return self._compiled[1]

    @cached_property
    def needs(self) -> tuple[frozenset[str], ...]:
        """A sentence must have a word from each of these for the rule to be worth trying."""
        return tuple(needed for part in self.parts if (needed := _needed(part)))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_words(self.parts))

    @cached_property
    def extends(self) -> bool:
        """Whether it begins with its own category."""
        return isinstance(self.parts[0], Slot) and self.parts[0].category == self.category


@dataclass
class Grammar:
    deferred: frozenset[str] = frozenset()
    """Categories whose phrases reach a meaning as a `Phrase` to call, so that it decides when they happen."""
    rules: dict[str, list[Rule]] = field(default_factory=dict)
    offered: tuple[str, ...] = ()
    """Categories whose phrases are offered for unread words. Without them, the deferred ones are."""

    def rule(self, category: str, *patterns: str) -> Callable[[Meaning], Meaning]:
        def register(meaning: Meaning) -> Meaning:
            self.rules.setdefault(category, []).extend(Rule(category, p, meaning) for p in patterns)
            return meaning

        return register

    def include(self, category: str, *others: str) -> None:
        """Makes every phrase of the other categories one of `category` too."""
        for other in others:
            self.rule(category, f"{{{other}}}")(_called if other in self.deferred else _unchanged)

    def constant(self, category: str, pattern: str, value: Any) -> None:
        self.rule(category, pattern)(lambda _scene: value)

    def __iter__(self) -> Iterator[Rule]:
        return (rule for rules in self.rules.values() for rule in rules)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset().union(*(rule.words for rule in self))


class _PatternReader:
    def __init__(self, pattern: str) -> None:
        self._pattern, self._pieces = pattern, iter(_PIECE.findall(pattern))
        self.arguments = 0

    def options(self, closer: str) -> tuple[tuple[Part, ...], ...]:
        options: list[list[Part]] = [[]]
        for piece in self._pieces:
            if piece == closer:
                break
            if piece == "|":
                options.append([])
            else:
                options[-1] += self._parts(piece)
        else:
            if closer:
                raise ValueError(f"{closer} is missing in {self._pattern!r}")
        return tuple(map(tuple, options))

    def _parts(self, piece: str) -> list[Part]:
        if piece in _CLOSERS:
            argument = self._argument() if piece == "<" else None
            options = self.options(_CLOSERS[piece])
            return [Choice((*options, ()) if piece == "[" else options, argument)]
        if piece[0] == "{":
            return [Slot(piece[1:-1], self._argument())]
        if piece.endswith("(s)"):
            return [Word((piece[:-3], piece[:-3] + "s"))]
        if piece[0] == "#":
            return [Word((piece,))]
        return [Word((token.word,)) for token in tokenise(piece.removeprefix("\\"))]

    def _argument(self) -> int:
        self.arguments += 1
        return self.arguments - 1


def _needed(part: Part) -> frozenset[str]:
    if isinstance(part, Word):
        return frozenset(part.forms)
    if isinstance(part, Slot):
        return frozenset()
    each = [next(filter(None, map(_needed, option)), frozenset()) for option in part.options]
    return frozenset().union(*each) if all(each) else frozenset()


def _words(parts: tuple[Part, ...]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Word):
            yield from part.forms
        elif isinstance(part, Choice):
            yield from (word for option in part.options for word in _words(option))


def _unchanged(_scene: object, value: Any) -> Any:
    return value


def _called(_scene: object, phrase: Callable[..., Any]) -> Any:
    return phrase()
