"""How one table differs from another, in the game's words: as rows, and as a clause."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from ..results import StateData
from ..values import by_value
from .phrases import listed
from .tables import ABOUT, TABLE, Owner, Tables, name_of

Spot: TypeAlias = tuple[str, str]
"""A field, by its owner's key and its own."""

_MOST_IN_A_CLAUSE = 3


@by_value
class Shift:
    tables: Tables
    owner: Owner
    key: str
    old: Any
    new: Any

    @property
    def spot(self) -> Spot:
        return self.owner.key, self.key

    @property
    def what(self) -> str:
        if isinstance(self.old, bool):
            return self.tables.book.flag(self.key).subject or self.owner.name
        if noun := self.tables.book.noun(self.key):
            return f"{self.owner.whose} {noun.several}{noun.place}"
        return f"{self.owner.whose} {self.tables.book.label(self.key)}"

    @property
    def before(self) -> str:
        return self._words(self.old)

    @property
    def after(self) -> str:
        return self._words(self.new)

    def _words(self, value: Any) -> str:
        if isinstance(value, bool):
            return self.tables.book.flag(self.key).said(value)
        return self.tables.value(self.key, value)

    @property
    def holding(self) -> str:
        """What its owner now has, against before, such as "2 fewer cards in hand". Empty if it is not counted."""
        noun = self.tables.book.noun(self.key)
        if noun is None or self.owner == TABLE or not isinstance(self.old, int | list):
            return ""
        old, new = self.old, self.new
        if isinstance(old, list) and len(old) == len(new):
            before, after = (
                Counter(str(self.tables.thing(self.key, one)) for one in side) for side in (old, new)
            )
            if before == after:
                return f"the {noun.several}{noun.place} in another order"
            return f"{listed([*(after - before)])} instead of {listed([*(before - after)])}{noun.place}"
        by = len(new) - len(old) if isinstance(old, list) else new - old
        way = "more" if by > 0 else "less" if noun.one == noun.several else "fewer"
        return f"{abs(by)} {way} {noun.of(abs(by))}{noun.place}"

    def predicate(self, old_moves: bool, new_moves: bool) -> tuple[str, str]:
        """Of a counted one, as a verb and its object. Where one run leaves it alone, the other is what happens."""
        noun = self.tables.book.noun(self.key)
        old, new = (len(side) if isinstance(side, list) else side for side in (self.old, self.new))
        if noun is None or old == new or old_moves == new_moves:
            return "now end with", self.holding
        amount = f"{abs(new - old)} {noun.of(abs(new - old))}"
        if (new > old) == new_moves:
            return "now get" if new_moves else "no longer get", amount + noun.place
        if new_moves:
            return "now lose", amount + re.sub("^ (in|on) ", " from ", noun.place)
        return "now keep", amount + noun.place

    @property
    def clause(self) -> str:
        """For what is not counted."""
        if not isinstance(self.old, bool):
            return f"it leaves {self.what} at {self.after} instead of {self.before}"
        _, verb, words = self.tables.book.flag(self.key)
        return (
            f"{self.what} {self.owner.agreeing(verb)} {'now' if self.new else 'no longer'} {words} at the end"
        )


def shifts(tables: Tables, start: StateData, end: StateData) -> list[Shift]:
    before, after = tables.by_owner(start), tables.by_owner(end)
    return [one for owner in before for one in _shifts(tables, owner, before[owner], after.get(owner, {}))]


def telling(found: Sequence[Shift]) -> list[Shift]:
    """As many as a clause has room for, the counted ones first."""
    return sorted(found, key=lambda one: not one.holding)[:_MOST_IN_A_CLAUSE]


def told(found: Sequence[Shift], moved: Sequence[Collection[Spot]], certain: bool = True) -> str:
    """How a new ending differs from an old one, such as "you no longer get 2 resources".

    `moved` has the spots that the old run changes, and those that the new one does.
    """
    clauses = []
    for name, held in _by_owner(found).items():
        parts: dict[str, list[str]] = {}
        for one in held:
            verb, what = one.predicate(*(one.spot in spots for spots in moved))
            if verb == "no longer get" and not certain:  # Another of its runs may still.
                verb, what = "now end with", one.holding
            parts.setdefault(verb, []).append(what)
        verbs = (f"can {verb}" if not certain else verb if name == "you" else _third(verb) for verb in parts)
        said = [f"{verb} {listed(whats)}" for verb, whats in zip(verbs, parts.values(), strict=True)]
        clauses.append(f"{name} {listed(said)}")
    return ", and ".join([*clauses, *(one.clause for one in found if not one.holding)])


def _third(verb: str) -> str:
    return re.sub(r"\b(get|lose|end|keep)\b", r"\1s", verb)


def lost(found: Sequence[Shift]) -> str:
    """The old side of the counted ones, such as "you end with 2 resources"."""
    clauses: list[str] = []
    for name, held in _by_owner(found).items():
        verb = "with" if clauses else "end with" if name == "you" else "ends with"
        clauses.append(f"{name} {verb} {listed([one.tables.held(one.key, one.old) for one in held])}")
    return ", and ".join(clauses)


def _by_owner(found: Sequence[Shift]) -> dict[str, list[Shift]]:
    held: dict[str, list[Shift]] = {}
    for shift in found:
        if shift.holding:
            held.setdefault(shift.owner.name, []).append(shift)
    return held


def _shifts(
    tables: Tables, owner: Owner, before: Mapping[str, Any], after: Mapping[str, Any]
) -> Iterator[Shift]:
    defaults = tables.book.defaults
    for key in dict.fromkeys([*before, *after]):
        zero = type(before.get(key, after.get(key)))()
        left_out = defaults.get(f"{owner.key.lstrip('.')}.*", defaults.get(key, zero))
        old, new = before.get(key, left_out), after.get(key, left_out)
        if key == ABOUT or old == new:
            continue
        if isinstance(old, list) != isinstance(new, list):
            old, new = _members(old), _members(new)
        if isinstance(old, Mapping) and isinstance(new, Mapping) and name_of(old) == name_of(new):
            inner = Owner(f"{owner.key}.{key}", f"{owner.whose} {tables.book.label(key)}")
            yield from _shifts(tables, inner, old, new)
        elif isinstance(old, list) and _same_things(old, new):
            names = [tables.thing(key, one).name for one in old]
            for index, name in enumerate(names):
                number = f" {names[: index + 1].count(name)}" * (names.count(name) > 1)
                inner = Owner(f"{owner.key}.{key}[{index}]", f"{owner.whose} {name}{number}")
                yield from _shifts(tables, inner, old[index], new[index])
        elif old != new:
            yield Shift(tables, owner, key, old, new)


def _members(value: Any) -> Any:
    """Beside a list, a number stands for so many plain members."""
    return [{}] * value if isinstance(value, int) else value


def _same_things(old: Sequence[Any], new: Any) -> bool:
    """Whether two collections are best told member by member, as the same things in the same places."""
    return (
        isinstance(new, list)
        and len(old) == len(new)
        and all(isinstance(one, Mapping) for one in (*old, *new))
        and [*map(name_of, old)] == [*map(name_of, new)]
    )
