"""Says what a card was taken to mean, from its bound tree alone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import field

from ..text.grammar import Grammar
from ..text.nodes import Node, find
from ..text.parser import Terminal
from ..text.printer import Printer
from ..values import by_value
from . import tree as t
from .queries import is_plural, with_plain_labels


@by_value
class ReadBack:
    grammar: Grammar
    terminals: Mapping[str, Terminal]
    between_effects: str = " "
    between_abilities: str = "\n"

    def phrase(self, category: str, tree: Node) -> str | None:
        """None where anything in it is unread."""
        if find(tree, t.Unread):
            return None
        text = Printer(self.grammar, self.terminals, is_plural).text(category, tree)
        start = len(text) - len(text.lstrip("["))
        return text[:start] + text[start].upper() + text[start + 1 :]

    def can_say(self, tree: Node) -> bool:
        return Printer(self.grammar, self.terminals, is_plural).prints(
            category_of(tree), with_plain_labels(tree)
        )

    def opening(self, opening: Node) -> str | None:
        said = self.phrase(category_of(opening), opening)
        return said if category_of(opening) == "opening" else _with_stop(said)

    def effect(self, sentence: t.Sentence) -> str | None:
        return _with_stop(self.phrase("sentence", sentence))

    def card(self, trees: Sequence[t.AbilityTree]) -> str | None:
        """A text that is read to the same trees."""
        if find(tuple(trees), t.Unread):
            return None
        effects = (
            self.between_effects.join(str(self.effect(one)) for one in tree.sentences) for tree in trees
        )
        abilities = (
            f"{self.opening(tree.opening)} {said}".strip() for tree, said in zip(trees, effects, strict=True)
        )
        return self.between_abilities.join(abilities)


@by_value
class SaidAs:
    """A tree that has no program, as an ability's heading: it is compared by value, and shown in words."""

    tree: Node
    read_back: ReadBack = field(compare=False)

    def __str__(self) -> str:
        return str(self.read_back.opening(self.tree)).removesuffix(".")


def category_of(tree: Node) -> str:
    if isinstance(tree, t.Sentence | t.Test):
        return "sentence" if isinstance(tree, t.Sentence) else "condition"
    return "opening" if isinstance(tree, t.Heading | t.Trigger) else "standing"


def _with_stop(text: str | None) -> str | None:
    return text and f"{text}."
