"""What files hold, once read. Records are plain data, so they can be sent to workers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..errors import InputError, Place, suggest
from .lookups import Lookup, LookupLog
from .names import folded

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Source:
    """Where some data came from, with the position of each value in it that is known."""

    name: str
    positions: Mapping[Path, tuple[int, int]] = field(default_factory=dict)
    sheet: str = ""

    def place(self, path: Path = ()) -> Place:
        """The position of the value at `path`, or of the nearest one around it."""
        known = (
            self.positions[path[:end]] for end in range(len(path), -1, -1) if path[:end] in self.positions
        )
        return Place(self.name, *next(known, (0, 0)), self.sheet)

    def within(self, path: Path) -> Source:
        """The same source, with paths counted from the value at `path`."""
        size, here = len(path), self.place(path)
        inner = {key[size:]: position for key, position in self.positions.items() if key[:size] == path}
        return Source(self.name, {(): (here.line, here.column), **inner}, self.sheet)


@dataclass(frozen=True)
class Card:
    game: str
    name: str
    text: str = ""
    """As the file has it, markup included."""
    code: str | None = None
    figures: Mapping[str, Any] = field(default_factory=dict)
    """Its type, cost and other printed figures, in the form that its game's `figures` gives."""
    editions: Mapping[str, str] = field(default_factory=dict)
    """The text in each edition, where it changed between them."""
    set: str = ""
    reprint_of: str | None = None
    restated: bool = False
    """The text restates the printed card's mechanics in other words."""
    reads_as: str | None = None
    expect: tuple[str, ...] = ()
    allow: Mapping[str, str] = field(default_factory=dict)
    intent: str | None = None
    accept: str | None = None
    unmodelled: Mapping[str, str] | None = None
    """Fields that bear on play but are in no model, such as a deck limit. None where its file has none."""
    source: Source = field(default=Source(""), compare=False)
    """Paths are the keys of a `[[card]]`, such as ("text",) and ("expect", 0)."""

    def printed(self, edition: str) -> str:
        return self.editions.get(edition, self.text)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.code})" if self.code else self.name


@dataclass(frozen=True)
class StateFile:
    data: Mapping[str, Any]
    source: Source = field(default=Source("the state"), compare=False)


@dataclass(frozen=True)
class Ruling:
    game: str
    name: str
    card: str | None = None
    text: str | None = None
    type: str | None = None
    ability: int | None = None
    moves: tuple[str, ...] = ()
    state: StateFile | None = None
    in_force: tuple[str, ...] = ()
    """Its `with` key: each is "OWNER:CARD"."""
    rules: str | None = None
    readings: Mapping[str, str] = field(default_factory=dict)
    skip_unread: bool = False
    expect: tuple[str, ...] = ()
    refused: int | None = None
    source: Source = field(default=Source(""), compare=False)


class Pool:
    """The cards that can be named. A card in an earlier layer hides those of its name in later ones."""

    def __init__(self, *layers: Sequence[Card]) -> None:
        self._by_name: dict[str, list[Card]] = {}
        self._by_code: dict[str, Card] = {}
        self._cards: list[Card] = []
        self.log = LookupLog()
        for layer in layers:
            hidden = set(self._by_name)
            for card in layer:
                if card.code:
                    self._by_code.setdefault(folded(card.code), card)
                if folded(card.name) not in hidden:
                    self._by_name.setdefault(folded(card.name), []).append(card)
                    self._cards.append(card)

    def __iter__(self) -> Iterator[Card]:
        self.log.add([("all", "")])
        return iter(self._cards)

    def named(self, name: str) -> list[Card]:
        self.log.add([("named", folded(name))])
        return self._by_name.get(folded(name), [])

    def find(self, name: str, place: Place | str | None = None) -> Card:
        """The card with this code or name, in any letter case."""
        self.log.add([("find", name)])
        if card := self._by_code.get(folded(name)):
            return card
        # A spreadsheet shows a code without its leading zeros.
        found = self.named(name) or [
            c for code, c in self._by_code.items() if code.lstrip("0") == folded(name)
        ]
        if not found:
            raise InputError(
                f'there is no card "{name}"', place, suggest(name, (card.name for card in self._cards))
            )
        if len(found) > 1:
            choices = ", ".join(card.code or str(card.source.place()) for card in found)
            raise InputError(f'several cards are called "{name}"', place, f"Name one by its code: {choices}.")
        return found[0]

    def answer(self, lookup: Lookup) -> object:
        """What the look-up would give now, a refusal included."""
        kind, name = lookup
        try:
            return list(self) if kind == "all" else self.named(name) if kind == "named" else self.find(name)
        except InputError as error:
            return error.cause, error.remedy
