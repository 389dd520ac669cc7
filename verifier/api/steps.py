"""The step that a command is about, from the user's words to a game's `Request`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from ..analysis.legality import refuse_illegal_company
from ..errors import InputError
from ..files.entries import MOST_MOVES
from ..files.records import Card, Source, StateFile
from ..files.states import amend, read_state
from ..files.tables import Table
from ..files.values import LONGEST_TEXT
from ..game.base import Context, Game, Request
from ..game.in_force import owned_card
from ..values import by_value
from .workspace import PathLike

StateLike: TypeAlias = PathLike | Mapping[str, Any]
"""A state file, or what one would hold."""


def as_words(words: str | Sequence[str]) -> tuple[str, ...]:
    """One text on its own is a list of one, not of its letters."""
    return (words,) if isinstance(words, str) else tuple(words)


def plain_card(game: Game, text: str, type: str | None, option: str = "--text") -> Card:
    if len(text) > LONGEST_TEXT:
        raise InputError(f"the text is longer than {LONGEST_TEXT} characters", option)
    return game.plain_card(text, type)


@by_value
class Step:
    card: str | None = None
    text: str | None = None
    type: str | None = None
    ability: int | None = None
    state: StateLike | None = None
    set: Sequence[str] = ()
    moves: Sequence[str] = ()
    in_force: Sequence[str] = ()
    skip_unread: bool = False

    def __post_init__(self) -> None:
        for name in ("set", "moves", "in_force"):
            object.__setattr__(self, name, as_words(getattr(self, name)))
        if self.card is not None and self.text is not None:
            raise InputError("both a card and --text are given", None, "Keep one of them.")
        if self.type is not None and self.text is None:
            raise InputError("it is the type of --text, and none is given", "--type")
        if self.moves and self.has_card:
            raise InputError("both a card and --move are given", None, "Keep one: a move can play the card.")
        if len(self.moves) > MOST_MOVES:
            raise InputError(f"a script has at most {MOST_MOVES} moves", "--move")

    @property
    def has_card(self) -> bool:
        return self.card is not None or self.text is not None

    def start(self) -> StateFile | None:
        if isinstance(self.state, Mapping):
            source = Source("the state")
            return amend(StateFile(Table(self.state, source).data, source), self.set)
        given = amend(None if self.state is None else read_state(Path(self.state)), self.set)
        return given or (StateFile({}) if self.moves else None)

    def find_card(self, game: Game, context: Context) -> Card | None:
        if self.text is not None:
            return plain_card(game, self.text, self.type)
        return None if self.card is None else context.pool.find(self.card)

    def request(self, game: Game, context: Context) -> Request:
        in_force = tuple(owned_card(game, context, entry, "--with") for entry in self.in_force)
        card = self.find_card(game, context)
        request = Request(
            context, card, self.ability, tuple(self.moves), self.start(), in_force, self.skip_unread
        )
        refuse_illegal_company(game, request)
        return request
