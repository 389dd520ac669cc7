"""A state as a small picture of the table, in the game's words."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from ..results import StateData
from ..values import by_value
from .book import Book
from .phrases import listed

NAMING_KEYS = ("title", "name", "spell")
ABOUT = "about"

_PLAYERS = {"you": "you", "opponent": "your opponent"}


class Owner(NamedTuple):
    """A player, the card in question, the table itself, or a thing of theirs."""

    key: str
    name: str

    @property
    def whose(self) -> str:
        return {"you": "your", TABLE.name: "the"}.get(
            self.name, self.name + ("'" if self.name.endswith("s") else "'s")
        )

    def agreeing(self, verb: str) -> str:
        return {"is": "are", "has": "have"}.get(verb, verb) if self.name == "you" else verb


TABLE = Owner("", "the table")


@by_value
class Thing:
    name: str
    details: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.details)})" if self.details else self.name


@by_value
class Seat:
    name: str
    facts: list[str]
    zones: dict[str, list[Thing]]

    def __str__(self) -> str:
        zones = (f"{label}: {', '.join(map(str, things))}" for label, things in self.zones.items())
        return "; ".join([*self.facts, *zones])


@by_value
class Tables:
    book: Book
    card: str = ""
    """The name of the card that states call `this`."""

    def picture(self, state: StateData, noted: Collection[tuple[str, str]] = ()) -> list[Seat]:
        """What a bare table lacks, and each field in `noted`, by its owner's key and its own, whatever it holds."""
        seats = []
        for owner, fields in self.by_owner(state).items():
            shown = self._beyond_bare(owner, fields)
            for key in (key for whose, key in noted if whose == owner.key and key not in shown):
                if self.book.noun(key):
                    shown[key] = fields.get(key, self.book.defaults.get(key, 0))
            seat = Seat(owner.name, list(shown.pop(ABOUT, ())), {})
            for key, value in shown.items():
                if (number := self._only_plain(key, value)) is not None:
                    seat.facts.append(self.fact(key, number))
                elif value and isinstance(value, Mapping | list | tuple):
                    seat.zones[self.book.label(key)] = self.things(key, value)
                else:
                    seat.facts.append(self.fact(key, value))
            seats += [seat] if seat.facts or seat.zones else []
        return seats

    def clauses(self, state: StateData) -> list[str]:
        """Such as "you have 2 resources and a Copper in hand", and "it is the first round"."""
        clauses = []
        for owner, fields in self.by_owner(state).items():
            shown = {key: value for key, value in self._beyond_bare(owner, fields).items() if key != ABOUT}
            # That the card itself is there goes without saying.
            shown = {key: value for key, value in shown.items() if value != [{"title": self.card}]}
            counted = {key: value for key, value in shown.items() if self.book.noun(key)}
            if counted:
                held = listed([self.held(key, value) for key, value in counted.items()])
                clauses.append(f"{owner.name} {'have' if owner.name == 'you' else 'has'} {held}")
            for key, value in shown.items():
                if key in counted:
                    continue
                if not isinstance(value, bool):
                    clauses.append(f"{owner.whose} {self.book.label(key)} is {self.value(key, value)}")
                elif owner == TABLE:
                    clauses.append(self.fact(key, value))
                else:
                    verb = owner.agreeing(self.book.flag(key).verb)
                    clauses.append(f"{owner.name} {f'{verb} ' * (verb != 'can')}{self.fact(key, value)}")
        return clauses

    def held(self, key: str, value: Any) -> str:
        """Of a counted field, such as "a Copper and 2 cards in hand"."""
        noun = self.book.noun(key)
        if not (noun and value and isinstance(value, list | tuple)):
            return self.fact(key, value)
        things = self.things(key, value)
        return (
            listed([str(one) if one.name == self.card else _with_article(str(one)) for one in things])
            + noun.place
        )

    def _only_plain(self, key: str, value: Any) -> int | None:
        """How many members it has, if nothing is to be said of any."""
        noun = self.book.noun(key)
        plain = (
            noun and isinstance(value, list) and all(self.thing(key, one) == Thing(noun.one) for one in value)
        )
        return len(value) if plain else None

    def _beyond_bare(self, owner: Owner, fields: Mapping[str, Any]) -> dict[str, Any]:
        bare = self.by_owner({}).get(owner, {})
        return {key: value for key, value in fields.items() if value != bare.get(key)}

    def by_owner(self, state: StateData) -> dict[Owner, Mapping[str, Any]]:
        rest = dict(self.book.view.pictured(state, self.card))
        others = rest.pop("opponents", ())
        owners = {Owner("you", "you"): rest.pop("you", {})}
        owners |= {Owner(f"opponents[{n}]", f"opponent {n + 1}"): one for n, one in enumerate(others)}
        owners |= {} if others else {Owner("opponent", "your opponent"): rest.pop("opponent", {})}
        owners[Owner("this", self.card or "this card")] = rest.pop("this", {})
        return owners | {TABLE: rest}

    def fact(self, key: str, value: Any) -> str:
        """Such as "2 cards in hand", "exhausted" or "level 4"."""
        if isinstance(value, bool):
            flag = self.book.flag(key)
            return f"{flag.subject} {flag.verb} {flag.said(value)}" if flag.subject else flag.said(value)
        if (noun := self.book.noun(key)) and (isinstance(value, int) or not value):
            return f"{value or 'no'} {noun.of(value or 0)}{noun.place}"
        return f"{self.book.label(key)}{'' if isinstance(value, int) else ':'} {self.value(key, value)}"

    def value(self, key: str, value: Any) -> str:
        if isinstance(value, Mapping | list | tuple):
            return ", ".join(map(str, self.things(key, value))) or "none"
        return "none" if value in (None, "") else _PLAYERS.get(value, str(value))

    def things(self, key: str, value: Mapping[str, Any] | Sequence[Any]) -> list[Thing]:
        """Equal neighbours are one thing with their number."""
        if isinstance(value, Mapping) and not name_of(value):
            return [Thing(self.book.label(name), (self.value(name, one),)) for name, one in value.items()]
        noun, things = self.book.noun(key), []
        members = [value] if isinstance(value, Mapping) else value
        for thing, equal in groupby(self.thing(key, member) for member in members):
            number = len(list(equal))
            if noun and thing.name == noun.one:
                thing = replace(thing, name=f"{number} {noun.of(number)}")
            elif number > 1:
                thing = replace(thing, name=f"{number} x {thing.name}")
            things.append(thing)
        return things

    def thing(self, key: str, member: Any) -> Thing:
        if not isinstance(member, Mapping):
            return Thing(str(member))
        noun, naming = self.book.noun(key), next((one for one in NAMING_KEYS if one in member), None)
        facts = (self._detail(name, value) for name, value in member.items() if name not in (naming, ABOUT))
        about = member.get(ABOUT, ())
        about = about if isinstance(about, list | tuple) else [f"about {about}"]
        return Thing(name_of(member) or (noun.one if noun else "one"), (*facts, *about))

    def _detail(self, key: str, value: Any) -> str:
        if value and isinstance(value, list | tuple):
            return f"{self.book.label(key)}: {listed([str(thing) for thing in self.things(key, value)])}"
        return self.fact(key, value)


def _with_article(words: str) -> str:
    return words if words[:1].isdigit() else f"{'an' if words[:1].lower() in 'aeiou' else 'a'} {words}"


def name_of(member: Any) -> str:
    if not isinstance(member, Mapping):
        return str(member)
    return next((str(member[key]) for key in NAMING_KEYS if key in member), "")
