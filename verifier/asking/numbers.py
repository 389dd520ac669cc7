"""What a number means in a question, where it may be exact, a least or a most."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..cards import tree as t
from ..text.nodes import Node, rewrite
from ..text.tokens import Token, number
from . import tree as q

NO = t.Quantity("at most", t.Number(0))
_POSSESSIONS = (t.Has, t.Having, t.Exists, q.Elided, q.Bounded)


def as_written(tree: Any, tokens: Sequence[Token]) -> Any:
    """Marks a number that is spelt out as "bare": on a card, "1 card" is also "a card" and "one of" several."""

    def marked(node: Node) -> Node:
        if not isinstance(node, t.Quantity) or node.relation or not isinstance(node.amount, t.Number):
            return node
        words = words_at(node, tokens)
        spelt = bool(words) and number(words[0]) is not None and not (node == t.ONE and words[1:2] == ["of"])
        return node.but(relation="bare") if spelt else node

    return rewrite(tree, marked)


def words_at(node: Node, tokens: Sequence[Token]) -> list[str]:
    """From its first on."""
    return [token.word for token in tokens if token.span[0] >= node.span[0] and token.word != "+"]


def as_meant(tree: Any, denied: bool = False, had: bool = False) -> Any:
    """One who asks about 2 cards means exactly 2. But to need 2 cards, or not to have them, is about at least 2."""
    if isinstance(tree, tuple):
        return tuple(as_meant(part, denied, had) for part in tree)
    if not isinstance(tree, Node):
        return tree
    if isinstance(tree, t.Quantity) and tree.relation in ("bare", "only", "single"):
        if tree.relation == "single" and denied:
            return q.SOME
        return tree.but(relation="at least" if tree.relation == "bare" and denied and had else "exactly")
    if (
        isinstance(tree, q.Says)
        and getattr(getattr(tree.subject, "quantity", None), "relation", "") == "single"
    ):
        tree = tree.but(subject=tree.subject.but(quantity=t.ONE))
    if tree == q.Unnamed(t.Quantity("bare", t.Number(1)), True):
        return q.Unnamed(q.SOME, True)
    if isinstance(tree, q.Needs):
        return tree.but(means=as_meant(tree.means, True), end=as_meant(tree.end))
    if isinstance(tree, t.Noun):
        denied = False
    denied ^= isinstance(tree, t.Not | q.Lacking)
    had |= isinstance(tree, _POSSESSIONS)
    return tree.but(**{name: as_meant(part, denied, had) for name, part in tree.fields().items()})


def counts(tree: Any) -> Iterator[t.Quantity]:
    """The numbers that are asked about, without those that only describe a thing."""
    if isinstance(tree, t.Quantity):
        if isinstance(tree.amount, t.Number):
            yield tree
    elif isinstance(tree, tuple | Node) and not isinstance(tree, t.Noun):
        for part in tree.fields().values() if isinstance(tree, Node) else tree:
            yield from counts(part)


def limits(tree: Any) -> list[t.Quantity]:
    return [one for one in counts(tree) if one.relation == "at most" and one != NO]
