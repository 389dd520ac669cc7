"""A game's lexicon: its sorts, zones, kinds, figures and verbs, each beside its meaning.

English makes phrases of them. One entry serves the parser and the printer.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from typing import Any, TypeVar

from ..text.grammar import Grammar, Guard, Synonym
from ..text.nodes import Node
from ..text.templates import H, amended
from ..values import by_value
from . import english
from . import tree as t
from .english.inflection import conjugated
from .english.synonyms import Restatement

Meaning = TypeVar("Meaning", bound=Callable[..., Any])
_ROLE = re.compile(r"\{[\w-]+:(object|measure|source|goal)\}")


@by_value
class Role:
    """What a verb or figure assumes of a noun phrase that does not say."""

    zone: str = ""
    """Where the things are, if that is not their sort's usual zone."""
    spot: str = ""
    own: bool = False
    """They are the actor's."""
    expects: frozenset[str] = frozenset()
    """A pronoun must stand for something that can be of one of these kinds."""
    passing: bool = False
    """They are named in passing, so a later "it" may mean something earlier."""
    within: str = ""
    """The role among whose things they are."""
    of_event: bool = False
    """A pronoun stands for the thing of the event that the ability interrupts."""
    picked: bool = True
    """Otherwise any that fit will do, and nobody picks."""
    chosen: bool = True
    """Otherwise they are particular things, but the verb finds them with no player's choice."""
    moved: bool = True
    """Otherwise the verb leaves them where they are."""
    source: bool = False
    """Others are picked out of them."""
    of_verb: bool = False


@by_value
class Verb:
    word: str
    meaning: Callable[..., Any] | None
    """None for a verb that only triggers and prohibitions have."""
    roles: Mapping[str, Role] = field(default_factory=dict)
    gives: tuple[str, ...] = ()
    """The results that later words can name, besides its things and its amount."""
    implies: tuple[tuple[str, str], ...] = ()
    """Other verbs that it does, each with a sort: activating rolls dice."""


@by_value
class Reminder:
    """Words in parentheses that repeat what their sentence means. Anywhere else they are unread."""

    words: str
    """A regular expression for all that is inside."""
    repeats: Callable[[re.Match[str], Sequence[Node]], object]
    """Of the words, and the bound sentence, its heading and the nodes that hold the word before them."""
    why: str


