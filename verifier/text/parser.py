"""Finds every parse of a sentence: a chart parser that first drops the rules needing a word that it lacks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from .grammar import Grammar, Part, Rule, Slot, Word
from .tokens import Token, number

Terminal: TypeAlias = Callable[[Sequence[Token], int], Iterable[tuple[int, Any]]]
"""Gives the end and the value of each phrase that starts at a token."""

MOST_PARSES = 48
"""Of one stretch of words as one category."""
MOST_STEPS = 200_000
MOST_WORDS = 120


class TooAmbiguousError(Exception):
    """There are more parses than can be weighed, so none may be taken."""


@dataclass(frozen=True, slots=True, eq=False)
class Tree:
    category: str
    start: int
    end: int
    rule: Rule | None
    """None for a terminal, whose value is its only argument."""
    arguments: tuple[Any, ...]
    counted: tuple[int, ...] = ()
    """The tokens that were matched as a singular or plural."""
    overflow: bool = False
    """It stands for parses that were not kept."""

    def walk(self) -> Iterator[Tree]:
        yield self
        for argument in self.arguments:
            if isinstance(argument, Tree):
                yield from argument.walk()


_Match: TypeAlias = tuple[int, tuple[tuple[int, Any], ...]]
"""Where a match ends, and its arguments by number. Number -1 is a singular or plural."""


def parses(
    grammar: Grammar, category: str, tokens: Sequence[Token], terminals: Mapping[str, Terminal]
) -> list[Tree]:
    if len(tokens) > MOST_WORDS:
        raise TooAmbiguousError
    return [tree for tree in _Chart(grammar, tokens, terminals).trees(category, 0) if tree.end == len(tokens)]


def _number(tokens: Sequence[Token], start: int) -> Iterator[tuple[int, int]]:
    if (value := number(tokens[start].word)) is not None:
        yield start + 1, value


class _Chart:
    def __init__(self, grammar: Grammar, tokens: Sequence[Token], terminals: Mapping[str, Terminal]) -> None:
        self._grammar, self._tokens = grammar, tokens
        self._terminals: Mapping[str, Terminal] = {"number": _number, **terminals}
        self._words = [token.word for token in tokens] + [""]
        self._present = frozenset(self._words)
        self._usable: dict[str, list[Rule]] = {}
        self._found: dict[tuple[str, int], list[Tree]] = {}
        self._steps = 0

    def trees(self, category: str, start: int) -> list[Tree]:
        if (found := self._found.get((category, start))) is None:
            found = self._found[category, start] = []
            if start < len(self._tokens):
                found += self._grow(category, start)
        return found

    def _grow(self, category: str, start: int) -> list[Tree]:
        if category not in self._usable:
            rules = self._grammar.rules.get(category, ())
            self._usable[category] = [r for r in rules if not any(map(self._present.isdisjoint, r.needs))]
        rules = self._usable[category]
        found: list[Tree] = []
        by_end: dict[int, int] = {}

        def keep(rule: Rule, matches: list[_Match]) -> None:
            for end, bound in matches:
                crowd = by_end[end] = by_end.get(end, 0) + 1
                if end > start and crowd <= MOST_PARSES:
                    given = dict(bound)
                    arguments = tuple(map(given.get, range(rule.arity)))
                    counted = tuple(token for slot, token in bound if slot < 0)
                    found.append(Tree(category, start, end, rule, arguments, counted, crowd == MOST_PARSES))

        if terminal := self._terminals.get(category):
            found += [
                Tree(category, start, end, None, (value,)) for end, value in terminal(self._tokens, start)
            ]
        for rule in rules:
            if not rule.extends:
                keep(rule, self._match(rule.parts, [(start, ())]))
        extending = [rule for rule in rules if rule.extends]
        for tree in found:  # It grows as it is walked.
            for rule in extending:
                longer = self._match(rule.parts[1:], [(tree.end, ((0, tree),))])
                keep(rule, [match for match in longer if match[0] > tree.end])
        return found

    def _match(self, parts: Sequence[Part], matches: list[_Match]) -> list[_Match]:
        for part in parts:
            if isinstance(part, Word):
                forms, words = part.forms, self._words
                matches = [
                    (at + 1, bound if len(forms) == 1 else (*bound, (-1, at)))
                    for at, bound in matches
                    if words[at] in forms
                ]
            elif isinstance(part, Slot):
                matches = [
                    (tree.end, (*bound, (part.argument, tree)))
                    for at, bound in matches
                    for tree in self.trees(part.category, at)
                ]
            elif part.argument is None:
                matches = [match for option in part.options for match in self._match(option, matches)]
            else:
                matches = [
                    (end, (*longer, (part.argument, " ".join(self._words[at:end]))))
                    for at, bound in matches
                    for option in part.options
                    for end, longer in self._match(option, [(at, bound)])
                ]
            if not matches:
                break
            self._steps += len(matches)
            if self._steps > MOST_STEPS:
                raise TooAmbiguousError
        return matches
