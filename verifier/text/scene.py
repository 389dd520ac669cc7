"""What has been said so far in a card's text, so that "that die" can find its die."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal

from ..lang.fingerprint import fingerprint
from ..lang.groups import Group
from ..lang.program import Span
from ..lang.terms import Const, Term, Type, Var
from .parser import Terminal


class MisfitError(Exception):
    """This parse has no meaning, or none that the model can run. Its message says why, in a user's words."""


class DanglingError(MisfitError):
    """A reference to something that the text has not mentioned."""


@dataclass(frozen=True)
class Mention:
    labels: frozenset[str]
    """What it can be called again: "die", "character", "amount", "discarded" and so on."""
    value: Any


@dataclass(frozen=True)
class Snag:
    """Words that were not read, and why."""

    kind: Literal["unread", "ambiguous", "dangling", "then-without-effect"]
    span: Span
    text: str
    cause: str
    nearest: tuple[str, ...] = ()
    parses: tuple[str, ...] = ()
    """For an ambiguous wording, each reading in brackets."""


@dataclass(frozen=True)
class Slip:
    """Words that were read although they look like a mistake."""

    span: Span
    message: str


@dataclass
class Scene:
    """A game's grammar subclasses it with whatever else its meanings share."""

    card: str
    text: str
    terminals: Mapping[str, Terminal] = field(default_factory=dict)
    take: int | None = None
    """Which reading of an ambiguous sentence to take, to compare them. With None it stays unread."""
    mentions: list[Mention] = field(default_factory=list)
    snags: list[Snag] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)
    span: Span = (0, 0)
    """The phrase whose meaning is being built."""
    after_unread: bool = False

    def mention(self, value: Any, *labels: str) -> None:
        self.mentions.append(Mention(frozenset(labels), value))

    def recall(self, *labels: str) -> Any:
        """The latest thing that was mentioned with all of these labels."""
        for mention in reversed(self.mentions):
            if mention.labels.issuperset(labels):
                return mention.value
        words = self.text[slice(*self.span)]
        if self.after_unread:
            raise MisfitError(f'"{words}" may refer to words that were not read')
        raise DanglingError(f'"{words}" has nothing to refer to')

    def knows(self, *labels: str) -> bool:
        return any(mention.labels.issuperset(labels) for mention in self.mentions)

    def slip(self, message: str) -> None:
        self.slips.append(Slip(self.span, message))

    def bindings(self) -> list[Term]:
        """The variables behind each mention, and each amount, for unread words that might refer to them."""
        found: dict[str, Var] = {}
        amounts: list[Term] = []
        for mention in self.mentions:
            value = getattr(mention.value, "group", mention.value)
            if isinstance(value, Group):
                value = value.holds(Const(Type("ref", value.sort), 0))
            if isinstance(value, Term):
                fingerprint(value, found)
                # The 1 of "a card" has no variable behind it, but "that many" can still mean it.
                if value.type.kind == "int" and not isinstance(value, Var):
                    amounts.append(value)
        return [*found.values(), *amounts]

    def saved(self) -> dict[str, Any]:
        return {name: copy(v) if isinstance(v, list | dict | set) else v for name, v in vars(self).items()}

    def restore(self, saved: dict[str, Any]) -> None:
        vars(self).update(
            {name: copy(v) if isinstance(v, list | dict | set) else v for name, v in saved.items()}
        )