class Lexicon:
    def __init__(self, sorts: Mapping[str, str]) -> None:
        """`sorts` gives each sort of thing besides players its plural, which is the category of its phrases."""
        self.grammar = Grammar()
        self.sorts = {**sorts, "player": "players"}
        self.verbs: dict[str, Verb] = {}
        self.zone_sorts: dict[str, str] = {}
        self.shared_zones: set[str] = set()
        self.usual_zones: dict[str, str] = {}
        self.units: set[str] = set()
        self.word_classes: dict[str, str] = {}
        self.roles: dict[str, Role] = {}
        """For the things that a figure, a property or a modifier names."""
        self.meanings: dict[tuple[type[Node], str], Callable[..., Any]] = {}
        self.reminders: list[Reminder] = []
        self.restatements: list[Restatement] = list(english.RESTATEMENTS)
        self._conjugated: set[str] = set()
        english.define(self)

    def rule(self, category: str, pattern: str, template: Any, guard: Guard | None = None) -> None:
        self.grammar.rule(category, pattern, template, guard)

    def means(self, kind: type[Node], *names: str, role: Role | None = None) -> Callable[[Meaning], Meaning]:
        """Registers what the nodes of a kind with these names mean. It gets the lowering and the node."""

        def register(meaning: Meaning) -> Meaning:
            self.meanings.update(dict.fromkeys(((kind, name) for name in names), meaning))
            self.roles.update(dict.fromkeys(names, role) if role else {})
            return meaning

        return register

    def entry(
        self, category: str, pattern: str, template: Any, role: Role | None = None
    ) -> Callable[[Meaning], Meaning]:
        """A phrase whose tree has a `name`, with its meaning."""
        self.rule(category, pattern, template)
        return self.means(type(template), template.name, role=role)

    def zone(self, name: str, words: str, sort: str, *, shared: bool = False, usual: bool = False) -> None:
        """A zone of each player's, such as "hand", or one that they share, such as "the trash"."""
        self.zone_sorts[name] = sort
        self.usual_zones.update({sort: name} if usual else {})
        self.shared_zones.update([name] if shared else [])
        if words:
            self.rule(*(("place", words, t.Place((name,))) if shared else ("zone", words, name)))

    def word_class(
        self, name: str, sorts: Sequence[str], *, nouns: Sequence[str] = (), kinds: Sequence[str] = ()
    ) -> None:
        """Words that can be listed together, such as colours. They are adjectives of `sorts`, and nouns of `nouns`.

        The category `name` holds them, and `name-s` their plurals. `kinds` are those of their `Is` nodes.
        """
        self.word_classes.update(dict.fromkeys(kinds or [name], name))
        english.nouns.word_class(self, name, sorts, nouns)

    def unit(self, name: str, words: str) -> None:
        """What is counted and not picked, such as "shield/shields". It is a figure of whatever holds it."""
        self.units.add(name)
        english.amounts.unit(self, name, words)

    def figure(self, name: str, words: str, sort: str) -> None:
        english.amounts.figure(self, name, words, sort)

    def verb(
        self,
        word: str,
        *frames: str,
        name: str = "",
        gives: tuple[str, ...] = (),
        implies: tuple[tuple[str, str], ...] = (),
        **roles: Role,
    ) -> Callable[[Meaning], Meaning]:
        """A verb, with what can follow it. It serves as an order, a trigger, a prohibition and history.

        A frame's slots are named for the fields of `Do`. `name` tells the senses of one word apart.
        """
        name = name or word
        self.verbs[name] = Verb(word, None, roles, gives, implies)
        for frame in frames:
            self.frame(name, frame)

        def register(meaning: Meaning) -> Meaning:
            self.verbs[name] = Verb(word, meaning, roles, gives, implies)
            return meaning

        return register

    def frame(self, name: str, frame: str, guard: Guard | None = None, **fixed: Any) -> None:
        """A further way to word a verb. One that opens with "~" stands between a verb and its particle.

        A slot `{sizing}` takes words that give the number before it, such as "equal to its cost".
        """
        if "{sizing}" in frame:
            guard, fixed = english.amounts.has_a_number, {**fixed, "resizings": (H.sizing,)}
        word = self.verbs[name].word
        if word not in self._conjugated:
            self._conjugated.add(word)
            english.events.verb_forms(self, word)
        forms = conjugated(word.split()[0] if frame.startswith("~") else word)
        frame = frame.removeprefix("~")
        parts = {role: getattr(H, role) for role in _ROLE.findall(frame)} | fixed
        self.rule("act", f"{forms.base} {frame}", t.Do(name, **parts), guard)
        self.rule("act", f"{forms.third} {frame}", t.Do(name, "third", **parts), guard)
        if passive := re.match(r" ?\{([\w-]+):object\}(.*)", frame):
            sorts = [sort for sort, plural in self.sorts.items() if passive[1] in (plural, f"{sort}-phrase")]
            for sort in sorts:
                template = t.Do(name, "passive", **parts).but(object=None)
                self.rule(f"{sort}-passive", f"{forms.participle} {passive[2]}", template)

    def ending(self, verbs: Iterable[str], pattern: str, **changes: Any) -> None:
        """Words that can follow a clause of these verbs."""
        names = frozenset(verbs)
        self.rule("act", f"{{act}} {pattern}", amended(H.act, **changes), lambda do: do.verb in names)

    def manner(self, verbs: Iterable[str], pattern: str, name: str, argument: Any = None) -> None:
        self.ending(verbs, f"[,] ({pattern})", manners=(t.Modifier(name, argument),))

    def synonyms(self, *table: Synonym) -> None:
        for synonym in table:
            self.grammar.synonym(synonym)
