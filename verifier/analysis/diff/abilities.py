"""Pairs the abilities of two wordings, and compares each pair."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from ...game.base import Ability, Context, Game, Reading, Request
from ...lang.fingerprint import fingerprint
from ...text.failures import ParseFailure
from .behaviour import Rivals
from .comparison import Comparison
from .conditions import compare_conditions
from .passages import changed_passages, quoted


@dataclass(frozen=True)
class Wording:
    reading: Reading
    context: Context

    def words(self, ability: Ability) -> str:
        return self.reading.text[slice(*ability.span)]

    def request(self, ability: Ability) -> Request:
        return Request(self.context, self.reading.card, self.reading.resolvable.index(ability) + 1)


@dataclass(frozen=True)
class Compared:
    """What two resolvable abilities do."""

    abilities: tuple[Ability, Ability]
    rivals: Rivals
    found: Comparison


class Abilities:
    """With `wary`, an ability whose unread words changed is not compared: they might do anything."""

    def __init__(self, game: Game, old: Wording, new: Wording, *, detailed: bool, wary: bool) -> None:
        self._game, self._old, self._new, self._detailed, self._wary = game, old, new, detailed, wary
        self.compared: list[Compared] = []
        self.others: list[Comparison] = []
        """The verdicts on which abilities there are, and on when each applies."""
        self._match()

    @property
    def verdicts(self) -> list[Comparison]:
        return [*(one.found for one in self.compared), *self.others]

    def _match(self) -> None:
        """Their order means nothing, so each is paired with one of the same heading, the same words first."""
        old, new = self._old, self._new
        left, right = list(old.reading.abilities), list(new.reading.abilities)
        reworded: list[ParseFailure] = []
        for key in (_by_words, _by_shape, _by_heading):
            waiting: dict[Hashable, list[Ability]] = {}
            for ability in right:
                waiting.setdefault(key(new, ability), []).append(ability)
            for one in left.copy():
                if others := waiting.get(key(old, one)):
                    left.remove(one)
                    right.remove(other := others.pop(0))
                    if self._wary and (changed := changed_passages(one.failures, other.failures)):
                        self.others.append(_not_read(changed))
                        reworded += changed
                    else:
                        self._compare(one, other)
        changes = [f'It no longer has: "{old.words(ability)}"' for ability in left]
        changes += [f'It now has: "{new.words(ability)}"' for ability in right]
        # A mistyped ability can be taken for part of another, so reworded unread text may stand for it.
        unread = [failure for ability in (*right, *left) for failure in ability.failures] + reworded
        if changes and unread and self._wary:
            self.others.append(_not_read(unread))
        elif not all(map(_is_all_unread, (*left, *right))):
            self.others.append(Comparison("differs", "proof", changes=tuple(changes)))

    def _compare(self, one: Ability, other: Ability) -> None:
        conditions = compare_conditions(self._game, one.conditions, other.conditions)
        if (one.kind, one.heading) != (other.kind, other.heading) or conditions == "differs":
            said = f'When or where it applies changes: "{self._new.words(other)}"'
            self.others.append(Comparison("differs", "proof", changes=(said,)))
        elif conditions == "unknown":
            self.others.append(Comparison("unknown", why_unknown="they may apply in different states"))
        if one.resolvable and other.resolvable:
            rivals = Rivals(self._game, self._old.request(one), self._new.request(other), self._detailed)
            self.compared.append(Compared((one, other), rivals, rivals.compare()))


def _not_read(failures: Sequence[ParseFailure]) -> Comparison:
    return Comparison("unknown", why_unknown=f"the changed words {quoted(failures[:3])} are not read")


def _is_all_unread(ability: Ability) -> bool:
    """Its closing full stop aside."""
    start, end = ability.span
    return any(failure.span[0] <= start and failure.span[1] >= end - 1 for failure in ability.failures)


def _by_words(wording: Wording, ability: Ability) -> Hashable:
    return ability.kind, wording.words(ability)


def _by_shape(_wording: Wording, ability: Ability) -> Hashable:
    return ability.kind, ability.heading, fingerprint((ability.conditions, ability.body))


def _by_heading(_wording: Wording, ability: Ability) -> Hashable:
    return ability.kind, ability.heading
