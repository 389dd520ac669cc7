"""What reading a file needs of the games, which are found and imported elsewhere."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar

from ..errors import InputError, Place
from ..values import by_value
from .formats import Format
from .records import Card
from .tables import Table

T = TypeVar("T")


class CardReader(Protocol):
    name: str
    editions: Mapping[str, Mapping[str, str]]
    figure_keys: Sequence[str]
    unmodelled_keys: Sequence[str]
    list_keys: Sequence[str]
    card_types: Sequence[str]
    code_digits: int

    def figures(self, entry: Table) -> Mapping[str, Any]: ...

    def community_cards(self, path: Path) -> Sequence[Card] | None: ...

    def community_formats(self, path: Path) -> Sequence[Format] | None: ...


@by_value
class GameLookup:
    names: Sequence[str]
    find: Callable[[str, Place | str | None], CardReader]

    def likeliest_first(self, *hints: str | None) -> Iterator[CardReader]:
        """A game is imported only when it is reached, so those that the hints mention come first."""

        def rank(name: str) -> list[bool]:
            return [name not in (hint or "").casefold() for hint in hints]

        return (self.find(name, None) for name in sorted(self.names, key=rank))

    def only_fit(self, read: Callable[[CardReader], T], place: Place) -> T:
        """Reads a file that names no game as the one game whose cards it can hold."""
        fits, faults = [], []
        for game in self.likeliest_first():
            try:
                fits.append(read(game))
            except InputError as error:
                faults.append(f"  As {game.name}: {error.place}: {error.cause}")
        if len(fits) == 1:
            return fits[0]
        remedy = f'Give --game, or put game = "..." in verifier.toml: {", ".join(self.names)}.'
        raise InputError(
            "the file does not say its game", place, "\n".join([remedy, *([] if fits else faults)])
        )
