"""Binds descriptions: gives each reference its antecedent, and each noun its place, owner and chooser."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from typing import Any, Literal, NoReturn, Self

from ..text.failures import DanglingError, MisfitError, Slip, UnmodelledError
from ..text.nodes import N, Node, find, rewrite
from . import tree as t
from .english.nouns import is_bare, names_title
from .lexicon import Lexicon, Role
from .mentions import Mention, Step, Weight, for_noun, for_pronoun, obscured
from .queries import (
    each_with,
    is_definite,
    is_plural,
    place_of,
    sort_of,
    test_of,
    traits_in,
    with_tests,
    without,
)

Mode = Literal["picking", "testing", "describing", "event"]
"""Whether "a die" is one that the actor picks, any that passes a condition or fits a description, or an event's."""

NO_ROLE, _ANY, _WHOLE = Role(), Role(picked=False), Role(source=True)


class Forkable:
    def fork(self) -> Self:
        """A copy on which to try a reading."""
        other = copy(self)
        vars(other).update(
            {name: copy(part) for name, part in vars(self).items() if type(part) in (list, dict, set)}
        )
        return other

    @contextmanager
    def setting(self, **values: Any) -> Iterator[None]:
        before = {name: getattr(self, name) for name in values}
        vars(self).update(values)
        yield
        vars(self).update(before)


