"""What reports quote of the game that a result is about: its title, its rules and its words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ..results import AskResult, Basics, DiffResult
from ..values import by_value

if TYPE_CHECKING:
    from ..game.base import Game
    from ..game.table_view import TableView

_COUNTED = re.compile(r"(?:.*: )?has \{\} (\S+?)(?:/(\S+))?((?: .*)?)")
_FLAG = re.compile(r"(?:(.*): )?(\w+)\|(.*)")


class Noun(NamedTuple):
    one: str
    several: str
    place: str
    """Such as " in hand"."""

    def of(self, number: int) -> str:
        return self.one if number == 1 else self.several


class Flag(NamedTuple):
    subject: str
    verb: str
    words: str

    def said(self, holds: bool) -> str:
        """Without its subject, such as "not exhausted" or "cannot cast"."""
        return (
            f"{'can' if holds else 'cannot'} {self.words}"
            if self.verb == "can"
            else "not " * (not holds) + self.words
        )


@by_value
class Book:
    """A game is loaded only when a report quotes it, and one that is not installed has no words."""

    basics: tuple[Basics, ...] = ()

    @cached_property
    def _games(self) -> list[Game]:
        from ..game.registry import find_game, game_names

        return [find_game(name) for name in game_names() if name in {one.game for one in self.basics}]

    @cached_property
    def titles(self) -> list[str]:
        """Each game with its edition."""
        titles = {game.name: game.title for game in self._games}
        named = (f"{titles.get(one.game, one.game.capitalize())}, {edition(one)}" for one in self.basics)
        return list(dict.fromkeys(named))

    @cached_property
    def defaults(self) -> dict[str, Any]:
        return _joined(one.defaults for one in self.basics)

    @cached_property
    def rules(self) -> dict[str, str]:
        return _joined(game.rules for game in self._games)

    @cached_property
    def view(self) -> TableView:
        """A result of several games does not say whose each table is."""
        from ..game.table_view import TableView

        return self._games[0].view if len(self._games) == 1 else TableView()

    @cached_property
    def _glossary(self) -> dict[str, str]:
        return _joined(game.glossary for game in self._games)

    def noun(self, key: str) -> Noun | None:
        found = _COUNTED.fullmatch(self._glossary.get(key, ""))
        return Noun(found[1], found[2] or found[1], found[3]) if found else None

    def flag(self, key: str) -> Flag:
        found = _FLAG.fullmatch(self._glossary.get(key, ""))
        return Flag(found[1] or "", found[2], found[3]) if found else Flag("", "is", key.replace("_", " "))

    def label(self, key: str) -> str:
        entry = self._glossary.get(key, "")
        return entry if entry and not re.search("[{|:]", entry) else key.replace("_", " ")

    def quoted(self, numbers: Iterable[str]) -> dict[str, str]:
        """The text of each rule that has one, in the order in which these words first cite them."""
        cited = (number for several in numbers for number in re.findall(r"\w+", several))
        return {number: self.rules[number] for number in cited if number in self.rules}


def edition(basics: Basics) -> str:
    return f"rules {basics.rules}" if basics.rules[:1].isdigit() else f"{basics.rules} edition"


def book_of(result: object) -> Book:
    if isinstance(result, DiffResult):
        return Book((result.old, result.new))
    if isinstance(result, AskResult):
        return Book(
            tuple({(one.basics.game, one.basics.rules): one.basics for one in result.answers}.values())
        )
    basics = getattr(result, "basics", ())
    return Book((basics,) if isinstance(basics, Basics) else basics)


def _joined(mappings: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    return {key: value for mapping in mappings for key, value in mapping.items()}
