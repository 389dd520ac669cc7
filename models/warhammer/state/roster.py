"""What wizards and units are called in moves and state files."""

from __future__ import annotations

from typing import Any

from verifier import game as g

from . import schema as s


def cell(store: g.Store, column: g.Field, thing: int = 0) -> Any:
    return store[column.name][thing]


def labels(store: g.Store) -> dict[int, str]:
    """Each piece's name. Those without one are "Wizard 1", "Unit 1" and so on, in the order of a state file."""
    pieces = sorted(g.things(store, s.PIECES.name), key=lambda piece: cell(store, s.SIDE, piece))
    found = {piece: cell(store, s.NAME, piece) for piece in pieces}
    taken = {g.folded(name) for name in found.values()}
    numbers = {"Wizard": 0, "Unit": 0}
    for piece in pieces:
        word = "Wizard" if cell(store, s.IS_WIZARD, piece) else "Unit"
        while not found[piece]:
            numbers[word] += 1
            if g.folded(label := f"{word} {numbers[word]}") not in taken:
                found[piece] = label
    return found


class Roster:
    def __init__(self, store: g.Store) -> None:
        self._labels = labels(store)
        self._pieces = {g.folded(label): piece for piece, label in self._labels.items()}

    def knows(self, name: str) -> bool:
        return g.folded(name) in self._pieces

    def find(self, name: str, place: g.Place | str | None) -> int:
        if not self.knows(name):
            remedy = g.suggest(name, self._labels.values()) or "Give it in the state, with --state or --set."
            raise g.InputError(f'there is no wizard or unit "{name}"', place, remedy)
        return self._pieces[g.folded(name)]


def same_name(one: str, other: str) -> bool:
    return g.folded(one) == g.folded(other)