class DescriptionBinder(Forkable):
    def __init__(self, lexicon: Lexicon, text: str) -> None:
        self.lexicon, self._text = lexicon, text
        self.mentions: list[Mention] = []
        self.of_the_event: list[Mention] = []
        self.steps: list[Step] = []
        self.slips: list[Slip] = []
        self.actor: t.Things = t.YOU
        self.mode: Mode = "picking"
        self.effect = 0
        self.after_unread = False
        self._parts: list[Mention] = []
        self._labels = 0

    # What a game may change.

    def usual_zone(self, noun: t.Noun, role: Role) -> str | None:
        """Where things are if the words do not say. None leaves it open."""
        return role.zone or self.lexicon.usual_zones.get(noun.sort)

    def usual_owner(self, noun: t.Noun, place: t.Place, role: Role) -> t.Things:
        return self.actor if role.own else t.ANYONE

    def can_be_called(self, noun: t.Noun, stated: frozenset[str], role: Role) -> frozenset[str]:
        return stated

    def implied_by(self, noun: t.Noun, picked: t.Things) -> list[Mention]:
        return []

    def contrast(self, noun: t.Noun) -> list[t.Things]:
        """What "another" leaves out."""
        last = next((one for one in reversed(self.mentions) if one.sort == noun.sort), None)
        if last is None or last.things is None:
            raise UnmodelledError("it is not clear what it must differ from")
        return [last.things]

    def mention_of(self, things: t.Named | t.Related) -> Mention:
        return Mention(things, things.sort, own=things.sort != "player" and isinstance(things, t.Named))

    # Any part of a tree.

    def part(self, part: Any, role: Role = NO_ROLE) -> Any:
        match part:
            case t.Things():
                with self.setting(mode=self.mode if role.picked or self.mode == "event" else "describing"):
                    return self.things(part, role)
            case t.Test():
                return self.test(part)
            case t.Amount():
                return self.amount(part)
            case t.Place():
                return self.place(part)
            case t.Modifier(name=name, argument=argument):
                return part.but(argument=self.part(argument, self.lexicon.roles.get(name, NO_ROLE)))
            case tuple():
                return tuple(self.part(item, role) for item in part)
            case Node():
                return self.in_printed_order(part, role)
        return part

    def in_printed_order(self, node: N, role: Role = NO_ROLE) -> N:
        parts = sorted(node.fields().items(), key=lambda item: getattr(item[1], "span", node.span)[1])
        return node.but(**{name: self.part(part, role) for name, part in parts})

    def words(self, node: Node) -> str:
        """For messages alone."""
        return self._text[slice(*node.span)]

    def new_label(self, node: Node) -> str:
        self._labels += 1
        return node.label or f"#{self._labels}"

    def nothing_to_refer_to(self, node: Node, sort: str) -> NoReturn:
        if self.after_unread:
            raise MisfitError(f'"{self.words(node)}" may refer to words that were not read')
        if any(sort in (one.sort, "") for one in self.mentions) and not self.dangles(node):
            raise MisfitError(f'it is not clear what "{self.words(node)}" refers to')
        raise DanglingError(f'"{self.words(node)}" has nothing to refer to')

    def dangles(self, node: Node) -> bool:
        """Whether a reference that fits nothing of its sort is surely the card's fault, and not the model's."""
        return False

    # Things.

    def things(self, things: t.Things, role: Role) -> t.Things:
        match things:
            case t.Pick():
                return self.pick(things, role)
            case t.Ref(target=""):
                return self.reference(things, role)
            case t.Rest():
                return self._rest(things)
            case t.Named(name="itself" | "you" | "anyone" | "chance") | t.Ref():
                return things
            case t.Named():
                return self.remention(self.mention_of(things), things, role)
            case t.Related(name=name, of=of):
                since = len(self.mentions)
                related = things.but(of=self.things(of, self.lexicon.roles.get(name, NO_ROLE)))
                if not is_definite(related.of):
                    self.mentions[since:] = obscured(self.mentions[since:])
                    return related
                self.remention(self.mention_of(related), related, role)
                return related
            case t.Narrowed(things=known, test=test):
                with self.setting(mentions=list(self.mentions)):
                    test = self.qualifier(test, t.Noun(sort_of(known)), t.ONE)
                if isinstance(test, t.In):
                    test = test.but(place=self._owned(t.Noun(sort_of(known)), test.place, role, None))
                return things.but(things=self.things(known, role), test=test)
            case t.Both() | t.Either():
                return self._list(things, role)
        raise TypeError(things)

    def remention(self, mention: Mention, at: Node, role: Role) -> t.Things:
        assert mention.things is not None
        passing = mention.own and (self.mode != "event" and (role != NO_ROLE or self.mode != "picking"))
        if self.mode != "describing" or mention.sort == "player":
            weight: Weight = "passing" if passing else "full"
            self.mentions.append(replace(mention, weight=weight, yields=False))
        bound: t.Things = rewrite(mention.things, lambda node: node.but(span=at.span))
        return bound

    def reference(self, ref: t.Ref, role: Role) -> t.Things:
        noun, words = ref.noun, self.words(ref)
        if noun.sort == "player":
            found = next((one for one in reversed(self.mentions) if one.sort == "player"), None)
            if found is not None and found.things is None:
                raise UnmodelledError(f'it is not clear which player "{words}" is')
        elif ref.word == "it" and role.of_event:
            found = next(
                (one for one in self.of_the_event if (one.sort, one.plural) == (noun.sort, False)), None
            )
        elif ref.word == "it":
            found = for_pronoun(self.mentions, noun, role.expects, words)
        elif test_of(noun, t.Done):
            return self.pick(t.Pick(t.THE, noun, span=ref.span), role)
        elif all(traits_in((test,)) for test in noun.tests):
            found = self._called(noun, words)
        else:
            found = None
        if found is None and ref.word == "the" and noun.tests:
            return self._described(ref, role)
        if found is None:
            self.nothing_to_refer_to(ref, "" if ref.word == "it" and noun.sort != "player" else noun.sort)
        if (
            found.plural
            and found.whole
            and found.weight == "full"
            and found.part != "sought"
            and not noun.tests
        ):
            if not (role.source and found.part == "moved"):
                raise UnmodelledError(f'"{words}" could be all of them, or only the last that were picked')
            found = next(one for one in self.mentions if one.things == found.whole)
        return self.remention(found, ref, role)

    def _called(self, noun: t.Noun, words: str) -> Mention | None:
        options = [traits_in(noun.tests)]
        if len(noun.tests) == 1 and isinstance(noun.tests[0], t.AnyOf):
            options += [traits_in((test,)) for test in noun.tests[0].tests]
        found = (
            for_noun(self.mentions, noun, frozenset(one.value for one in kinds), words) for kinds in options
        )
        return next(filter(None, found), None)

    def _described(self, ref: t.Ref, role: Role) -> t.Things:
        """ "The Coppers" of some cards on show, or "the" before a title."""
        if ref.noun.plural:
            among = t.Among(t.it(ref.noun.sort, plural=True).but(span=ref.span), span=ref.span)
            return self.pick(t.Pick(t.ALL, with_tests(ref.noun, among), span=ref.span), role)
        if not names_title(ref.noun.tests):
            self.nothing_to_refer_to(ref, ref.noun.sort)
        return self.pick(t.Pick(t.ONE, ref.noun, span=ref.span), role)

    def _rest(self, rest: t.Rest) -> t.Things:
        sort = rest.noun.sort
        wholes = [
            m for m in self.mentions if (m.sort, m.plural, m.whole, m.weight) == (sort, True, None, "full")
        ]
        parts = [part for part in self._parts if wholes and part.whole == wholes[-1].things]
        if not parts or any(one.things is None for one in (wholes[-1], *parts)):
            raise MisfitError("it is not clear what they are the rest of")
        sizes = [one.size for one in (wholes[-1], *parts)]
        if rest.count is not None and (
            None in sizes or sizes[0] != rest.count + sum(filter(None, sizes[1:]))
        ):
            raise UnmodelledError(f"the cards that are left are not {rest.count}")
        noun = rest.noun.but(tests=tuple(self.qualifier(test, rest.noun, t.ALL) for test in rest.noun.tests))
        others = (t.Other(things) for things in dict.fromkeys(part.things for part in parts))
        noun = with_tests(noun, t.Among(wholes[-1].things), *others).but(label=self.new_label(noun))
        ref = t.Ref(t.Noun(sort, plural=noun.plural), target=noun.label)
        mention = replace(
            wholes[-1], things=ref, plural=noun.plural, whole=wholes[-1].things, size=rest.count
        )
        self.mentions.append(replace(mention, weight="passing" if noun.plural else "full"))
        return t.Pick(t.ALL, noun, span=rest.span)

    def _list(self, listed: t.Both | t.Either, role: Role) -> t.Things:
        """One item cannot be the "it" of the next."""
        before, items = list(self.mentions), []
        for item in self._with_shared_place(listed.items):
            since = len(self.mentions)
            items.append(self.things(item, role))
            self.mentions[since:] = [replace(one, yields=True) for one in self.mentions[since:]]
        made = [
            one
            for one in self.mentions[len(before) :]
            if one.sort == sort_of(listed) and one.weight != "implied"
        ]
        bound = listed.but(items=tuple(items), label=self.new_label(listed))
        if not made or sort_of(listed) == "player":
            return bound
        plural = bool(is_plural(bound))
        ref = (
            t.Ref(t.Noun(made[0].sort, plural=plural), target=bound.label) if self.mode == "picking" else None
        )
        stated, possible = (
            frozenset[str]().union(*(getattr(one, k) for one in made)) for k in ("stated", "possible")
        )
        if isinstance(listed, t.Either):
            self.mentions = before + [one for one in self.mentions[len(before) :] if one not in made]
        weight: Weight = "passing" if role.passing or self.mode != "picking" else "full"
        whole = made[0].whole if all(one.whole == made[0].whole for one in made) else None
        if self.mode != "describing":
            self.mentions.append(Mention(ref, made[0].sort, plural, stated, possible, weight, whole=whole))
        return bound

    def _with_shared_place(self, items: tuple[t.Things, ...]) -> list[t.Things]:
        """ "An upgrade and a support from your hand" both come from it."""
        last = items[-1]
        if not isinstance(last, t.Pick):
            return list(items)
        after = [
            test for test in last.noun.tests if test.span[0] > last.noun.span[0] and not traits_in((test,))
        ]
        place = [test for test in after if isinstance(test, t.In)]
        bare = [item for item in items[:-1] if isinstance(item, t.Pick) and is_bare(item)]
        if last.quantity == t.UNSTATED and any(item.quantity != t.UNSTATED for item in bare):
            raise MisfitError("its words for kinds go with one noun")
        if after != place and any(not names_title(item.noun.tests) for item in bare):
            raise UnmodelledError("its last words could be said of each of these or of one")
        placed: dict[t.Things, t.Things] = {
            item: item.but(noun=with_tests(item.noun, *place)) for item in bare
        }
        return [placed.get(item, item) for item in items]

    def pick(self, pick: t.Pick, role: Role) -> t.Things:
        quantity = self._quantity(pick)
        noun = self.located(self.noun(pick.noun, quantity), role)
        place = place_of(pick.but(noun=noun))
        taken = quantity in (t.ALL, t.THE) or (place is not None and place.spot in ("top", "bottom"))
        if self.mode == "picking" and not taken and not test_of(noun, t.ChosenBy):
            noun = with_tests(noun, t.ChosenBy(self.actor)) if role.chosen else noun
        elif test_of(noun, t.ChosenBy) and (taken or self.mode in ("testing", "event")):
            raise MisfitError("there is nothing to choose here")
        if isinstance(quantity.amount, t.Number) and quantity.amount.value and quantity.relation != "all but":
            noun = self._agreed(
                pick, noun, bool(is_plural(quantity.but(amount=quantity.upper or quantity.amount)))
            )
        bound = pick.but(quantity=quantity, noun=noun.but(label=self.new_label(noun)))
        if self.mode != "describing":
            self.introduce(bound, role)
        return bound

    def _quantity(self, pick: t.Pick) -> t.Quantity:
        quantity: t.Quantity = self.part(pick.quantity)
        if quantity.relation == "between" and quantity.amount == t.Number(0):
            return t.Quantity("at most", quantity.upper, span=quantity.span)
        if quantity.relation == "any of" and self.mode == "picking":
            if not any(isinstance(test, t.IsA | t.Property | t.Has) for test in pick.noun.tests):
                raise UnmodelledError('"any" could be one of them or several')
            return t.ALL
        if self.mode == "testing" or quantity.relation == "any of":
            return at_least(quantity)
        return quantity

    def _agreed(self, pick: t.Pick, noun: t.Noun, plural: bool) -> t.Noun:
        """A noun takes the number of its quantity. "One of your dice" and "one or more dice" are no slips."""
        whole = any(
            isinstance(test, t.Of | t.Among) and test.span[0] <= noun.span[0] for test in pick.noun.tests
        )
        doubtful = pick.quantity.relation in ("at least", "any of", "more") or names_title(noun.tests)
        if (
            not doubtful
            and pick.noun.plural != (plural or whole)
            and not (whole and pick.span[0] == noun.span[0])
        ):
            self.slips.append(Slip(pick.span, f'"{self.words(pick)}" mixes singular and plural'))
        return noun if doubtful and not plural and pick.quantity != t.ONE else noun.but(plural=plural)

    def introduce(self, pick: t.Pick, role: Role) -> None:
        noun, among, done = pick.noun, test_of(pick.noun, t.Among), test_of(pick.noun, t.Done)
        plural = noun.plural or (pick.quantity == t.ALL and noun.sort != "player")
        ref = t.Ref(t.Noun(noun.sort, plural=plural), target=noun.label)
        whole = among.things if among else None
        if isinstance(whole, t.Pick) and whole.noun.label:
            whole = t.Ref(t.Noun(noun.sort, plural=True), target=whole.noun.label)
        source = next((one for one in self.mentions if whole and one.things == whole), None)
        source = source or next((s.things for s in self.steps if done and s.label == done.target), None)
        stated = frozenset(trait.value for trait in traits_in(noun.tests)) | (
            source.stated if source else set()
        )
        possible = self.can_be_called(noun, stated, role) | (source.possible if source else set())
        picked = self.mode == "picking" or is_definite(pick) or (self.mode == "event" and not plural)
        exact = (
            pick.quantity.amount.value
            if not pick.quantity.relation and isinstance(pick.quantity.amount, t.Number)
            else None
        )
        mention = Mention(
            ref if picked or (plural and self.mode == "testing") else None,
            noun.sort,
            plural,
            stated,
            possible,
            "passing" if role.passing or (self.mode == "testing" and not is_definite(pick)) else "full",
            whole=_whole_of(source),
            part="sought" if role.within else "moved" if role.moved else "shown",
            size=exact,
        )
        if source and pick.quantity == t.ALL and noun.tests == (among,):
            self.mentions.append(source)
            return
        if pick.quantity.amount != t.Number(0):
            self.mentions += [*(self.implied_by(noun, ref) if picked and not plural else ()), mention]
        if mention.whole is not None and self.mode == "picking":
            self._parts.append(mention)

    def noun(self, noun: t.Noun, quantity: t.Quantity) -> t.Noun:
        tests: list[t.Test] = []
        for test in sorted(
            noun.tests, key=lambda test: (test.span[0] > noun.span[0], test.span[1], type(test) is t.In)
        ):
            if test == t.Other():
                others = [t.YOU] if noun.sort == "player" else self.contrast(noun)
                tests += [t.Other(other, span=test.span) for other in others]
            elif test != t.Among() or any((m.sort, m.plural) == (noun.sort, True) for m in self.mentions):
                tests.append(self.qualifier(test, noun, quantity))
        return noun.but(tests=tuple(tests))

    def qualifier(self, test: t.Test, noun: t.Noun, quantity: t.Quantity) -> t.Test:
        match test:
            case t.Among(things=whole):
                since = len(self.mentions)
                whole = self.things(whole or t.it(noun.sort, plural=True), _WHOLE)
                self.mentions[since:] = [
                    one for one in self.mentions[since:] if one.sort == "player" or one.whole
                ]
                return test.but(things=whole)
            case t.Done():
                return self.done(test, noun)
            case t.In(place=place):
                return test.but(place=self.place(place, passing=quantity != t.ALL or len(noun.tests) > 1))
            case t.Of(holder=holder) if sort_of(holder) != "player":
                # One thing is picked among all that any such holder has; several, from one holder.
                settled = self.mode == "picking" and (quantity != t.ONE or is_definite(holder))
                mode = (
                    self.mode if settled or (is_definite(holder) and self.mode != "picking") else "describing"
                )
                with self.setting(mode=mode):
                    return test.but(holder=self.things(holder, self.holder_role(noun)))
        return self.test(test, noun.sort)

    def holder_role(self, noun: t.Noun) -> Role:
        return NO_ROLE

    def done(self, done: t.Done, noun: t.Noun) -> t.Done:
        by = self.part(done.by)
        if done.period or done.target:
            return done.but(by=by, period=done.period or "")
        steps = [
            s for s in self.steps if (s.verb, s.sort) == (done.verb, noun.sort) and by in (None, s.actor)
        ]
        if not steps:
            self.nothing_to_refer_to(done, "")
        if steps[-1].label is None or (len(steps) > 1 and (noun.plural or self.mode == "describing")):
            raise UnmodelledError(f'it is not clear which step "{self.words(done)}" means')
        return t.Done(done.verb, target=steps[-1].label, span=done.span)

    def located(self, noun: t.Noun, role: Role) -> t.Noun:
        """With one place that has an owner, unless it is among things that are known."""
        there = test_of(noun, t.In)
        owners = [test for test in noun.tests if isinstance(test, t.Of) and sort_of(test.holder) == "player"]
        if there is None:
            known = test_of(noun, t.Among) or test_of(noun, t.Done) or noun.sort == "player"
            if known or self.mode == "event" or (zone := self.usual_zone(noun, role)) is None:
                return noun
            there = t.In(t.Place((zone,), spot=role.spot))
        place = self._owned(noun, there.place, role, owners[0].holder if owners else None)
        return with_tests(
            without(noun, there, t.Of(place.owner) if place.owner else None), there.but(place=place)
        )

    def _owned(self, noun: t.Noun, place: t.Place, role: Role, owner: t.Things | None) -> t.Place:
        if place.owner is not None or self.lexicon.shared_zones.issuperset(place.zones):
            return place
        return place.but(owner=owner or self.usual_owner(noun, place, role))

    def place(self, place: t.Place, passing: bool = False) -> t.Place:
        if not place.zones or place.owner == t.Ref(t.Noun("place"), "that"):
            bound = self._earlier_place(place, passing)
        else:
            since, bound = len(self.mentions), self.in_printed_order(place)
            if isinstance(bound.owner, t.Pick) and bound.owner.quantity == t.ALL:
                self.mentions[since:] = obscured(self.mentions[since:])
        owner = bound.owner
        if isinstance(owner, t.Pick):
            owner = (
                t.Ref(t.Noun("player"), target=owner.noun.label) if test_of(owner.noun, t.ChosenBy) else None
            )
        if owner is not None or bound.owner is None:
            weight: Weight = "passing" if passing or bound.spot else "full"
            self.mentions.append(
                Mention(owner or t.ANYONE, "place", False, frozenset(bound.zones), weight=weight)
            )
        return bound

    def _earlier_place(self, place: t.Place, passing: bool) -> t.Place:
        places = [one for one in self.mentions if one.sort == "place"]
        found = [
            one for one in places if (set(place.zones) <= one.stated if place.zones else one.weight == "full")
        ]
        if not found:
            self.nothing_to_refer_to(place, "")
        later = self.mentions[max(n for n, one in enumerate(self.mentions) if one is found[-1]) :]
        if not (place.zones or passing) and any(
            one.sort not in ("place", "player") and not one.plural for one in later
        ):
            raise MisfitError(f'it is not clear what "{self.words(place)}" refers to')
        if found[-1].things is None:
            raise UnmodelledError(f'it is not clear what "{self.words(place)}" refers to')
        owner = None if found[-1].things == t.ANYONE else found[-1].things
        return place.but(zones=place.zones or tuple(sorted(found[-1].stated)), owner=owner)

    # Tests.

    def test(self, test: t.Test, sort: str = "") -> t.Test:
        match test:
            case t.Not(test=inner) | t.Was(test=inner):
                return test.but(test=self.test(inner, sort))
            case t.AllOf(tests=tests) | t.AnyOf(tests=tests):
                return test.but(tests=tuple(self.test(one, sort) for one in tests))
            case t.IsA(noun=noun):
                with self.setting(mode="describing"):
                    return test.but(noun=self.noun(noun, t.ONE))
            case t.Has(figure=figure, comparison=comparison):
                comparison = self.part(comparison)
                settled = at_least if figure in self.lexicon.units else exactly
                return test.but(comparison=settled(comparison))
            case t.Having(things=things):
                return test.but(things=self._had(things, sort))
            case t.Property(name=name, argument=argument):
                return test.but(argument=self.part(argument, self.lexicon.roles.get(name, _ANY)))
            case t.Of(holder=holder) if sort_of(holder) != "player":
                return test.but(holder=self.part(holder, _ANY))
            case t.Holds() | t.Exists() | t.Compare() | t.Happened() | t.Fact():
                with self.setting(mode="testing"):
                    return self.condition(test)
        return self.in_printed_order(test)

    def _had(self, things: t.Things, sort: str) -> t.Things:
        """What the thing that is being described has."""
        itself = t.itself(sort)
        with self.setting(mode="testing", mentions=[*self.mentions, Mention(itself, sort)]):
            if sort == "player":
                return self.things(belonging_to(things, itself), NO_ROLE)
            return self._unplaced(things)

    def _unplaced(self, things: t.Things) -> t.Things:
        if not isinstance(things, t.Pick):
            raise UnmodelledError("the model cannot test for these things")
        quantity = at_least(self.part(things.quantity))
        return things.but(quantity=quantity, noun=self.noun(things.noun, quantity))

    def condition(self, test: t.Test) -> t.Test:
        match test:
            case t.Holds(things=subject, test=inner):
                return self._holds(test, subject, inner)
            case t.Happened(things=things, done=done):
                return t.Exists(self.things(each_with(things, done), NO_ROLE), span=test.span)
            case t.Compare(amount=amount, comparison=comparison):
                counted = isinstance(amount, t.Result) and amount.name in self.lexicon.units
                amount = self.amount(amount)
                return test.but(
                    amount=amount, comparison=(at_least if counted else exactly)(self.part(comparison))
                )
        return self.in_printed_order(test, self.lexicon.roles.get(getattr(test, "name", ""), NO_ROLE))

    def _holds(self, holds: t.Holds, subject: t.Things, test: t.Test) -> t.Test:
        if isinstance(subject, t.Pick) and (plain := _of_any_such(holds, subject)):
            return self.test(plain)
        sort, named = sort_of(subject), getattr(test, "name", getattr(test, "figure", ""))
        named = "on" if any(sort_of(one.holder) == "card" for one in find(test, t.Of)[:1]) else named
        subject = self.things(subject, self.lexicon.roles.get(f"subject of {named}", NO_ROLE))
        if sort == "player" and is_definite(subject):
            return self._of_player(subject, test).but(span=holds.span)
        bound = self.test(test, sort)
        if isinstance(bound, t.Was) and bound.before is None:
            bound = bound.but(before=self._last_changed(subject, holds))
        return holds.but(things=subject, test=bound)

    def _of_player(self, player: t.Things, test: t.Test) -> t.Test:
        """That a known player has things is that there are such things of theirs."""
        match test:
            case t.Having(things=things):
                return t.Exists(self.things(belonging_to(things, player), NO_ROLE))
            case t.Not(test=t.Having() as inner):
                return t.Not(self._of_player(player, inner))
            case t.AllOf(tests=tests):
                return t.AllOf(tuple(self._of_player(player, one) for one in tests))
        return t.Holds(player, self.test(test, "player"))

    def _last_changed(self, subject: t.Things, holds: t.Holds) -> int:
        """ "Was" looks at the time before the text last did something to the thing."""
        among = test_of(subject.noun, t.Among) if isinstance(subject, t.Pick) else None
        subject = (among and among.things) or subject
        steps = [s for s in self.steps if s.things and subject in (s.things.things, s.things.whole)]
        labels = {step.label for step in steps if step.effect == steps[-1].effect}
        if len(labels) != 1 or None in labels:
            raise UnmodelledError(f'it is not clear which moment "{self.words(holds)}" looks back to')
        return steps[-1].effect

    # Amounts.

    def amount(self, amount: t.Amount) -> t.Amount:
        match amount:
            case t.Count(things=t.Pick(noun=noun) as counted):
                # Only a holder is picked: "the number of upgrades on one of your characters".
                holder = test_of(noun, t.Of)
                picks = holder and sort_of(holder.holder) != "player" and self.mode == "picking"
                with self.setting(mode="picking" if picks else "describing"):
                    noun = self.located(self.noun(noun.but(plural=True), t.ALL), NO_ROLE)
                return amount.but(things=counted.but(noun=noun))
            case t.Figure(name=name):
                return self.in_printed_order(amount, self.lexicon.roles.get(name, NO_ROLE))
            case t.Result(target=""):
                return amount.but(target=self._giving(amount))
        return self.in_printed_order(amount)

    def _giving(self, result: t.Result) -> str:
        if result.name == "amount":
            # "That many" passes over a printed number for one that was chosen or counted.
            steps = [step for step in self.steps if step.amount]
            steps = [step for step in steps if step.amount != "printed"] or steps
            unclear = (
                bool(steps) and steps[-1].amount == "all" and any(step.amount != "all" for step in steps)
            )
        else:
            steps = [s for s in self.steps if result.name in s.results and result.verb in ("", s.verb)]
            unclear = False
        if not steps:
            self.nothing_to_refer_to(result, "")
        if unclear or steps[-1].label is None:
            raise UnmodelledError(f'it is not clear what "{self.words(result)}" refers to')
        return steps[-1].label


