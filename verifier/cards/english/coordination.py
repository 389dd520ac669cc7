"""Lists of any category and any length: "A or B", "A, B, and C", "A and B and C"."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...text.grammar import Grammar, Guard
from ...text.templates import H


def series(grammar: Grammar, item: str, word: str) -> str:
    """The category of the items before a list's last."""
    name = f"{item}-series-{word}"
    if name not in grammar.rules:
        grammar.rule(name, f"{{{item}:one}}", (H.one,))
        grammar.rule(name, f"{{{name}:earlier}} (,|{word}|, {word}) {{{item}:one}}", (*H.earlier, H.one))
    return name


def coordinate(
    grammar: Grammar,
    category: str,
    item: str,
    word: str,
    joined: Callable[[Any], Any],
    *,
    last: str = "",
    guard: Guard | None = None,
) -> None:
    """`joined` makes the template from the tuple of items."""
    pattern = f"{{{series(grammar, item, word)}:earlier}} ({word}|, {word}) {{{last or item}:last}}"
    grammar.rule(category, pattern, joined((*H.earlier, H.last)), guard)
