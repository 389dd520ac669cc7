"""What the options that all commands share come to: settings, cards, and the rules in force."""

from __future__ import annotations

import copy
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from ..errors import InputError
from ..files import git
from ..files.documents import usable_path
from ..files.games import GameLookup
from ..files.load import Document, card_files, load
from ..files.records import Card, Pool, Source
from ..files.settings import Settings, find_settings, read_settings
from ..game.base import Context, Game
from ..game.registry import find_game, game_names, readings_in_force

PathLike: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = PathLike | Sequence[PathLike]
"""One path, or several."""


def as_paths(paths: Paths) -> list[Path]:
    return list(map(usable_path, [paths] if isinstance(paths, str | os.PathLike) else paths))


def cards_of(documents: Iterable[Document], game: Game) -> list[Card]:
    return [card for document in documents if document.game == game.name for card in document.cards]


class Workspace:
    """Options win over the settings: `config`, or the verifier.toml nearest `near`, `cards` or here."""

    def __init__(
        self,
        *,
        cards: Paths = (),
        game: str | None = None,
        rules: str | None = None,
        readings: Mapping[str, str] | None = None,
        config: PathLike | None = None,
        near: Paths = (),
    ) -> None:
        self._cards, self._rules, self._readings = as_paths(cards), rules, readings or {}
        found = Path(config) if config else find_settings([*as_paths(near), *self._cards, Path()])
        self._settings_file = found
        self.settings = read_settings(found) if found else Settings()
        self.named_game = find_game(game, "--game") if game else None
        self._lookup = GameLookup(game_names(), find_game)
        self._loaded: dict[tuple[Path, ...], list[Document]] = {}

    @cached_property
    def settings_game(self) -> Game | None:
        name = self.settings.game
        return find_game(name, self.settings.source.place(("game",))) if name else None

    def load(self, paths: Paths, *, quiet: bool = False) -> list[Document]:
        """With the `[cards.CODE]` of the settings applied."""
        key = tuple(as_paths(paths))
        if key not in self._loaded:
            self._loaded[key] = self._load(key, quiet)
        return self._loaded[key]

    def _load(self, paths: Sequence[Path], quiet: bool) -> list[Document]:
        game = self.named_game or self.settings_game
        return load(paths, self._lookup, game.name if game else None, self.settings, quiet=quiet)

    def judged(self, paths: Paths) -> list[Path]:
        """The paths named, or else those of the settings."""
        if found := as_paths(paths) or list(self.settings.paths):
            return found
        raise InputError(
            "no file or folder is named", None, 'Name one, or put paths = ["..."] in verifier.toml.'
        )

    def at(self, ref: str) -> Workspace:
        """With the keywords, columns and cards' keys that the settings had at a git ref, over today's."""
        if self._settings_file is None or not git.in_repository(self._settings_file):
            return self
        with _exported(ref, self._settings_file) as file:
            if file is None:
                return self
            then, now = read_settings(file), self.settings
        earlier = copy.copy(self)
        earlier._loaded = {}
        earlier.settings = replace(
            now,
            keywords={**now.keywords, **then.keywords},
            columns={**now.columns, **then.columns},
            cards={
                key: {**now.cards.get(key, {}), **then.cards.get(key, {})}
                for key in {**now.cards, **then.cards}
            },
        )
        return earlier

    def load_at(self, ref: str, paths: Paths) -> list[Document]:
        """The files as they were at a git ref, less those that did not exist. Places read "REF:path"."""
        earlier, found = self.at(ref), []
        for path in as_paths(paths):
            with _exported(ref, path) as old:
                if old is not None and (old.is_file() or card_files(old)):
                    found += [
                        _moved(document, old, path, ref) for document in earlier._load([old], quiet=True)
                    ]
        return found

    @cached_property
    def documents(self) -> list[Document]:
        """Those of `--cards`."""
        return self.load(self._cards or self.settings.card_paths)

    @cached_property
    def own_documents(self) -> list[Document]:
        """The project's own cards, which can be named wherever `--cards` is not given."""
        return [] if self._cards else self.load([p for p in self.settings.paths if p.exists()], quiet=True)

    def games(self) -> list[str]:
        """The names of the games that the options and files leave possible."""
        if self.named_game:
            return [self.named_game.name]
        if self.settings_game and not self._cards:
            return [self.settings_game.name]
        return sorted({document.game for document in (*self.documents, *self.own_documents)}) or game_names()

    def given(self, game: Game) -> list[Document]:
        """The game's files among `--cards`, or else its bundled ones."""
        named = [document for document in self.documents if document.game == game.name]
        return named or self.load([game.bundled] if game.bundled else [], quiet=True)

    def pool(self, game: Game, *layers: Sequence[Card]) -> Pool:
        """`layers` hide the cards of `--cards`, which hide those that the game always knows."""
        below = (self.own_documents, self.given(game), self.load(game.always_known, quiet=True))
        return Pool(*layers, *(cards_of(documents, game) for documents in below))

    def context(
        self,
        game: Game,
        *layers: Sequence[Card],
        rules: str | None = None,
        readings: Mapping[str, str] | None = None,
    ) -> Context:
        """`rules` and `readings` win over the workspace's own."""
        settings = self.settings if self.settings_game in (None, game) else Settings()
        readings_in_force(game, settings.rules, settings.readings, settings.source.place())
        chosen = {**settings.readings, **self._readings, **(readings or {})}
        edition, values = readings_in_force(game, rules or self._rules or settings.rules, chosen)
        return Context(self.pool(game, *layers), edition, values, settings.keywords, settings.vocabulary)


@contextmanager
def _exported(ref: str, path: Path) -> Iterator[Path | None]:
    with tempfile.TemporaryDirectory() as scratch:
        old = git.export(ref, path, Path(scratch))
        try:
            yield old
        except InputError as error:
            raise InputError(str(error).replace(str(old), f"{ref}:{path}")) from None


def _moved(document: Document, old: Path, path: Path, ref: str) -> Document:
    """The document with its scratch copy's name replaced, which must never reach the output."""

    def renamed(source: Source) -> Source:
        return Source(source.name.replace(str(old), f"{ref}:{path}"), source.positions)

    return Document(
        path / document.path.relative_to(old),
        document.game,
        tuple(replace(card, source=renamed(card.source)) for card in document.cards),
        tuple(
            replace(
                ruling,
                source=renamed(ruling.source),
                state=ruling.state and replace(ruling.state, source=renamed(ruling.state.source)),
            )
            for ruling in document.rulings
        ),
    )