def _of_any_such(holds: t.Holds, subject: t.Pick) -> t.Test | None:
    """ "A weapon is in your hand" is about none in play, and "TITLE is not ready" holds where there is none."""
    said = holds.test
    if isinstance(said, t.Not) and subject.quantity == t.ONE and names_title(subject.noun.tests):
        return t.Not(holds.but(test=said.test), span=holds.span)
    where = said.test if isinstance(said, t.Not) else said
    if not isinstance(where, t.In) or any(
        isinstance(one, t.In | t.Among | t.Done) for one in subject.noun.tests
    ):
        return None
    if where is not said or subject.quantity in (t.ALL, t.THE):
        raise UnmodelledError("it is not clear which of them are meant")
    return t.Exists(subject.but(noun=with_tests(subject.noun, where)), span=holds.span)


def _whole_of(source: Mention | None) -> t.Things | None:
    if source is None or not source.plural:
        return source.whole if source else None
    return source.whole or (
        source.things if source.weight == "full" and isinstance(source.things, t.Ref) else None
    )


def at_least(quantity: t.Quantity) -> t.Quantity:
    """In a condition, "2 shields" is met by 3, but "0 shields" is not."""
    if quantity == t.Quantity("", t.Number(0)):
        return quantity.but(relation="at most")
    if quantity.relation == "any of" or quantity == t.UNSTATED:
        return t.Quantity("at least", t.Number(1), span=quantity.span)
    return quantity if quantity.relation else quantity.but(relation="at least")


def exactly(comparison: Any) -> Any:
    if isinstance(comparison, t.AnyOf):
        return comparison.but(tests=tuple(map(exactly, comparison.tests)))
    return comparison if comparison.relation else comparison.but(relation="exactly")


def belonging_to(things: t.Things, holder: t.Things) -> t.Things:
    return each_with(things, t.Of(holder, span=holder.span))
