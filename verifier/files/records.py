"""What files hold, once read. Records are plain data, so they can be sent to workers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from typing import Any

from ..errors import InputError, Place, suggest
from ..values import by_value
from .formats import Format, NotLegalError, printings
from .lookups import Lookup, LookupLog
from .names import folded

Path = tuple[str | int, ...]


@by_value
class Source:
    """Where some data came from, with the position of each value in it that is known."""

    name: str
    positions: Mapping[Path, tuple[int, int]] = field(default_factory=dict)
    sheet: str = ""

    def place(self, path: Path = ()) -> Place:
        """The position of the value at `path`, or of the nearest one around it."""
        known = filter(None, (self.positions.get(path[:end]) for end in range(len(path), -1, -1)))
        return Place(self.name, *next(known, (0, 0)), self.sheet)

    def within(self, path: Path) -> Source:
        """The same source, with paths counted from the value at `path`."""
        size, here = len(path), self.place(path)
        inner = {key[size:]: position for key, position in self.positions.items() if key[:size] == path}
        return Source(self.name, {(): (here.line, here.column), **inner}, self.sheet)


@by_value
class Wording:
    """A card as it was when a decision was made on it."""

    text: str
    editions: Mapping[str, str] = field(default_factory=dict)
    reads_as: str | None = None
    keywords: Mapping[str, str] = field(default_factory=dict)
    """Those of the user's that it has."""
    figures: Mapping[str, str] | None = None
    """Only for an `accept`, which passes a change in them too."""
    ability: int | None = None
    effects: tuple[int, ...] = ()
    """For a ruling, the numbers that it had then. Where it has others now, it was edited by hand."""

    def printed(self, edition: str) -> str:
        return self.editions.get(edition, self.text)


@by_value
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
    approved: Wording | None = None
    """What its `reads_as` and `accept` were decided on."""
    flavour: str = ""
    """Its flavour text, where its file has a field for that."""
    source: Source = field(default=Source(""), compare=False)
    """Paths are the keys of a `[[card]]`, such as ("text",) and ("expect", 0)."""

    def printed(self, edition: str) -> str:
        return self.editions.get(edition, self.text)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.code})" if self.code else self.name


@by_value
class StateFile:
    data: Mapping[str, Any]
    source: Source = field(default=Source("the state"), compare=False)


@by_value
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
    date: str | None = field(default=None, compare=False)
    cited: str | None = field(default=None, compare=False)
    """Its `source` key."""
    note: str | None = field(default=None, compare=False)
    superseded_by: str | None = field(default=None, compare=False)
    wording: Mapping[str, Wording] = field(default_factory=dict, compare=False)
    """By its label, each card that it was made on."""


class Pool:
    """The cards that can be named. A card in an earlier layer hides those of its name in later ones.

    Under a format, it holds only the legal cards, and naming another is an error that says why.
    """

    def __init__(self, *layers: Sequence[Card], format: Format | None = None) -> None:
        self.format = format
        self._by_name: dict[str, list[Card]] = {}
        self._by_code: dict[str, Card] = {}
        self._cards: list[Card] = []
        self.log = LookupLog()
        for layer in layers:
            hidden = set(self._by_name)
            for card in map(format.adjusted, layer) if format else layer:
                if card.code:
                    self._by_code.setdefault(folded(card.code), card)
                if folded(card.name) not in hidden:
                    self._by_name.setdefault(folded(card.name), []).append(card)
                    self._cards.append(card)
        self.left_out = [card for card in self._cards if format.why_not(card)] if format else []
        self._cards = format.playable(self._cards) if format else self._cards
        self._legal_printings = {code for card in self._cards for code in printings(card)} if format else ()

    @property
    def remarks(self) -> tuple[str, ...]:
        """What every answer that rests on it must say."""
        return (f"Only cards that are legal in {self.format.name} are in use.",) if self.format else ()

    def __iter__(self) -> Iterator[Card]:
        self.log.add([("all", "")])
        return iter(self._cards)

    def named(self, name: str) -> list[Card]:
        self.log.add([("named", folded(name))])
        found = self._by_name.get(folded(name), [])
        return self.format.playable(found) if self.format else found

    def find(self, name: str, place: Place | str | None = None) -> Card:
        """The card with this code or name, in any letter case."""
        self.log.add([("find", name)])
        if card := self._by_code.get(folded(name)):
            return self._if_legal(card, place)
        # A spreadsheet shows a code without its leading zeros.
        found = self.named(name) or [
            self._if_legal(card, place)
            for card in self._by_name.get(folded(name))
            or [c for code, c in self._by_code.items() if code.lstrip("0") == folded(name)]
        ]
        if not found:
            raise InputError(
                f'there is no card "{name}"', place, suggest(name, (card.name for card in self._cards))
            )
        if len(found) > 1:
            choices = ", ".join(card.code or str(card.source.place()) for card in found)
            raise InputError(f'several cards are called "{name}"', place, f"Name one by its code: {choices}.")
        return found[0]

    def _if_legal(self, card: Card, place: Place | str | None) -> Card:
        """Another printing of a legal card may be played in its place."""
        if not self.format or not (why := self.format.why_not(card)):
            return card
        if printings(card) & self.format.banned or printings(card).isdisjoint(self._legal_printings):
            raise NotLegalError(f"{card.label} is not legal in {self.format.name}: {why}", place)
        return card

    def answer(self, lookup: Lookup) -> object:
        """What the look-up would give now, a refusal included."""
        kind, name = lookup
        try:
            return list(self) if kind == "all" else self.named(name) if kind == "named" else self.find(name)
        except InputError as error:
            return error.cause, error.remedy
