"""The grammar that every topic adds its phrases to, and what their meanings share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeAlias

from verifier.game import Grammar, Link, Phrase, Procedure, Scene, Span, Term, Var, all_of, let, step

from ..state import schema as s
from .meanings import Rider, Trigger

GRAMMAR = Grammar(
    offered=("act",),
    deferred=frozenset(
        {
            *("effect", "choice", "option", "benefit", "combo", "act", "bullet", "menu"),
            *("avertable", "averted"),
            *("condition", "amount", "change", "tally", "manner", "terms", "standing", "static"),
        }
    ),
)
rule = GRAMMAR.rule

Clause: TypeAlias = Phrase[Term]
"""Calling it records what it does, and gives whether that was fully resolved (D11)."""
Deferred: TypeAlias = Phrase[Term]
"""A condition or an amount, to be worked out when it is needed."""


@dataclass
class CardScene(Scene):
    card_type: str = "event"
    kind: str = "event"
    """Of the ability being read."""
    readings: Mapping[str, str] = field(default_factory=dict)
    you: Term = s.YOU
    this: Term = field(default_factory=s.THIS)
    actor: Term = s.YOU
    """Who carries out the clause being read, and makes its choices (D10)."""
    sentence: Span = (0, 0)
    testing: bool = False
    """In a condition, "a die" is any die, and nobody picks one."""
    uses_die: bool = False
    fires: Var | None = None
    fallback: Term | None = None
    """What an "otherwise" after this sentence would depend on."""
    last_fallback: Term | None = None
    last_done: Term | None = None
    """Whether the effect before this one fired and was fully resolved."""
    riders: list[Rider] = field(default_factory=list)
    bill: list[tuple[Term, Callable[[], None]]] | None = None
    """The parts of a cost that is paid only if all of it can be."""
    trigger: Trigger | None = None
    handlers: list[tuple[str, Procedure]] = field(default_factory=list)
    sources: list[Term] = field(default_factory=list)
    """That the things which an amount was read from are there. Without them it has no value (D20, D32)."""
    departed: list[tuple[Term, Mapping[str, Term]]] = field(default_factory=list)
    """Cards that the text has taken out of play, with the tokens that they last had."""
    replaced: Var | None = None
    """Whether an "instead" has replaced a defeat."""
    subjects: tuple[Term, ...] = ()
    """The players other than just you who were last made to act in this effect."""
    hosts: tuple[str, ...] = ()
    """The types of card that a restriction lets this one be attached to."""

    @property
    def words(self) -> str:
        """Of the phrase whose meaning is being built."""
        return self.text[slice(*self.span)]

    @contextmanager
    def acting(self, player: Term) -> Iterator[None]:
        outer, self.actor = self.actor, player
        yield
        self.actor = outer

    @contextmanager
    def only_looking(self) -> Iterator[None]:
        outer, self.testing = self.testing, True
        yield
        self.testing = outer

    def test(self, condition: Deferred) -> Term:
        with self.only_looking():
            return condition()

    def valued(self, since: int = 0) -> Term:
        """Whether the amounts that were worked out since that many sources all have a value."""
        found, self.sources = self.sources[since:], self.sources[:since]
        return all_of(*found)

    def forget(self) -> None:
        """After words that leave no one thing to refer back to."""
        self.mentions.clear()
        self.after_unread = True


def clause(part: Clause, rule_number: str, *links: tuple[Link, str]) -> tuple[Term, str]:
    """Records a part of a sentence as a node of the graph. Gives whether it was fully resolved, and its id."""
    with step("clause", part.text, rule_number, span=part.span, links=links) as identifier:
        return let(part(), "full"), identifier
