"""Which key of a card each column of a spreadsheet holds."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from ..errors import InputError, Place, suggest
from ..values import by_value
from .entries import card_keys
from .games import CardReader
from .grids import Row, cell_name
from .names import name_key
from .problems import Problems

REQUIRED = ("name", "type", "text")
MAP_IT = 'Rename the header, or map it in verifier.toml: [columns] "{}" = "{}".'

_IGNORE = ("ignore", "")
_REPEATABLE = ("expect", "allow")


def plain(header: str) -> str:
    return re.sub(r"[\s_-]+", "_", header.strip().casefold())


@by_value
class Columns:
    """The `[columns]` of the settings. A line of it may be written either way round."""

    mapped: Mapping[str, str]
    strict: bool = True
    """Whether a header that is missing, or nearly one of ours, is an error."""

    def key(self, header: str, known: Sequence[str]) -> str:
        """The key that a header stands for, or ""."""
        for spelling in () if self.ignores(header) else (*self._targets(header), header):
            head, dot, rest = spelling.partition(".")
            if plain(head) in known:
                return plain(head) + dot + rest.strip().casefold()
        return ""

    def ignores(self, header: str) -> bool:
        return any(
            plain(left) == plain(header) and plain(right) in _IGNORE for left, right in self.mapped.items()
        )

    def likeness(self, row: Row) -> int:
        """How many of the required columns the row would be the header of."""
        keys = {self.key(cell, (*REQUIRED, "types")).partition(".")[0] for cell in set(row.cells)}
        return len({key.removesuffix("s") for key in keys} & set(REQUIRED))

    def keys(self, header: Row, game: CardReader, place: Place) -> list[str]:
        """For each column its key, or "" where it is not read."""
        known = (*card_keys(game), "type", "game")
        keys = [self.key(cell, known) for cell in header.cells]
        if "types" in game.figure_keys:
            keys = ["types" if key == "type" else key for key in keys]
        present = {key.partition(".")[0] for key in keys}
        present |= {"type"} if "types" in present else set()
        if missing := [key for key in REQUIRED if key not in present]:
            names = " or ".join(f'"{key}"' for key in missing)
            cause = f"there is no column {names} among: {', '.join(filter(None, header.cells))}"
            raise InputError(cause, place, MAP_IT.format("Your header", missing[0]))
        problems = Problems()
        for index, (cell, key) in enumerate(zip(header.cells, keys, strict=True)):
            with problems.gathering():
                if key and key in keys[:index]:
                    cause = f'columns {keys.index(key) + 1} and {index + 1} are both "{key}"'
                    raise InputError(cause, place, "Rename or remove one of them.")
                if cell and not key and self.strict and not self.ignores(cell):
                    self._refuse_near_miss(cell, known, present, replace(place, column=index + 1))
        problems.raise_any()
        return ["" if key == "game" else key for key in keys]

    def _targets(self, header: str) -> list[str]:
        pairs = [*self.mapped.items(), *((right, left) for left, right in self.mapped.items())]
        return [key for other, key in pairs if header and plain(other) == plain(header)]

    def _refuse_near_miss(self, header: str, known: Sequence[str], present: set[str], place: Place) -> None:
        cell = f'the header "{header}" in cell {cell_name(place.line, place.column - 1)}'
        for left, target in self.mapped.items():
            if plain(left) == plain(header):
                cause = f'[columns] maps {cell} to "{target}", which is no key of a card'
                raise InputError(cause, place, suggest(target, (*known, "ignore")))
        spellings = {key: key for key in known if key != "game"}
        for pair in self.mapped.items():
            spellings |= {one: key for one in pair if (key := self.key(one, known))}
        for spelling, key in spellings.items():
            if _is_near(header, spelling, is_taken=key in present and key not in _REPEATABLE):
                remedy = f'{MAP_IT.format(header, key)} To leave the column out: "{header}" = "ignore".'
                raise InputError(f'{cell} is nearly "{spelling}", and would not be read', place, remedy)


def _is_near(header: str, key: str, is_taken: bool) -> bool:
    """Beside a column that has the key, "Flavor text" and "Test" are something else, but "Text (new)" is not."""
    own = _letters(key)
    bare = _letters(re.sub(r"[(\[].*?[)\]]", "", header)) or _letters(header)
    if bare.removesuffix("s") == own.removesuffix("s"):
        return True
    if is_taken or len(own) < 4:
        return False
    if own in (_letters(word).removesuffix("s") for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", header)):
        return True
    stem = min(len(own), len(bare)) >= 5 and (own.startswith(bare) or bare.startswith(own))
    return stem or sorted(bare) == sorted(own) or SequenceMatcher(None, bare, own).ratio() >= 0.8


def _letters(words: str) -> str:
    return "".join(filter(str.isalpha, name_key(words[:200])))
