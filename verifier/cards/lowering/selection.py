"""Lowers noun phrases to groups and picks."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...lang import builder as b
from ...lang.groups import Group, Predicate
from ...lang.program import Block
from ...lang.terms import TRUE, Operand, Term, all_of, any_of, lift, maximum, minimum
from ...text.failures import MisfitError, UnmodelledError
from ...text.nodes import Node, walk
from ...values import immutable
from .. import tree as t
from ..forking import Forkable
from ..lexicon import Lexicon
from ..queries import is_definite, is_plural, label_of, place_of, sort_of, test_of

NONE = lift(0)


def anything(_: Term) -> Term:
    return TRUE


@immutable
class Chosen:
    """Things that have been picked or referred to."""

    group: Group
    complete: Term = TRUE
    """Whether there were as many as the text asked for."""


class SelectionLowering(Forkable, ABC):
    def __init__(self, lexicon: Lexicon, you: Term) -> None:
        self.lexicon, self.you, self.actor = lexicon, you, you
        self.values: dict[str, Any] = {}
        """By label, the things that a noun phrase stands for."""
        self.picked_early: dict[t.Pick, Chosen] = {}
        self.phrases: dict[str, t.Things] = {}
        self.results: dict[tuple[str, str], Any] = {}
        """By a step's label and a name: what it was done to, its amount, and whether it was done."""
        self.sources: list[Term] = []
        """That the things which an amount was read from are there. Without them it has no value."""
        self.preludes: dict[int, Block] = {}
        """By effect, what must be noted before it for a later "was"."""
        self._effect_of: dict[str, int] = {}
        self.effect = 0
        self._described: Term | None = None

    # What a game says.

    @abstractmethod
    def everything(self, sort: str) -> Group:
        """All the things of a sort."""

    @abstractmethod
    def located(self, noun: t.Noun, place: t.Place) -> Group:
        """The things in a place. Use `owner` for whose it is."""

    def held_by(self, noun: t.Noun, holder: t.Things) -> Predicate:
        """That a thing is a player's, or on another thing."""
        raise UnmodelledError("the model cannot tell whose these are")

    def history(self, noun: t.Noun, done: t.Done) -> Group:
        """The things that something was done to in a period, such as this turn."""
        raise UnmodelledError("the model does not know what happened before the ability")

    def meaning(self, node: Node, name: str) -> Callable[..., Any]:
        if (type(node), name) not in self.lexicon.meanings:
            raise UnmodelledError(f'the model has no "{name}" here')
        return self.lexicon.meanings[type(node), name]

    # Things.

    def remember(self, things: t.Things, value: Chosen) -> None:
        if label := label_of(things):
            self.values[label], self.phrases[label] = value, things
            self._effect_of[label] = self.effect

    def result(self, label: str, name: str) -> Any:
        if (label, name) not in self.results:
            raise UnmodelledError(
                "it refers to something that the model does not keep, or that comes afterwards"
            )
        return self.results[label, name]

    def things(self, things: t.Things, purpose: str = "", able: Predicate = anything) -> Chosen:
        """Has them picked where the text says so. `able` is what a thing must meet to be offered."""
        match things:
            case t.Ref(target=label):
                if label not in self.values:
                    raise MisfitError("it refers to something that is picked only afterwards")
                known: Chosen = self.values[label]
                return replace(known, complete=TRUE if things.noun.plural else known.group.any())
            case t.Named(name="you"):
                return Chosen(Group.of(self.you))
            case t.Named(name="anyone"):
                return Chosen(self.everything("player"))
            case t.Named(name="itself") if self._described is not None:
                return Chosen(Group.of(self._described))
            case t.Named(name=name) | t.Related(name=name):
                named: Chosen = self.meaning(things, name)(self, things)
                return named
            case t.Narrowed(things=inner, test=test):
                known = self.things(inner)
                fitting = known.group.where(self.test(test, t.Noun(sort_of(inner))))
                return replace(
                    known, group=fitting, complete=TRUE if is_plural(inner) else b.let(fitting.any())
                )
            case t.Pick() if things in self.picked_early:
                early = self.picked_early.pop(things)
                complete = early.complete & early.group.all(able)
                return replace(early, group=early.group.where(able), complete=complete)
            case t.Pick():
                chosen = self.pick(things, purpose, able)
            case t.Both(items=items):
                chosen = self._each_in_turn(items, purpose, able)
            case t.Either(items=items):
                chosen = self._one_or_other(items, purpose, able)
            case _:
                raise TypeError(things)
        self.remember(things, chosen)
        return chosen

    def any_of_them(self, things: t.Things) -> Group:
        """For "on a Jedi", where any one will do."""
        if isinstance(things, t.Either):
            return _union([self.any_of_them(item) for item in things.items])
        if isinstance(things, t.Both) or (
            isinstance(things, t.Pick) and things.quantity not in (t.ONE, t.THE)
        ):
            raise UnmodelledError("the model compares with one thing at a time")
        return self.group(things)

    def group(self, things: t.Things) -> Group:
        """All that fit, unless somebody picks."""
        if isinstance(things, t.Pick) and not (is_definite(things) or self.is_taken(things)):
            return self.candidates(things.noun)
        return self.things(things).group

    def is_taken(self, pick: t.Pick) -> bool:
        place = place_of(pick)
        return bool(test_of(pick.noun, t.ChosenBy) or (place and place.spot))

    def player(self, player: t.Things) -> Term:
        found = self.things(player).group.only
        if found is None:
            raise UnmodelledError("it is not clear which player is meant")
        return found

    def owner(self, place: t.Place) -> Term | None:
        """None where it can be anyone."""
        owner = place.owner
        anyone = (
            owner is None or owner == t.ANYONE or (isinstance(owner, t.Pick) and not self.is_taken(owner))
        )
        return None if anyone or owner is None else self.player(owner)

    def candidates(self, noun: t.Noun) -> Group:
        """The things that fit a noun, before any is picked."""
        group: Group | None = None
        tests = []
        for test in noun.tests:
            if isinstance(test, t.Among | t.Done | t.In) and group is None:
                group = self.source(noun, test)
            elif not isinstance(test, t.ChosenBy):
                tests.append(self.test(test, noun))
        group = self.everything(noun.sort) if group is None else group
        for fits in tests:
            group = group.where(fits)
        return group

    def source(self, noun: t.Noun, test: t.Among | t.Done | t.In) -> Group:
        match test:
            case t.Among(things=t.Things() as whole):
                return self.group(whole)
            case t.Done(verb=verb, target=label) if label:
                done: Chosen = self.result(label, f"{verb} {noun.sort}")
                return done.group
            case t.Done():
                return self.history(noun, test)
            case t.In(place=place):
                return self.located(noun, place)
        raise TypeError(test)

    def pick(self, pick: t.Pick, purpose: str, able: Predicate) -> Chosen:
        return self.take(self.candidates(pick.noun).where(able), pick, purpose)

    def chooser(self, noun: t.Noun) -> Term | None:
        """None for chance."""
        chosen_by = test_of(noun, t.ChosenBy)
        return None if chosen_by is None or chosen_by.player == t.CHANCE else self.player(chosen_by.player)

    def take(self, group: Group, pick: t.Pick, purpose: str) -> Chosen:
        """As many as the text asks for, or all that there are."""
        quantity, noun, place = pick.quantity, pick.noun, place_of(pick)
        if quantity in (t.ALL, t.THE):
            taken = b.collect(group)
            return Chosen(taken, taken.any() if quantity == t.THE and not noun.plural else TRUE)
        if not self.is_taken(pick):
            raise UnmodelledError("nothing can be picked inside a condition")
        who, what = self.chooser(noun), f" to {purpose}" * bool(purpose)
        if quantity.relation == "all but":
            spared = self.take(group, pick.but(quantity=quantity.amount), "leave")
            return Chosen(b.collect(group.without(spared.group)))
        if place is not None and place.spot:
            return self._from_end(group, quantity, place.spot)
        if quantity == t.ONE:
            thing = b.pick(group, who, f"a {self.called(noun)}{what}")
            return Chosen(Group.of(thing), thing.present)
        low, high = self.bounds(quantity)
        if who is None and low is not high:
            raise UnmodelledError("chance cannot settle how many are picked")
        complete = TRUE if low is NONE else b.let(group.size >= low)
        several = self.lexicon.sorts.get(self.called(noun), f"{self.called(noun)}s")
        return Chosen(b.subset(group, who, several + what, low, high), complete)

    def called(self, noun: t.Noun) -> str:
        """In a prompt."""
        return noun.sort

    def _from_end(self, pile: Group, quantity: t.Quantity, end: str) -> Chosen:
        position = pile.order
        if position is None:
            raise MisfitError("these cards have no top and no bottom")
        pile = pile if end == "top" else replace(pile, order=lambda card: -position(card))
        if quantity == t.ONE:
            card = b.pick(b.first(pile, 1, ""), None, "")
            return Chosen(Group.of(card), card.present)
        count = self.settle(quantity, "cards", pile.size)
        complete = b.let(pile.size >= count)
        return Chosen(b.first(pile, count, ""), complete)

    def _each_in_turn(self, items: tuple[t.Things, ...], purpose: str, able: Predicate) -> Chosen:
        parts: list[Chosen] = []
        for item in items:
            taken = [part.group for part in parts if not self.may_overlap(purpose)]

            def unused(thing: Term, taken: list[Group] = taken) -> Term:
                return able(thing) & all_of(*(~group.holds(thing) for group in taken))

            parts.append(self.things(item, purpose, unused))
        return Chosen(_union([part.group for part in parts]), all_of(*(part.complete for part in parts)))

    def may_overlap(self, purpose: str) -> bool:
        """Whether one thing can be two of a verb's targets."""
        return False

    def _one_or_other(self, items: tuple[t.Things, ...], purpose: str, able: Predicate) -> Chosen:
        if all(is_plural(item) is False and (is_definite(item) or self._is_one_pick(item)) for item in items):
            groups = [
                self.candidates(one.noun) if isinstance(one, t.Pick) else self.group(one) for one in items
            ]
            thing = b.pick(_union(groups).where(able), self.actor, f"a {sort_of(items[0])} to {purpose}")
            return Chosen(Group.of(thing), thing.present)
        parts = []
        with b.branch(self.actor, "which of them") as choice:
            for item in items:
                with choice.option(self.quote(item)):
                    chosen = self.things(item, purpose, able)
                    parts.append(Chosen(b.collect(chosen.group), b.let(chosen.complete)))
        return Chosen(_union([part.group for part in parts]), any_of(*(part.complete for part in parts)))

    def _is_one_pick(self, things: t.Things) -> bool:
        chosen_by = test_of(things.noun, t.ChosenBy) if isinstance(things, t.Pick) else None
        plain = not any(isinstance(node, t.ChosenBy) and node is not chosen_by for node in walk(things))
        return chosen_by is not None and chosen_by.player != t.CHANCE and plain

    # Numbers of things.

    def bounds(self, quantity: t.Quantity) -> tuple[Term, Term | None]:
        """The least and the most that can be picked. They are one object where the number is fixed."""
        if quantity.relation == "any":
            return NONE, None
        if not isinstance(quantity.amount, t.Amount):
            raise MisfitError("it does not say how many")
        limit = self.amount(quantity.amount)
        limit = b.let(limit, "amount") if limit.reads else limit
        match quantity.relation:
            case "" | "exactly":
                return limit, limit
            case "at most" | "less":
                return NONE, limit - int(
                    quantity.relation == "less"
                ) if quantity.relation == "less" else limit
            case "at least" | "more":
                return limit + 1 if quantity.relation == "more" else limit, None
            case "between" if quantity.upper is not None:
                return limit, self.amount(quantity.upper)
        raise UnmodelledError("the model cannot pick such a number")

    def settle(self, quantity: t.Quantity, unit: str, available: Operand | None = None) -> Term:
        """A number of what is not picked. The actor settles "up to" and "any number"."""
        if quantity == t.ALL and available is not None:
            return b.let(available, "amount")
        low, high = self.bounds(quantity)
        if low is high:
            return low
        limits = [limit for limit in (high, available) if limit is not None]
        if not limits:
            raise UnmodelledError("its amount has no limit")
        most = minimum(limits[0], limits[-1]) if len(limits) > 1 else limits[0]
        prompt = f"how many {unit}" if unit.endswith("s") else f"how much {unit}"
        return b.let(maximum(b.choose(self.actor, prompt, low, most), low), "amount")

    @abstractmethod
    def quote(self, node: Node) -> str:
        """The printed words, for traces and prompts alone."""

    @abstractmethod
    def test(self, test: t.Test, noun: t.Noun) -> Predicate: ...

    @abstractmethod
    def amount(self, amount: t.Amount) -> Term: ...


def _union(groups: list[Group]) -> Group:
    return groups[0] if len(groups) == 1 else _union(groups[:-1]).union(groups[-1])
